"""Where sentences end.

Polars' regular expressions cannot look around, so every likely end is marked with CUT, and the false ones are unmarked.
"""

import polars as pl

from reviewdb.labelling.text.markup import Rewrites, rewrite
from reviewdb.labelling.text.patterns import any_of

CUT = "\x01"  # Plain text has no control characters.
_BETWEEN = f"${{1}}{CUT}${{2}}"

_EDGE = r"(?-u:\b)"
_CLOSER = r"""["'”’)\]]"""
_SMILEY = r"(?:[:;=]-?[()DP]+|<3|[\p{Extended_Pictographic}\p{Emoji_Modifier}\x{fe0f}\x{200d}]+)"
_NAME_PART = rf"[A-Za-z](?:\.[A-Za-z])+|{any_of('name_part')}"
_UNIT = rf"[0-9][ -]?(?i-u:{any_of('unit')})|{_EDGE}{any_of('final_abbreviation')}"
_ADDRESS_ENDING = (
    "com|net|org|edu|gov|info|biz|io|co|uk|ca|de|fr|au|html?|php|aspx?|jpe?g|gif|png|tiff?|nef|cr2|dng|mov|avi|mpe?g"
    "|mp[34]|mkv|mts|wmv|wav|pdf|docx?|xlsx?|txt|epub|mobi|exe|dll|apk|zip"
)

# What stands before and after a CUT that ends nothing.
_FALSE_STOPS = [
    (rf"{_EDGE}(?:{_NAME_PART})\. ?", ""),
    (r" [A-Z][a-z]+ [B-HJ-NP-RTW]\. ", ""),  # A middle initial; the letters left out end the names of models.
    (rf"(?:{_UNIT})\. ?", "[a-z(0-9]|[A-Z]{2}"),
    (rf"[.!?]{_CLOSER} ", "[a-z]"),
    (rf"{_EDGE}[Nn]o\. ", "[0-9]"),
    (r"\.", rf"(?i-u:{_ADDRESS_ENDING}){_EDGE}"),
    ("[a-z]", rf"{any_of('name_ending')}s?{_EDGE}"),
    (rf"{_EDGE}{any_of('before_ordinal')} [0-9]{{1,2}}\. ", ""),
    ("", "[),;]"),
]
_STOP_AFTER_ABBREVIATION = rf"(?:{_EDGE}(?:{_NAME_PART})|{_UNIT})\. ?{CUT}{any_of('opening_word')}[ ,'’]"


def _unmarking(contexts: list[tuple[str, str]], unless: str) -> tuple[str, str]:
    """One rewrite that removes CUT from all the contexts, since each pass over the text has its cost."""
    # Earlier branches win: a prefix never ends a sentence, and what `unless` matches is put back as it is.
    branches = [rf"({_EDGE}{any_of('abbreviation')}\. ?){CUT}", f"({unless})"]
    branches += [f"({before}){CUT}({after})" for before, after in contexts]
    return "|".join(branches), "".join(f"${{{group}}}" for group in range(1, 2 * len(contexts) + 3))


