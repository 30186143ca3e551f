"""Where sentences end.

Polars' regular expressions cannot look around, so every likely end is marked with CUT, and the false ones are unmarked.
"""

import polars as pl

from reviewdb.labelling.text.headings import LIST_NAMES
from reviewdb.labelling.text.markup import Rewrites, rewrite

CUT = "\x01"  # Plain text has no control characters.
_BETWEEN = f"${{1}}{CUT}${{2}}"

_EDGE = r"(?-u:\b)"
_CLOSER = r"""["'”’)\]]"""
_SMILEY = r"(?:[:;=]-?[()DP]+|<3|[\p{Extended_Pictographic}\p{Emoji_Modifier}\x{fe0f}\x{200d}]+)"
_OPENING_WORD = (
    "(?:The|This|That|These|There|They|It|Its|I|We|You|He|She|My|Our|If|When|But|So|And|Also|However|Overall|After|As"
    "|For|With|What|Not|Very|Great|Good|THE|THIS|IT)[ ,'’]"
)
# Never the end of a sentence.
_PREFIX = r"(?i-u:e\.g|i\.e|eg|ie|vs|v\.s|mr|mrs|approx|appx|esp|incl|cf|viz|a\.k\.a)|Ms|Dr|Prof|Mt"
# The end of a sentence only before an opening word: not in "St. Louis" or "the U.S. version".
_NAME_PART = r"[A-Za-z](?:\.[A-Za-z])+|[Ss]t|Ste|Ft|Inc|Corp|Ltd|Co|Jr|Sr|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
# The end of a sentence only before a capitalised word: not in "2.7 in. LCD" or "5 min. walk".
_UNIT = (
    r"[0-9][ -]?(?i-u:in|ft|oz|lbs?|secs?|mins?|hrs?|mi|yrs?|mos?|sq|cu|cyl|gal|[ap]\.m)"
    rf"|{_EDGE}(?:(?i-u:etc|ect|avg|misc|dept|mfg|mfr|qty|ft|hwy|ave|blvd|ver|vol)|Rd|Sq|Mon|Tues?|Wed|Thurs?|Fri|Sat)"
)
_ADDRESS_ENDING = (
    "com|net|org|edu|gov|info|biz|io|co|uk|ca|de|fr|au|html?|php|aspx?|jpe?g|gif|png|tiff?|nef|cr2|dng|mov|avi|mpe?g"
    "|mp[34]|mkv|mts|wmv|wav|pdf|docx?|xlsx?|txt|epub|mobi|exe|dll|apk|zip"
)
# The second halves of names such as "powerShot", where the capital is no lost line break.
_NAME_ENDING = "Shot|Pix|Book|Pad|Pod|Phone|Tube|Share|Shop|Fi|Cam|Tooth|Point|Pal|Mart|Advisor|Flix|View|Station"
_BEFORE_NOUN = "and|or|the|few|some|my|only|of|no|any|two|minor|main|for"
_UNFINISHED = "a|an|the|is|are|was|were|be|and|but|or|so|of|to|for|with|just|very|too|well|um+|uh+|hm+"
_CONTINUING = (
    "and|but|or|not|which|that|because|if|until|unless|especially|except|than|like|as|with|for|to|of|in|on|at|very|too"
    "|well|is|are|was"
)

# What stands before and after a CUT that ends nothing.
_FALSE_STOPS = [
    (rf"{_EDGE}(?:{_NAME_PART})\. ?", ""),
    (r" [A-Z][a-z]+ [B-HJ-NP-RTW]\. ", ""),  # A middle initial; the letters left out end the names of models.
    (rf"(?:{_UNIT})\. ?", "[a-z(0-9]|[A-Z]{2}"),
    (rf"[.!?]{_CLOSER} ", "[a-z]"),
    (rf"{_EDGE}[Nn]o\. ", "[0-9]"),
    (r"\.", rf"(?i-u:{_ADDRESS_ENDING}){_EDGE}"),
    ("[a-z]", rf"(?:{_NAME_ENDING})s?{_EDGE}"),
    ("", "[),;]"),
]
_STOP_AFTER_ABBREVIATION = rf"(?:{_EDGE}(?:{_NAME_PART})|{_UNIT})\. ?{CUT}(?:{_OPENING_WORD}|(?:the|this|it|i|we|my) )"


def _unmarking(contexts: list[tuple[str, str]], unless: str) -> tuple[str, str]:
    """One rewrite that removes CUT from all the contexts, since each pass over the text has its cost."""
    # Earlier branches win: a prefix never ends a sentence, and what `unless` matches is put back as it is.
    branches = [rf"({_EDGE}(?:{_PREFIX})\. ?){CUT}", f"({unless})"]
    branches += [f"({before}){CUT}({after})" for before, after in contexts]
    return "|".join(branches), "".join(f"${{{group}}}" for group in range(1, 2 * len(contexts) + 3))


