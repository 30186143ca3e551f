"""The steps from public data to the shipped model. Each slow step leaves a checkpoint, and is skipped if it has one."""

import logging
import pickle
import random
import tomllib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import polars as pl
import torch
from transformers import AutoModel, AutoTokenizer

from reviewdb.labelling.tagger.lexicon import Lexicon
from reviewdb.training import augmentation, corpus, distillation, gold, student, treebank, vectors, weak, written
from reviewdb.training.examples import Example, Passage, mixed
from reviewdb.training.export import export
from reviewdb.training.fragments import fragments
from reviewdb.training.teacher import Teacher

log = logging.getLogger(__name__)
T = TypeVar("T")

MIX = tomllib.loads(Path(__file__).with_name("mix.toml").read_text("utf-8"))
# The learning rate at the start and the end of each of the teacher's passes, as a share of its highest.
TEACHER_RATES = [(1.0, 0.6), (0.7, 0.35), (0.5, 0.0)]
# The teacher's time is better spent on reviews than on fragments, web text and sets that repeat another.
NOT_COMPLETED = ("pros_cons", "jindal_liu", "compsent19", "mabsa")


@dataclass(frozen=True)
class Plan:
    """How much training there is."""

    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    shards: int = 12
    shard_passages: int = 10_000
    student_passes: int = 7


