"""The steps from public data to the shipped model. Each slow step leaves a checkpoint, and is skipped if it has one."""

import gc
import logging
import pickle
import random
import tomllib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import polars as pl
import torch
from transformers import AutoModel, AutoTokenizer

from reviewdb.labelling.tagger.lexicon import Lexicon
from reviewdb.training import augmentation, corpus, distillation, gold, student, treebank, vectors, written
from reviewdb.training.examples import Example, Passage, mixed
from reviewdb.training.export import export
from reviewdb.training.fragments import fragments
from reviewdb.training.library import Library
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
    english_encoder: str = "FacebookAI/roberta-base"
    english_passages: int = 36_000
    shards: int = 10
    shard_passages: int = 10_000
    # The learning rate before and after each of the student's passes, as a share of its highest.
    student_rates: tuple[float, ...] = (1, 0.8, 0.6, 0.45, 0.3, 0.15, 0)


class Recipe:
    def __init__(self, data: Path, work: Path, seed: int, plan: Plan | None = None) -> None:
        self.data, self.seed, self.plan = data, seed, plan or Plan()
        self.checkpoints = work / f"seed-{seed}"
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        self.library = Library()
        self.features = self.library.features

    def train(self, extra: list[Passage], folder: Path) -> None:
        """Write a model to the folder. Only the student reads `extra`, so the teachers' work is kept."""
        taught = [passage for shard in range(self.plan.shards) for passage in self.taught(shard)]
        model = self._student(taught + self.taught_twice + self.completed + treebank.passages(self.data), extra)
        export(model, self.lexicon, self.features, vectors.language_costs(self.lexicon, self.frequencies), folder)

    def _seeded(self, step: str) -> random.Random:
        """Each step has its own random numbers, so a run that resumes gives what an unbroken one would."""
        torch.manual_seed(zlib.crc32(f"{self.seed} {step}".encode()))
        return random.Random(f"{self.seed} {step}")

    def _kept(self, step: str, make: Callable[[], T]) -> T:
        """A step's result, from its checkpoint if it has one."""
        path = self.checkpoints / f"{step}.pickle"
        # Or the garbage collector would keep scanning the millions of examples that are already in memory.
        gc.freeze()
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
        return [passage for passage in self.public if not passage[0].held_out]

    @cached_property
    def sentences(self) -> pl.DataFrame:
        return self._kept("sentences", lambda: gold.without_dev(corpus.sentences(self.data), self.data))

    @cached_property
    def real(self) -> list[Passage]:
        """The model-labelled sentences, with those that are held out."""
        return self._kept("real", lambda: written.real_passages(self.data, self.library))

    @cached_property
    def _real(self) -> list[Passage]:
        return [passage for passage in self.real if not passage[-1].held_out]

    @cached_property
    def _fragments(self) -> list[Passage]:
        return fragments(self.labelled + self._real + self._made_up(3, random.Random(self.seed)))

    @cached_property
    def _names(self) -> written.Names:
        return written.Names(self.real)

    def _made_up(self, times: int, rng: random.Random) -> list[Passage]:
        return written.passages(times, self.library, self._names, rng)

    def _mixed(self, passages: list[Passage], column: str, rng: random.Random) -> list[Passage]:
        """What one pass reads: these and the project's own sentences, as often as a column of mix.toml says."""
        times = _times(column)
        if any(share for source, share in times.items() if source.startswith("real_")):
            passages = passages + self._real
        if times["written"]:
            passages = passages + self._fragments + self._made_up(round(3 * times["written"]), rng)
        return mixed(passages, times | {"written": 1}, 0.3, rng)

    @cached_property
    def english_teacher(self) -> Teacher:
        def make() -> dict[str, torch.Tensor]:
            model.fine_tune(mixed(self.labelled, _times("english"), 0, rng), (1.0, 0.0), rng)
            return model.trained_weights()

        rng = self._seeded("english teacher")
        model = Teacher(self.plan.english_encoder, self.features)
        model.load_state_dict(self._kept("english-teacher", make), strict=False)
        return model

    @cached_property
    def teacher(self) -> Teacher:
        def one_pass(number: int) -> dict[str, torch.Tensor]:
            rng = self._seeded(f"teacher {number}")
            model.fine_tune(self._mixed(self.labelled, f"teacher {number}", rng), TEACHER_RATES[number - 1], rng)
            return model.trained_weights()

        self._seeded("teacher")
        model = Teacher(self.plan.encoder, self.features)
        for number in range(1, len(TEACHER_RATES) + 1):
            model.load_state_dict(self._kept(f"teacher-{number}", partial(one_pass, number)), strict=False)
        return model

    def _spliced(self, teacher: str, rng: random.Random) -> list[distillation.Unlabelled]:
        chosen = ([p for p in self.labelled if p[0].source == source] for source in MIX["spliced"][teacher])
        return [each for passages in chosen for each in distillation.spliced(passages * 2, rng)]

    @cached_property
    def english_taught(self) -> list[distillation.Unlabelled]:
        def make() -> list[distillation.Unlabelled]:
            english, count = self.sentences.filter(language="en"), self.plan.english_passages
            chosen = distillation.choose(english, count, MIX["corpora"]["english"], self.seed + 1)
            given = [*distillation.unlabelled(chosen), *self._spliced("english", self._seeded("english taught"))]
            return distillation.with_english_labels(given, self.english_teacher)

        return self._kept("english-taught", make)

    @cached_property
    def taught_twice(self) -> list[Passage]:
        def make() -> list[Passage]:
            rng = self._seeded("taught twice")
            given = self.english_taught + self._spliced("multilingual", rng)
            return distillation.taught(given, self.teacher, self.library, rng)

        return self._kept("taught-twice", make)

    @cached_property
    def _chosen(self) -> pl.DataFrame:
        count = self.plan.shards * self.plan.shard_passages
        return distillation.choose(self.sentences, count, MIX["corpora"]["multilingual"], self.seed)

    def taught(self, shard: int) -> list[Passage]:
        def make() -> list[Passage]:
            given = list(distillation.unlabelled(self._chosen.gather_every(self.plan.shards, shard)))
            return distillation.taught(given, self.teacher, self.library, self._seeded(f"taught {shard}"))

        return self._kept(f"taught-{shard}", make)

    @cached_property
    def completed(self) -> list[Passage]:
        def make() -> list[Passage]:
            chosen = [passage for passage in self.labelled if passage[0].source not in NOT_COMPLETED]
            return distillation.completed(chosen, self.teacher)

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
        model, rates = student.Student(entries, len(self.features)), list(pairwise(self.plan.student_rates))

        def one_pass(number: int) -> dict[str, torch.Tensor]:
            rng = self._seeded(f"student {number}")
            column = "student, last two" if number >= len(rates) - 2 else "student"
            student.train(model, augmenter, self._mixed(passages + extra, column, rng), rates[number], rng)
            return model.state_dict()

        # A checkpoint's name stands for what the student reads.
        digest = zlib.crc32(repr([self.plan, *((e.words, e.records.tobytes()) for p in extra for e in p)]).encode())
        for number in range(len(rates)):
            model.load_state_dict(self._kept(f"student-{digest:08x}-{number}", partial(one_pass, number)))
        return model


def _times(column: str) -> dict[str, float]:
    return {source: row[MIX["passes"].index(column)] for source, row in MIX["times"].items()}
