import os
import random
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger.layout import COMPARATIVE, LEAD, NAME, OTHER, PHRASE, POLARITY, SIDE, TERM, VERDICT
from reviewdb.training import corpus, gold, treebank, written
from reviewdb.training.__main__ import main
from reviewdb.training.examples import batches, fingerprint, tokenised
from reviewdb.training.extra import read_extra
from reviewdb.training.library import Library
from tests.labelling.test_tagger_kinds import KINDS, MARK

DATA = Path(os.environ.get("REVIEWDB_DATA", ""))
needs_data = pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")
NAMES = SimpleNamespace(random=lambda is_brand, rng: "Acme Z5")


@pytest.fixture(scope="module")
def library():
    return Library()


def labels(example, group):
    """The words that are firmly given a class other than "none"."""
    given = example.records["labels"][:, group]
    values = given.argmax(1) + 2 - given.shape[1]
    return {example.words[i]: values[i] for i in np.flatnonzero((given.sum(1) > 0.15) & (values != 0))}


def test_markup_becomes_labels(library):
    line = "[This](winner) has a {<better|better>} [lens](lens + compared) than [my $NAME](name loser other)."
    ((text, marks, flags),) = written.render(line, [], NAMES, random.Random(0))
    example = written.labelled(*tokenised([text])[0], marks, flags, library.features)
    assert text == "This has a better lens than my Acme Z5."
    assert labels(example, POLARITY) == labels(example, LEAD) == {"better": 1, "lens": 1}
    assert labels(example, SIDE) == {"This": 1, "my": -1, "Acme": -1, "Z5": -1}
    assert [list(labels(example, group)) for group in (TERM, PHRASE, NAME)] == [["lens"], ["better"], ["Acme", "Z5"]]
    assert list(labels(example, OTHER)) == ["my", "Acme", "Z5"]
    assert library.features[example.records["features"][4, 0]] == "lens"
    assert (example.sentence_labels[VERDICT].argmax(), example.sentence_labels[COMPARATIVE].argmax()) == (2, 1)


def test_every_line_and_real_label_uses_known_tags(library):
    rng = random.Random(0)
    sentences = [
        each for line, language in written.lines() for each in written.render(line, library.nouns[language], NAMES, rng)
    ]
    assert [text for text, _, _ in sentences if re.search(r"[<>{}|]|\]\(|\$[A-Z]", text)] == []
    real = written.real_labels().fill_null("")
    tags = {tag for _, marks, _ in sentences for mark in marks for tag in mark.tags}
    tags |= {tag for marks in real["marks"] for tag in re.sub(r"\|?\d+:\d+:", " ", marks).split()}
    flags = {flag for *_, flags in sentences for flag in flags} | set(" ".join(real["flags"]).split())
    roles = {*written.SIGNS, *written.SIDES, *written.LEADS, "other", "name", "phrase", "filled"}
    assert tags - roles <= set(library.features)
    assert flags <= {*written.SIGNS, *written.FLAGS, *written.HEADINGS}


def squeezed(text):
    """In lower case, with no spaces and no punctuation but a template's own."""
    return re.sub(r"[ !\"$-/:;=?@\[-`{}~]", "", text.lower())


def as_pattern(line):
    """Matches every sentence that the line can give, with a # for a feature or a name."""
    plain = re.sub(r"\]\([^()]*\)| @\S+|#", "", line).replace(" || ", "|")
    return squeezed(re.sub(r"\$(FEATURE|NAME|BRAND)", "#", plain)).replace("<", "(?:").replace(">", ")")


def test_no_template_can_give_a_test_sentence():
    marked = [text for texts in KINDS.values() for text in texts]
    plain = [squeezed(MARK.sub(r"\1", text)) for text in marked]
    slotted = [squeezed(MARK.sub("#", text)) for text in marked]
    patterns = [as_pattern(line) for line, language in written.lines() if language == "en"]
    groups = ("|".join(patterns[first : first + 200]) for first in range(0, len(patterns), 200))
    texts = pl.Series([*plain, *slotted, "the#isgood"])
    matches = np.any([texts.str.contains(f"^(?:{group})$") for group in groups], axis=0)
    assert [text for text, found in zip([*marked, *marked, "control"], matches, strict=True) if found] == ["control"]