_STOPS: Rewrites = [
    (rf"[.!?](?: ?[.!?])*{_CLOSER}*(?: ?{_SMILEY})*(?: |$)|[。！？]+", f"$0{CUT}"),
    # Lost spaces and line breaks: "hand.Had both", "is fantasticFull HD".
    (
        r"""((?:[A-Za-z0-9À-ÿ][A-Za-zà-ÿ]|[0-9%"”’)])\.|[!?]|[.!?][")”])"""
        r"""(["“(¿¡]?(?:[A-Za-zÀ-Ý][A-Za-zà-ÿ0-9'’]|[AIiOÀÈÉ] ))""",
        _BETWEEN,
    ),
    (r"( [a-z]{3,}\)?|[a-z]\)| [:;]-?[()] ?)([A-Z][a-z]|I[ '’])", _BETWEEN),
    # An abbreviation with a space in it: "z. B."
    (rf"( [a-z]\. ){CUT}([A-Za-z]\.)", "$1$2"),
    _unmarking(_FALSE_STOPS, unless=_STOP_AFTER_ABBREVIATION),
]
_ELLIPSES: Rewrites = [
    (rf"(\.\.|…) ?{CUT}?([\p{{L}}\p{{N}}])", f"${{1}} {CUT}$2"),
    (rf"((?i:{_EDGE}{any_of('unfinished', 'hesitation')}) ?(?:\.{{2,}}|…) ){CUT}(\p{{Ll}})", "$1$2"),
    # One word after the dots completes the thought: "battery life... terrible!"
    (rf"((?:\.\.|…) ){CUT}({any_of('continuing')} |\p{{L}}+(?:[.!?\n]|$))", "$1$2"),
]
_LINES: Rewrites = [
    # A long line that stops in mid-sentence was wrapped, not ended.
    (rf"([^\n{CUT}]{{50}}[a-z,]|{_EDGE}{any_of('unfinished')}) ?\n ?([a-z])", "$1 $2"),
    (rf"[ {CUT}]*(\n[\n ]*)", f"{CUT}$1"),
]
_BULLETS: Rewrites = [
    (r"[•▪●◦►✓✔]", f"{CUT}$0"),
    (rf"([.!?:]\)? ?){CUT}?([-+*]+(?: ?[A-Za-z]| [0-9]))", _BETWEEN),
    (r"""([A-Za-z0-9)"])((?:[-+*]+ |\*+)[A-Z0-9])""", _BETWEEN),
    (r"( [a-z]{4,}|\))([-+]+[A-Z][a-z])", _BETWEEN),
]
_BULLETS_IN_LINE: Rewrites = [(r"([^:] )([-+*] ?[A-Za-z])", _BETWEEN)]
_BULLETS_RUN_TOGETHER: Rewrites = [(r"([a-z)])([-+*]+ [a-z])", _BETWEEN)]
_NUMBERS: Rewrites = [
    (rf"([.:!?,;] ?|[a-z)]{{2}} ?){CUT}?(\(?(?:[1-9]|1[0-9])(?:\.?\)|\.) ?{CUT}?[A-Za-z])", _BETWEEN),
    (rf"((?:^|[\n{CUT}]) ?\(?[0-9]{{1,2}}(?:\.?\)|\.) ?){CUT}", "$1"),
]
_LIST_NAME = any_of("pros", "cons")
_HEADINGS: Rewrites = [
    (r"([^A-Za-z]|[a-z]{2})((?:Pros?|Cons?|PROS?|CONS?|The (?:[Gg]ood|[Bb]ad)) ?:)", _BETWEEN),
    (r"([,;.] ?| )((?i:pros|cons) ?:)", _BETWEEN),
    (
        rf"(?i)((?:{_EDGE}{any_of('determiner')} |[&/] ?)){CUT}+((?:pro|con)s? ?:)",
        "$1$2",
    ),
    (
        rf"((?:^|[^ A-Za-z]|[a-z]))(Pros|Cons|PROS|CONS) ?{CUT}?([A-Z][a-z]|[-+*]+ ?[A-Za-z]|1[.)])",
        f"${{1}}{CUT}${{2}}{CUT}$3",
    ),
]
_LISTS_IN_LINE: Rewrites = [(rf"(?i)([,;] ?)({_LIST_NAME} ?:)", _BETWEEN)]
_UPDATES: Rewrites = [(r"([^\n] )((?:UPDATE|EDIT|Update|Edit) ?:)", _BETWEEN)]
# A short answer is read with its question: "Worth the money? No."
_ANSWERS: Rewrites = [(rf"(\w ?\? ){CUT}(\p{{L}}+(?:,? [\p{{L}}'’]+){{0,2}}(?:[.!\n]|$))", "$1$2")]
_RULED_LINES: Rewrites = [(r"([-=_~]{5,} ?)([A-Za-z])", _BETWEEN)]
# A web or e-mail address. Half of an e-mail address would escape being masked.
_ADDRESS = rf"(?:(?:https?://|www\.)[^\s]*[^\s{CUT}]|\w[\w.%+{CUT}-]*@[\w.{CUT}-]*\w)"


def mark_ends(texts: pl.Series) -> pl.Series:
    """Plain texts with CUT between sentences. A space before a CUT means that the line goes on."""
    texts = rewrite(texts, _STOPS)
    texts = rewrite(texts, _ELLIPSES, where=r"\.\.|…")
    texts = rewrite(texts, _LINES, where=r"\n")
    texts = rewrite(texts, _BULLETS_IN_LINE, where=r": [-+*] ?[A-Za-z][^\n]* [-+*] ?[A-Za-z]")
    texts = rewrite(texts, _BULLETS_RUN_TOGETHER, where=r":[-+*]+ [a-z]")
    texts = rewrite(texts, _BULLETS, where=r"[•▪●◦►✓✔]|[.:!s][-+*]+ [A-Z0-9]|[.:!][-+*]+ ?[A-Za-z]|: [-+*]")
    texts = rewrite(texts, _NUMBERS, where=rf"(?:^|[^0-9A-Z$/-])1(?:\.?\)|\.) ?{CUT}?[A-Za-z](?s:.*)2[.)]")
    texts = rewrite(texts, _HEADINGS, where=r"[Pp]ros|[Cc]ons(?-u:\b)|Cons|PROS|CONS|(?i-u:pro|con|good|bad) ?:")
    texts = rewrite(texts, _LISTS_IN_LINE, where=rf"(?i)[,;] ?{_LIST_NAME} ?:")
    texts = rewrite(texts, _UPDATES, where="UPDATE|EDIT|Update|Edit")
    texts = rewrite(texts, _ANSWERS, where=r"\? ")
    texts = rewrite(texts, _RULED_LINES, where="-----|=====|_____|~~~~~")
    return _with_whole_addresses(texts)


def _with_whole_addresses(texts: pl.Series) -> pl.Series:
    rows = texts.str.contains("://|www|@").arg_true()
    if rows.is_empty():
        return texts
    piece = pl.element()
    pieces = texts.gather(rows).str.replace_all(_ADDRESS, "\x02$0\x02").str.split("\x02")
    whole = pl.when(piece.str.contains(f"^{_ADDRESS}")).then(piece.str.replace_all(CUT, "")).otherwise(piece)
    return texts.scatter(rows, pieces.list.eval(whole).list.join(""))
