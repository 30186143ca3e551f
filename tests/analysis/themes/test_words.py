import numpy as np
import polars as pl
import pytest

from reviewdb.analysis.themes.clauses import Clauses
from reviewdb.analysis.themes.terms import Terms
from reviewdb.analysis.themes.words import Words
from reviewdb.labelling.text.words import tokenise

FLAGS = ["is_name", "names_other", "is_about_other"]


def terms_of(text, language, **marked):
    """A sentence's terms, where each keyword gives the word that the model marked with that flag."""
    given = {"category": "all", "text_no": 1, "sentence_no": 0, "text": text, "language": language, "vote": -90.0}
    sentences, vocabulary = tokenise(
        pl.DataFrame(given | dict.fromkeys(["is_wish", "is_comparative", "is_low"], False))
    )
    sentences = sentences.with_columns(polarities=pl.lit([], pl.List(pl.Int8)))
    numbers = {flag: sentences["starts"][0].index_of(text.index(word)) + 1 for flag, word in marked.items()}
    spans = pl.DataFrame(
        [(1, 0, number, number, *(flag == each for each in FLAGS)) for flag, number in numbers.items()],
        schema=dict.fromkeys(["text_no", "sentence_no", "first_word", "last_word"], int) | dict.fromkeys(FLAGS, bool),
        orient="row",
    )
    terms = Terms(vocabulary.to_frame().with_row_index("word_id"))
    return " ".join(terms.stems(pl.Series(Clauses(Words(sentences, spans, terms)).terms)))


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("The lid doesn't close", "en", "lid ¬close"),
        ("I never got a refund", "en", "¬refund"),
        ("The lid is not good, and it leaks", "en", "lid ! leak"),
        ("Not at all. Leaks", "en", "leak"),
        ("Le couvercle ne ferme pas la cuve", "fr", "couvercl ¬ferm cuv"),
        ("Der Deckel schließt nicht.", "de", "deckel ¬schliesst"),
        ("La tapa no cierra nunca", "es", "tap ¬cierr"),
    ],
)
def test_a_negation_governs_one_term(text, language, expected):
    assert terms_of(text, language) == expected


@pytest.mark.parametrize(("language", "is_generic"), [("en", False), ("fr", True)])
def test_a_stem_has_the_class_that_its_own_language_gives_it(language, is_generic):
    terms = Terms(pl.DataFrame({"word_id": [0, 1], "word": ["bass", "basse"]}))
    english, french = (terms.languages.index(each) for each in ("en", "fr"))
    bass, basse = terms.of(np.array([0, 1]), np.array([english, french]), np.array([1, 1]))
    assert bass == basse
    assert terms.are("generic", np.full(len(terms) // 2, terms.languages.index(language)))[bass] == is_generic


def test_names_and_clauses_about_other_products_have_no_terms():
    text = "My last kettle rusted, but the Bolt leaks"
    assert terms_of(text, "en", is_about_other="rusted", is_name="Bolt") == "leak"
