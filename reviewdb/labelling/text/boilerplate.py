"""Removes the words that are not the customer's: a page's own text, form fields, replies and unticked boxes."""

import polars as pl

from reviewdb.labelling.text.markup import Rewrites, rewrite
from reviewdb.labelling.text.patterns import any_of

_UNTICKED, _TICKED = r"(?:[☐□⬜🔲◻]|\[ \])", r"(?:[☑☒✅✔✓⬛🔳■]\x{fe0f}?|\[[xX]\])"
_REPLY = rf"(?:^|\n|([.!?]) ?){any_of('reply')}(?::|\n)"
_TRANSLATION = rf"\({any_of('translation')}\)"

# Google's exports hold the translation and the original, in either order. The translation is kept.
_TRANSLATED: Rewrites = [(rf"(?is)^.*{_TRANSLATION}", ""), (rf"(?is)\({any_of('untranslated')}\).*", "")]
# A reply runs to the end, or to the customer's own update.
_REPLIES: Rewrites = [(rf"(?is){_REPLY}.*?(\n{any_of('update')} ?:|$)", "$1$2")]
_CHECKLISTS: Rewrites = [
    (rf"{_UNTICKED}[^\n☑☒✅]*\n?", ""),
    # The ticked answer joins its heading: "Graphics: Ugly".
    (rf"(?m)^\W*?(\w[^\n☑☒✅]*?)[^\w\n]*\s*{_TICKED} ?", "$1: "),
]
_FIELD = rf"{any_of('form_field')} ?:[^\n]{{0,80}}|{any_of('form_line', 'page_line')}"
_PAGE: Rewrites = [
    (rf"(?im)^(?: ?{any_of('page_opening')})+", ""),
    (rf"(?im)(?:{any_of('page_ending')} ?)+$", ""),
    (rf"(?im)^ ?(?:{_FIELD}) ?$", ""),
]


def customers_words(texts: pl.Series) -> pl.Series:
    """Plain texts without what a site, a form or the seller put in them."""
    texts = rewrite(texts, _TRANSLATED, where=f"(?i){_TRANSLATION}")
    texts = rewrite(texts, _REPLIES, where=f"(?i){_REPLY}")
    texts = rewrite(texts, _CHECKLISTS, where=rf"(?s){_UNTICKED}.*{_TICKED}|{_TICKED}.*{_UNTICKED}")
    for pattern, replacement in _PAGE:
        texts = rewrite(texts, [(pattern, replacement)], where=pattern)
    return texts
