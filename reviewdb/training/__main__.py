"""Train the tagger from public data, and optionally your own labelled sentences."""

import argparse
import logging
import sys
from importlib.util import find_spec
from pathlib import Path

from reviewdb.errors import ReviewdbError
from reviewdb.training.extra import read_extra

DATA_FILES = [
    *(f"labelled/{name}.parquet" for name in ("opinions", "more_opinions", "phrases", "comparisons", "pros_cons")),
    *(f"corpora/cameras/{name}.parquet" for name in ("reviews", "products")),
    *(f"lexicon/{kind}-words.txt" for kind in ("positive", "negative")),
    "treebank/en_ewt-ud-train.conllu.gz",
]


def train(data: Path, extra: Path | None, work: Path, seed: int) -> Path:
    examples = read_extra(extra) if extra else []
    if missing := [name for name in DATA_FILES if not (data / name).is_file()]:
        raise ReviewdbError(f"{data} has no {missing[0]}: give --data the folder that docs/model.md describes.")
    if not all(map(find_spec, ("onnx", "torch", "transformers", "wordfreq"))):
        raise ReviewdbError("Training needs PyTorch: pip install 'reviewdb[train]'.")
    from reviewdb.training.recipe import Recipe

    Recipe(data, work, seed).train(examples, work / "model")
    return (work / "model").resolve()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m reviewdb.training", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--extra", type=Path, help="a CSV or Parquet file with text, polarity and, optionally, term")
    parser.add_argument("--work", type=Path, default=Path("training-run"), help="where checkpoints and the model go")
    parser.add_argument("--seed", type=int, default=0)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("reviewdb").setLevel(logging.INFO)
    try:
        folder = train(**vars(parser.parse_args(arguments)))
    except ReviewdbError as error:
        sys.exit(str(error))
    print(f"To use the new model, set REVIEWDB_MODEL={folder}")


if __name__ == "__main__":
    main()
