import os
import random
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.layout import POLARITY, SIDE, WORD_GROUPS
from reviewdb.labelling.tagger.network import Network
from reviewdb.labelling.tagger.vocabulary import Vocabulary
from reviewdb.training import corpus, generated, gold, treebank
from reviewdb.training.__main__ import main
from reviewdb.training.examples import batches, fingerprint
from reviewdb.training.extra import read_extra

DATA = Path(os.environ.get("REVIEWDB_DATA", ""))
needs_data = pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")


def grammar():
    return generated.Grammar(["lens"], ["acme"], ["roadster"], random.Random(0))


def labels(example, group):
    firm = example.word_labels[:, group].sum(1) > 0.2
    return {example.words[i]: example.word_labels[i, group].argmax() - 1 for i in np.flatnonzero(firm)}


def test_the_grammar_is_seeded_and_leaves_none_of_its_notation():
    examples = grammar().examples(1000)
    assert [example.words for example in examples] == [example.words for example in grammar().examples(1000)]
    assert {word for example in examples for word in example.words}.isdisjoint("{}[]()|")


def test_generated_labels_follow_the_words_that_were_drawn(monkeypatch):
    monkeypatch.setattr(generated, "KINDS", {"comparison": (1, True)})
    rules = grammar()
    rules.rules |= {"comparison": [["{self}", "{beats}", "{rival}"]], "beats+": [["wins"]], "beats-": [["loses"]]}
    rules.rules |= {"self": [[("s", [["mine"]])]], "rival": [[("o", [["z-5"]])]]}
    for example in rules.examples(20):
        sign = 1 if "wins" in example.words else -1
        assert labels(example, SIDE) == {"mine": sign, "z": -sign, "-": -sign, "5": -sign}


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
    grinder, whole = read_extra(file)
    assert labels(grinder, POLARITY) == {"grind": 1, "loud": -1}
    assert labels(whole, POLARITY) == {"meh": -1}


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
    trained = {fingerprint("".join(example.words)) for example in gold.comparisons(DATA)}
    assert len(trained) > 5000
    assert trained.isdisjoint(map(fingerprint, dev))


@needs_data
def test_held_out_categories_are_not_read():
    listed = pl.concat(
        pl.read_parquet(DATA / f"corpora/{name}/products.parquet")["category"] for name in ("cars", "hotels")
    )
    assert set(corpus.HELD_OUT_CATEGORIES) <= set(listed)
    assert set(corpus.products(DATA)["category"]).isdisjoint(corpus.HELD_OUT_CATEGORIES)


@needs_data
def test_trees_keep_one_root_on_the_taggers_words():
    trees = list(treebank.trees(DATA, "dev"))
    assert any("don't" in tree.words for tree in trees)
    roots = [sum(i == head for i, head in enumerate(tree.heads)) for tree in trees]
    assert roots.count(1) > 0.99 * len(trees)


def test_a_student_learns_and_its_export_gives_the_same_answers(tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    pytest.importorskip("onnx")
    from reviewdb.training import student
    from reviewdb.training.calibration import calibrate
    from reviewdb.training.export import export
    from reviewdb.training.fitting import log_probabilities

    torch.manual_seed(0)
    torch.set_num_threads(1)
    monkeypatch.setattr(student, "BATCH_WORDS", 32)
    (tmp_path / "mine.csv").write_text("text,term,polarity\nthe lens is zippy,lens,1\nthe lens is soggy,lens,-1")
    examples = read_extra(tmp_path / "mine.csv")
    for example in examples:
        example.heads = [1, 3, 3, 3]
    vocabulary = Vocabulary(["the", "lens", "is", "zippy", "soggy"])
    model = student.Student(torch.randn(len(vocabulary), 16))
    student.train(model, vocabulary, examples * 160, (1, 0), random.Random(0))
    calibrate(model, vocabulary, examples)
    export(model, vocabulary, tmp_path)

    sentences = pl.Series([example.words for example in examples])
    rows = torch.tensor(vocabulary.rows(sentences.explode()).to_numpy()).view(2, 4).T
    for doubt, layers, states in zip((1, -1), (model.quick, model.careful), model(rows), strict=True):
        for threshold in ("VOTE_DOUBT", "NEUTRAL_DOUBT", "SIDE_DOUBT"):
            monkeypatch.setattr(decisions, threshold, doubt)
        reading = Network(tmp_path).read(sentences)
        wanted = log_probabilities(layers(states)[0], WORD_GROUPS).exp().flatten(0, 1).detach().numpy()
        assert np.abs(reading.words.T / 100 - wanted).max() < 0.05
        assert np.sign(decisions.polarity(reading.words[POLARITY]))[[1, 5]].tolist() == [1, -1]
        assert reading.heads.tolist() == [1, 2, 1, 0] * 2
