"""The training command from end to end, on a few made-up sentences and a tiny encoder with random weights."""

import gzip
import random
from functools import partial

import numpy as np
import polars as pl
import pytest

from reviewdb.labelling.tagger import label_spans
from reviewdb.labelling.tagger.layout import ODDS_STEP, POLARITY
from reviewdb.labelling.tagger.words import Words
from reviewdb.labelling.text.words import tokenise
from reviewdb.training import written
from reviewdb.training.__main__ import main
from reviewdb.training.examples import Example, tokenised

torch, transformers, _, _ = map(pytest.importorskip, ("torch", "transformers", "onnx", "wordfreq"))

from reviewdb.training import augmentation, fitting, recipe, student, vectors  # noqa: E402

NOUNS = ["lens", "screen", "battery", "flash", "zoom", "price"]
TREE = "# sent_id = reviews-1\n" + "\n".join(
    f"{i}\t{word}\t_\tX\t_\t_\t{head}" for i, (word, head) in enumerate([("the", 2), ("lens", 3), ("broke", 0)], 1)
)


def write_data(folder):
    opinions = pl.DataFrame(
        {"text": f"the {noun} is {word}, my {noun}", "start": 4, "end": 4 + len(noun), "polarity": polarity}
        for noun in NOUNS
        for word, polarity in [("good", 1), ("bad", -1)]
    ).with_columns(
        source=pl.lit("acos"),
        domain=pl.lit("laptop"),
        category=pl.lit("DISPLAY#QUALITY"),
        split=pl.when(pl.col("text").str.contains("price")).then(pl.lit("dev")).otherwise(pl.lit("train")),
    )
    comparison = {"source": "camera_coqe", "split": "train", "text": "it beats that", "is_comparative": True}
    comparison |= {"subject": [0, 2], "object": [9, 13], "aspect": None, "predicate": [3, 8], "preference": "better"}
    texts = [f"My Acme came. The {noun} is not {word}." for noun in NOUNS for word in ("good", "bad")]
    tables = {
        "labelled/opinions": opinions,
        "labelled/more_opinions": opinions.head(1).with_columns(language=pl.lit("en")),
        "labelled/phrases": opinions.head(1).with_columns(start=12, end=16),
        "labelled/comparisons": pl.DataFrame([comparison]),
        "labelled/pros_cons": pl.DataFrame({"text": ["good lens"], "polarity": 1}),
        "corpora/cameras/reviews": pl.DataFrame({"review_id": texts, "product_id": "a", "text": texts, "rating": 4}),
        "corpora/cameras/products": pl.DataFrame({"product_id": "a", "name": "Acme Z5", "category": "cameras"}),
    }
    for name in ("labelled", "corpora/cameras", "lexicon", "treebank"):
        (folder / name).mkdir(parents=True)
    for name, table in tables.items():
        table.write_parquet(folder / f"{name}.parquet")
    for kind, word in [("positive", "good"), ("negative", "bad")]:
        (folder / f"lexicon/{kind}-words.txt").write_text(word)
    header = "file,row,column,previous,start,end,marks,flags"
    (folder / "goods.csv").write_text(f"{header}\ncorpora/cameras/reviews.parquet,0,text,0,14,35,4:8:lens -,")
    (folder / "treebank/en_ewt-ud-train.conllu.gz").write_bytes(gzip.compress(TREE.encode()))


def write_encoder(folder):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *NOUNS, "the", "is", "not", "good", "bad", "my", "of"]
    transformers.BertTokenizer({word: i for i, word in enumerate(words)}).save_pretrained(folder)
    shape = {"hidden_size": 16, "num_hidden_layers": 4, "num_attention_heads": 1, "intermediate_size": 16}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **shape)).save_pretrained(folder)


def test_the_command_trains_a_model_that_runs_as_it_trained_and_resumes(tmp_path, monkeypatch):
    torch.set_num_threads(1)
    write_data(tmp_path / "data")
    write_encoder(tmp_path / "encoder")
    (tmp_path / "made.en.txt").write_text("<The|My> [$FEATURE](+) is {good}\n<The|My> [$FEATURE](-) is {bad}")
    rows = [f"the {noun} is {word},{noun},{sign}" for noun in NOUNS for word, sign in [("my", 1), ("of", -1)]]
    (tmp_path / "mine.csv").write_text("\n".join(["text,term,polarity", *rows]))
    monkeypatch.setattr(
        recipe, "Plan", partial(recipe.Plan, *[str(tmp_path / "encoder")] * 2, 4, 2, 10, (1, 0.75, 0.5, 0.25, 0))
    )
    monkeypatch.setitem(recipe.MIX["times"], "acos", [1] * len(recipe.MIX["passes"]))
    monkeypatch.setitem(recipe.MIX, "spliced", {"english": ["acos"], "multilingual": []})
    monkeypatch.setattr(written, "FOLDER", tmp_path)
    monkeypatch.setattr(written, "LABELS", tmp_path / "data")
    monkeypatch.setattr(student, "BATCH_WORDS", 32)
    monkeypatch.setattr(fitting, "WARM_UP_STEPS", 1)
    monkeypatch.setattr(vectors, "LISTED_WORDS", 150)
    monkeypatch.setattr(vectors, "FOREIGN", ["fil"])
    exported, export = [], recipe.export
    monkeypatch.setattr(recipe, "export", lambda *given: (exported.append(given), export(*given)))

    arguments = ["--data", tmp_path / "data", "--work", tmp_path / "run", "--extra", tmp_path / "mine.csv"]
    main(list(map(str, arguments)))
    monkeypatch.setenv("REVIEWDB_MODEL", str(tmp_path / "run/model"))
    texts = [f"The lens is {word}." for word in ("good", "bad", "my", "of")]
    assert label_spans(pl.DataFrame({"text": texts, "start": 4, "end": 8}))["polarity"].to_list() == [1, -1, 1, -1]

    model, lexicon = exported[0][:2]
    examples = [
        Example.unlabelled(words, "", heading)
        for (words, _), heading in zip(tokenised(texts), [0, 0, 1, -1], strict=True)
    ]
    augmenter = augmentation.Augmenter(lexicon, np.arange(len(lexicon.entries)))
    augmenter.start_pass({word for example in examples for word in example.words}, random.Random(0))
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        logits = model.words(model(student.batch_of(student.in_context([examples]), augmenter, noisy=False)))
    complaint, neutral, praise = logits.float().transpose(0, 1).flatten(0, 1)[:, POLARITY].T.numpy()
    odds = Words(*tokenise(pl.DataFrame({"review_key": 1, "text": texts, "heading": [0, 0, 1, -1]}))).odds["polarity"]
    got = (np.array(np.divmod(odds, 256)) - 128.0) * ODDS_STEP
    assert np.abs(got - np.clip([praise - neutral, complaint - neutral], -8, 8)).max() < 0.5

    first = (tmp_path / "run/model/sentences.onnx").read_bytes()
    max((tmp_path / "run/seed-0").glob("student-*")).unlink()
    main(list(map(str, arguments)))
    assert (tmp_path / "run/model/sentences.onnx").read_bytes() == first