_STOPS: Rewrites = [
    (rf"[.!?](?: ?[.!?])*{_CLOSER}*(?: ?{_SMILEY})*(?: |$)|[。！？]+", f"$0{CUT}"),
    # Lost spaces and line breaks: "hand.Had both", "is fantasticFull HD".
    (
        r"""((?:[A-Za-z0-9][A-Za-z]|[0-9%"”’)é])\.|[!?]|[.!?][")”])(["“(]?(?:[A-Za-z][A-Za-z0-9'’]|[AIi] ))""",
        _BETWEEN,
    ),
    (r"( [a-z]{3,}\)?|[a-z]\)| [:;]-?[()] ?)([A-Z][a-z]|I[ '’])", _BETWEEN),
    _unmarking(_FALSE_STOPS, unless=_STOP_AFTER_ABBREVIATION),
]
_ELLIPSES: Rewrites = [
    (rf"(\.\.|…) ?{CUT}?([\p{{L}}\p{{N}}])", f"${{1}} {CUT}$2"),
    (rf"((?i:{_EDGE}(?:{_UNFINISHED})) ?(?:\.{{2,}}|…) ){CUT}(\p{{Ll}})", "$1$2"),
    # One word after the dots completes the thought: "battery life... terrible!"
    (rf"((?:\.\.|…) ){CUT}((?:{_CONTINUING}) |\p{{L}}+(?:[.!?\n]|$))", "$1$2"),
]
_LINES: Rewrites = [
    # A long line that stops in mid-sentence was wrapped, not ended.
    (rf"([^\n{CUT}]{{50}}[a-z,]|{_EDGE}(?:a|an|the|is|are|was|and|but|or|of|than|very)) ?\n ?([a-z])", "$1 $2"),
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
_HEADINGS: Rewrites = [
    (r"([^A-Za-z]|[a-z]{2})((?:Pros?|Cons?|PROS?|CONS?|The (?:[Gg]ood|[Bb]ad)) ?:)", _BETWEEN),
    (rf"([,;.] ?| )((?i:pros|cons) ?:)|([,;] ?)((?i:{LIST_NAMES}) ?:)", f"${{1}}${{3}}{CUT}${{2}}${{4}}"),
    (
        rf"(?i)((?:{_EDGE}(?:{_BEFORE_NOUN}) |[&/] ?)){CUT}+((?:pro|con)s? ?:)",
        "$1$2",
    ),
    (
        rf"((?:^|[^ A-Za-z]|[a-z]))(Pros|Cons|PROS|CONS) ?{CUT}?([A-Z][a-z]|[-+*]+ ?[A-Za-z]|1[.)])",
        f"${{1}}{CUT}${{2}}{CUT}$3",
    ),
]
_RULED_LINES: Rewrites = [(r"([-=_~]{5,} ?)([A-Za-z])", _BETWEEN)]
_ADDRESS = rf"(?:https?://|www\.)[^\s]*[^\s{CUT}]"


def mark_ends(texts: pl.Series) -> pl.Series:
    """Plain texts with CUT between sentences. A space before a CUT means that the line goes on."""
    texts = rewrite(texts, _STOPS)
    texts = rewrite(texts, _ELLIPSES, where=r"\.\.|…")
    texts = rewrite(texts, _LINES, where=r"\n")
    texts = rewrite(texts, _BULLETS_IN_LINE, where=r": [-+*] ?[A-Za-z][^\n]* [-+*] ?[A-Za-z]")
    texts = rewrite(texts, _BULLETS_RUN_TOGETHER, where=r":[-+*]+ [a-z]")
    texts = rewrite(texts, _BULLETS, where=r"[•▪●◦►✓✔]|[.:!s][-+*]+ [A-Z0-9]|[.:!][-+*]+ ?[A-Za-z]|: [-+*]")
    texts = rewrite(texts, _NUMBERS, where=rf"(?:^|[^0-9A-Z$/-])1(?:\.?\)|\.) ?{CUT}?[A-Za-z](?s:.*)2[.)]")
    texts = rewrite(texts, _HEADINGS, where=r"[Pp]ros|[Cc]ons(?-u:\b)|Cons|PROS|CONS|(?i-u:pro|con|good|bad|es|ed) ?:")
    texts = rewrite(texts, _RULED_LINES, where="-----|=====|_____|~~~~~")
    return _with_whole_addresses(texts)


def _with_whole_addresses(texts: pl.Series) -> pl.Series:
    rows = texts.str.contains("://|www").arg_true()
    if rows.is_empty():
        return texts
    piece = pl.element()
    pieces = texts.gather(rows).str.replace_all(_ADDRESS, "\x02$0\x02").str.split("\x02")
    whole = pl.when(piece.str.contains(f"^{_ADDRESS}")).then(piece.str.replace_all(CUT, "")).otherwise(piece)
    return texts.scatter(rows, pieces.list.eval(whole).list.join(""))
