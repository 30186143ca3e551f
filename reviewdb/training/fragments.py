"""A few words with no full stop, as in a title or a short review, cut from the labelled sentences."""

from itertools import chain

from reviewdb.labelling.tagger.layout import PHRASE, POLARITY, TERM, VERDICT
from reviewdb.training.examples import Example, Passage

# The terms of these are plain nouns, and the phrases of these are the bare words of opinion.
NOUN_TERMS = ("semeval14", "semeval16", "acos", "dmaste", "memd", "gerestaurant", "absapt", "mabsa_translated")
SHORT_PHRASES = ("dmaste", "oats", "real_mixed", "written")
LONGEST = 4


def fragments(passages: list[Passage]) -> list[Passage]:
    """Bare terms, which cast no vote unless a heading gives them one, and bare opinions, which do."""
    examples = list(chain.from_iterable(passages))
    terms = {words for e in examples if e.source in NOUN_TERMS for words, _ in e.runs(TERM, LONGEST - 1)}
    opinions = {pair for e in examples if e.source in SHORT_PHRASES for pair in e.runs(PHRASE, LONGEST - 1) if pair[1]}
    topics = sorted(terms - {words for words, _ in opinions})
    found = [_bare(words, 0) for words in topics]
    found += [_bare(words, sign, heading=sign) for sign in (-1, 1) for words in topics[sign + 1 :: 5]]
    found += [_bare(words, polarity) for words, polarity in sorted(opinions)]
    found += [_unpunctuated(e) for e in examples if e.sentence_labels[VERDICT].any() and not e.heading and _is_short(e)]
    # Both kinds come with and without a capital, or the model would tell them apart by that.
    return [[e.with_words([e.words[0].capitalize(), *e.words[1:]]) if i % 2 else e] for i, e in enumerate(found)]


def _bare(words: tuple[str, ...], polarity: int, heading: int = 0) -> Example:
    example = Example.unlabelled(list(words), "fragments", heading)
    example.label_sentence(VERDICT, polarity, 0.4)
    example.label(slice(None), POLARITY, polarity, 0.3)
    example.label(slice(None), PHRASE, abs(polarity), 0.15)
    return example


def _is_short(example: Example) -> bool:
    return 0 < len(example.words) - (example.words[-1][0] in ".!") <= LONGEST


def _unpunctuated(example: Example) -> Example:
    size = len(example.words) - (example.words[-1][0] in ".!")
    words = [word.lower() for word in example.words[:size]]
    return Example(words, example.records[:size], example.sentence_labels, "fragments")