def test_an_unmarked_library_word_in_a_real_sentence_casts_no_vote(library, tmp_path, monkeypatch):
    pl.DataFrame({"text": ["Hello. They lost my battery order, slow delivery"]}).write_parquet(tmp_path / "r.parquet")
    row = "file,row,column,previous,start,end,marks,flags\nr.parquet,0,text,0,7,48,33:41:delivery -,"
    (tmp_path / "mine.csv").write_text(row)
    monkeypatch.setattr(written, "LABELS", tmp_path)
    monkeypatch.setattr(written, "without_dev", lambda rows, data: rows)
    ((before, example),) = written.real_passages(tmp_path, library)
    assert before.words == ["Hello", "."]
    assert labels(example, POLARITY) == {"delivery": -1}
    assert example.records["labels"][example.words.index("battery"), POLARITY] == pytest.approx([0, 0.6, 0], abs=0.01)


def test_made_up_names_draw_on_the_marked_ones(library):
    marks = [written.Mark(3, 11, ["name"])]
    names = written.Names([[written.labelled(*tokenised(["My Acme Z5x is here"])[0], marks, [], library.features)]] * 5)
    rng = random.Random(0)
    made = {names.random(False, rng).lower() for _ in range(100)}
    assert {"acme z5x", "z5x"} < made


def test_the_librarys_longest_phrase_gives_the_features_in_the_sentences_language(library):
    def matched(text, language):
        words = text.split()
        found = library.matches(words, language)
        return {" ".join(words[i] for i in span): {library.features[f] for f in features} for span, features in found}

    assert matched("my Battery life", "en") == {"Battery life": {"battery"}}
    assert "rooms" in matched("la camera", "it")["camera"] - matched("my camera", "en")["camera"]


@pytest.mark.parametrize("padding", [True, False])
def test_batches_hold_each_sentence_once(padding):
    rng = random.Random(0)
    lengths = [rng.randint(1, 30) for _ in range(500)]
    groups = batches(lengths, 100, rng, padding=padding)
    assert sorted(i for group in groups for i in group) == list(range(500))
    assert all(len(group) * max(lengths[i] for i in group) <= 100 for group in groups)
    assert all(len({lengths[i] for i in group}) == 1 for group in groups) != padding


def test_extra_sentences(tmp_path):
    file = tmp_path / "mine.csv"
    text = "Café grinder: fine grind but loud"
    rows = f"Text,Term,Polarity\n{text},Grind,positive\n{text},loud,-1\nMeh,,-1"
    file.write_text(rows, "utf-8-sig")
    (grinder,), (whole,) = read_extra(file)
    assert labels(grinder, POLARITY) == {"grind": 1, "loud": -1}
    assert labels(whole, POLARITY) == {"Meh": -1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text\nfine", "add polarity"),
        ("text,polarity\nfine,5", "Row 1 .* give -1, 0 or 1"),
        ("text,polarity\nfine,1\n,1", "Row 2 .* no text"),
        ("text,term,polarity\nfine,lens,1", "not in its text"),
        ("text,polarity\n" + "word " * 200 + ",1", "one sentence a row"),
        ("", "Can't read"),
    ],
)
def test_mistakes_in_extra_sentences_are_named(tmp_path, content, message):
    (tmp_path / "mine.csv").write_text(content)
    with pytest.raises(ReviewdbError, match=message):
        read_extra(tmp_path / "mine.csv")


def test_the_command_names_missing_data(tmp_path):
    with pytest.raises(SystemExit, match="has no labelled/opinions"):
        main(["--data", str(tmp_path), "--work", str(tmp_path)])


@needs_data
def test_no_dev_sentence_is_trained_on():
    dev = pl.read_parquet(DATA / "labelled/comparisons.parquet").filter(split="dev")["text"]
    trained = {fingerprint("".join(example.words)) for (example,) in gold.comparisons(DATA)}
    assert len(trained) > 5000
    assert trained.isdisjoint(map(fingerprint, dev))


@needs_data
def test_held_out_corpora_and_categories_are_not_read():
    read = corpus.reviews(DATA)
    assert all((DATA / f"today/{name}.parquet").exists() for name in corpus.HELD_OUT_CORPORA)
    assert set(read["corpus"]).isdisjoint(corpus.HELD_OUT_CORPORA)
    assert not written.real_labels()["file"].str.contains_any(corpus.HELD_OUT_CORPORA).any()
    listed = pl.concat(
        pl.read_parquet(DATA / f"corpora/{name}/products.parquet")["category"] for name in ("cars", "hotels")
    )
    assert set(corpus.HELD_OUT_CATEGORIES) <= set(listed)
    assert not read.filter(corpus="cars")["name"].str.starts_with("2009").any()


@needs_data
def test_trees_keep_one_root_on_the_taggers_words():
    trees = list(treebank.trees(DATA, "dev"))
    assert any("don't" in tree.words for tree in trees)
    roots = [sum(i == head for i, head in enumerate(tree.heads)) for tree in trees]
    assert roots.count(1) > 0.99 * len(trees)
