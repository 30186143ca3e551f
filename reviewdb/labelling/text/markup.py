"""HTML, BBCode and Markdown to plain text with line breaks."""

import html

import polars as pl

Rewrites = list[tuple[str, str]]

_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,9});"
# Only real tag names, with real attributes, so that "<3", "x < y" and "<sigh>" stay text.
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+)|\s+(?:controls|hidden))*\s*/?>"""
_PARAGRAPHS = "p|h[1-6]|blockquote|hr|table|pre|section|article"
_LINES = "br|div|tr|ul|ol|dl|dt|dd|li"
_GAPS = "td|th|img|input|video|source|iframe|tbody|thead|html|head|body|meta"
_STYLES = "a|b|i|u|em|strong|span|font|sup|sub|small|big|s|strike|del|ins|mark|code|center|wbr|o:p"

_TAGS: Rewrites = [
    # Amazon's exports wrap a linked product's name, and stand a code in for a video.
    (r"\[\[(?:ASIN|VIDEOID):\w+ ?([^\]]*)\]\]", "$1"),
    (r"(?is)<!--.*?-->|//\s*<!\[CDATA\[.*?\]\]>|<script\b[^<>]*>.*?</script>|<style\b[^<>]*>.*?</style>", " "),
    (r"(?is)<s>.*?</s>|<strike>.*?</strike>|<del>.*?</del>", " "),
    (rf"(?i)\s*<li{_ATTRIBUTES}\s*", "\n• "),
    (rf"(?i)</?(?:{_PARAGRAPHS}){_ATTRIBUTES}", "\n\n"),
    (rf"(?i)</?(?:{_LINES}){_ATTRIBUTES}(?:\r?\n)?", "\n"),
    (rf"(?i)</?(?:{_GAPS}){_ATTRIBUTES}", " "),
    (rf"(?i)</?(?:{_STYLES}){_ATTRIBUTES}", ""),
]
_BBCODE: Rewrites = [
    (r"(?is)\[s\].*?\[/s\]|\[(?:strike|quote|img)(?:=[^\]]*)?\].*?\[/(?:strike|quote|img)\]", " "),
    (r"\s*\[\*\]\s*", "\n• "),
    (r"(?i)\s*\[/?(?:h[1-6]|o?list|hr|table|tr|p)(?:=[^\]]*)?\]\s*", "\n"),
    (r"(?i)\[/?t[dh]\]", " "),
    (r"(?i)\[/?(?:b|i|u|url|spoiler|code|noparse|color|size|center)(?:=[^\]]*)?\]", ""),
]
_MARKDOWN: Rewrites = [(r"~~\w[^~\n]*~~", " "), (r"(^|\s)\*\*(\w[^*\n]*)\*\*", "$1$2")]
# An export in the wrong encoding mangles curly apostrophes, and "didn?t" would lose its negation.
_APOSTROPHES: Rewrites = [(r"([A-Za-z])(?:\?|â€™)(t|s|m|d|ll|re|ve)(?-u:\b)", "$1'$2")]
_ODD_CHARACTERS: Rewrites = [
    # Struck out with a combining stroke on each letter.
    (r"(?:.[\x{335}\x{336}])+", ""),
    (r"\r\n?|[\x0b\x0c\x{85}\x{2028}\x{2029}]", "\n"),
    (r"[\x{ad}\x{200b}\x{2060}\x{feff}]", ""),
    (r"[\s\p{Cc}--[\n ]]", " "),
]


def plain_text(texts: pl.Series) -> pl.Series:
    """Entities decoded, and tags and struck-out words gone. The white space left is single spaces and line feeds."""
    texts = rewrite(_without_entities(texts.cast(pl.String).fill_null("")), _TAGS, where=r"<|\[\[")
    texts = rewrite(texts, _BBCODE, where=r"\[[/*]")
    texts = rewrite(texts, _MARKDOWN, where=r"~~|\*\*")
    texts = rewrite(texts, _APOSTROPHES, where=r"\?[tsmdlrv]|â€™")
    return rewrite(texts, _ODD_CHARACTERS, where=r"[^ -~]").str.replace_all("  +", " ")


def rewrite(texts: pl.Series, rewrites: Rewrites, where: str = "") -> pl.Series:
    """Apply each pattern and replacement in turn to the texts that match `where`, which saves reading the rest."""
    rows = texts.str.contains(where).arg_true()
    if rows.is_empty():
        return texts
    chosen = texts.gather(rows)
    for pattern, replacement in rewrites:
        chosen = chosen.str.replace_all(pattern, replacement)
    return texts.clone().scatter(rows, chosen)


def _without_entities(texts: pl.Series) -> pl.Series:
    texts = texts.str.replace_all(f"&(?:amp;)+({_ENTITY[1:]})", "&$1")
    entities = texts.str.extract_all(_ENTITY).explode().drop_nulls().unique().to_list()
    return texts.str.replace_many(entities, [html.unescape(each) for each in entities]) if entities else texts