class Recipe:
    def __init__(self, data: Path, work: Path, seed: int, plan: Plan | None = None) -> None:
        self.data, self.seed, self.plan = data, seed, plan or Plan()
        self.checkpoints = work / f"seed-{seed}"
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        self.library = weak.Library()
        self.features = self.library.features

    def train(self, extra: list[Passage], folder: Path) -> None:
        """Write a model to the folder. Only the student reads `extra`, so the teacher's work is kept."""
        taught = [passage for shard in range(self.plan.shards) for passage in self.taught(shard)]
        model = self._student(taught + self.completed + treebank.passages(self.data), extra)
        export(model, self.lexicon, self.features, vectors.language_costs(self.lexicon, self.frequencies), folder)

    def _seeded(self, step: str) -> random.Random:
        """Each step has its own random numbers, so a run that resumes gives what an unbroken one would."""
        torch.manual_seed(zlib.crc32(f"{self.seed} {step}".encode()))
        return random.Random(f"{self.seed} {step}")

    def _kept(self, step: str, make: Callable[[], T]) -> T:
        """A step's result, from its checkpoint if it has one."""
        path = self.checkpoints / f"{step}.pickle"
        if path.exists():
            return pickle.loads(path.read_bytes())
        log.info("making %s", step)
        result, unfinished = make(), path.with_suffix(".unfinished")
        unfinished.write_bytes(pickle.dumps(result))
        unfinished.rename(path)
        return result

    @cached_property
    def frequencies(self) -> list[pl.DataFrame]:
        return self._kept("frequencies", lambda: vectors.frequencies(corpus.sample(self.data)))

    @cached_property
    def lexicon(self) -> Lexicon:
        def make() -> Lexicon:
            encoder, tokenizer = (kind.from_pretrained(self.plan.encoder) for kind in (AutoModel, AutoTokenizer))
            return vectors.make_lexicon(self.frequencies, encoder, tokenizer)

        return self._kept("lexicon", make)

    @cached_property
    def public(self) -> list[Passage]:
        """The labelled sentences, with those that are held out."""

        def make() -> list[Passage]:
            found = gold.opinions(self.data, self.lexicon, self.features)
            for read in (gold.comparisons, gold.pros_and_cons, gold.model_labelled):
                found += read(self.data)
            return found

        return self._kept("public", make)

    @cached_property
    def labelled(self) -> list[Passage]:
        return _training(self.public)

    @cached_property
    def names(self) -> weak.Names:
        return self._kept("names", lambda: weak.Names(corpus.reviews(self.data)))

    @cached_property
    def sentences(self) -> pl.DataFrame:
        return self._kept("sentences", lambda: gold.without_dev(corpus.sentences(self.data), self.data))

    @cached_property
    def real(self) -> list[Passage]:
        return written.real_passages(self.data, self.library, self.names)

    @cached_property
    def _own(self) -> list[Passage]:
        real, made_up = _training(self.real), written.passages(6, self.library, self.names, random.Random(self.seed))
        return real + fragments(self.labelled + real + made_up)

    def _weak(self, most: int) -> list[Passage]:
        def make() -> list[Passage]:
            passages = distillation.choose(self.sentences, 20 * self.plan.shard_passages, self.seed + 1)
            return distillation.weakly_labelled(passages, self.library, self.names, most, self._seeded("weak"))

        return self._kept(f"weak-{most}", make)

    def _mixed(self, passages: list[Passage], column: int, rng: random.Random) -> list[Passage]:
        """What one pass reads: these and the project's own sentences, as often as a column of mix.toml says."""
        times = {source: row[column] for source, row in MIX.items()}
        made_up = written.passages(4 * times.pop("written"), self.library, self.names, rng)
        return mixed(passages + self._own + made_up, times, 0.3, rng)

    @cached_property
    def teacher(self) -> Teacher:
        def one_pass(number: int) -> dict[str, torch.Tensor]:
            rng = self._seeded(f"teacher {number + 1}")
            model.fine_tune(self._mixed(self.labelled + self._weak(80), number, rng), TEACHER_RATES[number], rng)
            return model.trained_weights()

        self._seeded("teacher")
        model = Teacher(self.plan.encoder, self.features)
        for number in range(len(TEACHER_RATES)):
            model.load_state_dict(self._kept(f"teacher-{number + 1}", partial(one_pass, number)), strict=False)
        return model

    @cached_property
    def _chosen(self) -> pl.DataFrame:
        return distillation.choose(self.sentences, self.plan.shards * self.plan.shard_passages, self.seed)

    def taught(self, shard: int) -> list[Passage]:
        def make() -> list[Passage]:
            passages = self._chosen.gather_every(self.plan.shards, shard)
            return distillation.taught(
                passages, self.teacher, self.library, self.names, self._seeded(f"taught {shard}")
            )

        return self._kept(f"taught-{shard}", make)

    @cached_property
    def completed(self) -> list[Passage]:
        def make() -> list[Passage]:
            chosen = [passage for passage in self.labelled if passage[0].source not in NOT_COMPLETED]
            return distillation.completed(chosen + self._weak(150), self.teacher)

        return self._kept("completed", make) + [p for p in self.labelled if p[0].source in NOT_COMPLETED]

    def _entry_vectors(self) -> torch.Tensor:
        """What the student knows of each entry before it starts: its vectors from the encoder and from the teacher."""
        encoder, tokenizer = self.teacher.encoder, self.teacher.tokenizer
        entries = vectors.as_written(self.lexicon.entries, self.frequencies)
        alone = [Example.unlabelled([entry], "") for entry in entries]
        found = (vectors.input_vectors(entries, encoder, tokenizer), self.teacher.states(alone))
        parts = [torch.from_numpy(self.lexicon.vectors).float()]
        parts += [vectors.principal_components(part, vectors.WIDTH, whitening=0.5) for part in found]
        return torch.cat([part / part.std() for part in parts], dim=1) / 2

    def _student(self, passages: list[Passage], extra: list[Passage]) -> student.Student:
        dictionaries = self._kept("dictionaries", lambda: augmentation.dictionaries(self.lexicon, self.frequencies))
        augmenter = augmentation.Augmenter(self.lexicon, dictionaries)
        entries = self._kept("entries", self._entry_vectors)
        self._seeded("student")
        model, passes = student.Student(entries, len(self.features)), self.plan.student_passes

        def one_pass(number: int) -> dict[str, torch.Tensor]:
            rng = self._seeded(f"student {number}")
            rates = (1 - number / passes, 1 - (number + 1) / passes)
            column = len(TEACHER_RATES) + (number >= passes - 2)
            student.train(model, augmenter, self._mixed(passages + extra, column, rng), rates, rng)
            return model.state_dict()

        # A checkpoint's name stands for what the student reads.
        digest = zlib.crc32(repr([self.plan, *((e.words, e.records.tobytes()) for p in extra for e in p)]).encode())
        for number in range(passes):
            model.load_state_dict(self._kept(f"student-{digest:08x}-{number}", partial(one_pass, number)))
        return model


def _training(passages: list[Passage]) -> list[Passage]:
    return [passage for passage in passages if not passage[0].held_out]
