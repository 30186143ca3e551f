"""The steps from public data to the shipped model. Each slow step leaves a checkpoint, and is skipped if it has one."""

import logging
import random
import zlib
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import polars as pl
import torch

from reviewdb.labelling.tagger.network import Network, Reading, current_network
from reviewdb.labelling.tagger.vocabulary import Vocabulary
from reviewdb.training import corpus, distillation, generated, gold, student, teacher, treebank
from reviewdb.training.calibration import calibrate
from reviewdb.training.examples import Example, fingerprint
from reviewdb.training.export import export
from reviewdb.training.word_features import choose_vocabulary, word_features

log = logging.getLogger(__name__)

# How many times a pass reads each source's sentences, where that is not once. The teacher is slow, so it reads little
# of what is thinly labelled.
_THIN = {"jindal_liu": 0.12, "compsent19": 0.7, "pros_cons": 0.04, "oats": 0.45, "semeval16": 0.6, "huliu": 0.55}
_LAST = {source: share * 0.3 for source, share in _THIN.items()}
_LAST |= {"mams": 0.2, "acos": 0.3, "semeval14": 0.5, "mabsa": 0.3}
STUDENT_MIX = {"pros_cons": 0.25, "camera_coqe": 2, "corpus": 1.5, "treebank": 1.5, "extra": 4}
# For each of the teacher's passes: the mix, the number of generated sentences, and the first and last learning rate.
TEACHER_PASSES = [
    (_THIN | {"corpus": 0}, 0, (1.0, 0.6)),
    (_THIN | {"corpus": 0.6}, 8000, (0.7, 0.4)),
    (_LAST | {"corpus": 1.4}, 4500, (0.45, 0.0)),
]
# For each of a student's passes: how many shards of corpus sentences it reads, how many times it reads the rest,
# and the learning rates.
Passes = Sequence[tuple[int, int, tuple[float, float]]]
DRAFT_PASSES = [(0, 1, (1.0, 0.5)), (0, 1, (0.5, 0.0))]
STUDENT_PASSES = [
    (12, 1, (1.0, 0.9)),
    (24, 2, (0.9, 0.75)),
    (36, 2, (0.75, 0.55)),
    (50, 3, (0.55, 0.35)),
    (50, 3, (0.35, 0.15)),
    (50, 3, (0.15, 0.0)),
]
# The first shards are labelled before the teacher's last pass, so that the student hears two opinions.
SHARD, EARLY_SHARDS, TEACHER_SHARDS = 10_000, 12, 36
POOL, GENERATED = 1_200_000, 30_000


class Recipe:
    def __init__(self, data: Path, work: Path, seed: int) -> None:
        self.data, self.seed = data, seed
        self.checkpoints = work / f"seed-{seed}"
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        self._teacher_reader = cache(lambda passes: teacher.reader(self.teacher_after(passes), self.checkpoints))

    def train(self, extra: list[Example], folder: Path) -> None:
        """Write a model to the folder. Only the student reads `extra`, so the teacher's work is kept."""
        self._student(STUDENT_PASSES, extra, folder)

    def _seeded(self, step: str) -> random.Random:
        """Each step has its own random numbers, so a run that resumes gives what an unbroken one would."""
        torch.manual_seed(zlib.crc32(f"{self.seed} {step}".encode()))
        return random.Random(f"{self.seed} {step}")

    def _checkpoint(self, name: str, make: Callable[[Path], Any]) -> Path:
        path = self.checkpoints / name
        if not path.exists():
            log.info("making %s", name)
            unfinished = path.with_name(f"unfinished-{name}")
            make(unfinished)
            unfinished.rename(path)
        return path

    @cached_property
    def labelled(self) -> list[Example]:
        sources = (gold.opinions, gold.comparisons, gold.pros_and_cons, corpus.labelled)
        return [example for source in sources for example in source(self.data)]

    def _sentences(self) -> pl.DataFrame:
        file = self._checkpoint("sentences.parquet", lambda path: corpus.sentences(self.data).write_parquet(path))
        return pl.read_parquet(file)

    def _grammar(self, rng: random.Random) -> generated.Grammar:
        return generated.grammar_for(self.data, corpus.products(self.data), rng)

    def teacher_after(self, passes: int) -> teacher.Teacher:
        def one_more_pass(path: Path) -> None:
            model = self.teacher_after(passes - 1)
            mix, count, rates = TEACHER_PASSES[passes - 1]
            rng = self._seeded(f"teacher {passes}")
            examples = _mixed([e for e in self.labelled if not e.held_out], mix, rng)
            teacher.fine_tune(model, examples + self._grammar(rng).examples(count), rates, rng)
            torch.save(model.state_dict(), path)

        weights = torch.load(self._checkpoint(f"teacher-{passes}.pt", one_more_pass)) if passes else None
        self._seeded("teacher")
        model = teacher.Teacher()
        if weights:
            model.load_state_dict(weights)
        return model

    def chosen_sentences(self) -> Path:
        def choose(path: Path) -> None:
            draft = self._checkpoint("draft", lambda folder: self._student(DRAFT_PASSES, [], folder))
            pool = self._sentences().filter(pl.col("words").list.len().is_between(2, 50))
            pool = pool.unique("text", keep="first", maintain_order=True)
            pool = pool.sample(min(POOL, len(pool)), seed=self.seed)
            unseen = gold.dev_fingerprints(self.data) | {fingerprint("".join(e.words)) for e in self.labelled}
            pool = pool.filter(pl.Series([fingerprint(text) not in unseen for text in pool["text"]]))
            distillation.choose(pool, Network(draft), self.seed).head(500_000).write_parquet(path)

        return self._checkpoint("chosen.parquet", choose)

    def shard_labels(self, shard: int) -> list[pl.DataFrame]:
        """The labels of the model in use and, for as many shards as it has time for, the teacher's."""

        def label(read: Callable[[pl.Series], Reading], path: Path) -> None:
            sentences = pl.scan_parquet(self.chosen_sentences()).slice(shard * SHARD, SHARD).collect()
            distillation.label(sentences, read).write_parquet(path)

        def ask_teacher(path: Path) -> None:
            label(self._teacher_reader(len(TEACHER_PASSES) - (shard < EARLY_SHARDS)), path)

        files = [self._checkpoint(f"model-labels-{shard:02}.parquet", partial(label, current_network().read))]
        if shard < TEACHER_SHARDS:
            files.append(self._checkpoint(f"teacher-labels-{shard:02}.parquet", ask_teacher))
        return [pl.read_parquet(file) for file in files]

    def _student(self, passes: Passes, extra: list[Example], folder: Path) -> None:
        examples = [e for e in self.labelled if not e.held_out] + treebank.examples(self.data) + extra
        vocabulary, features = self._words(examples)
        grammar = self._grammar(self._seeded("student"))
        model = student.Student(features)

        @cache
        def taught(shard: int) -> list[Example]:
            return distillation.examples(self.shard_labels(shard), vocabulary.known)

        def one_more_pass(shards: int, repeats: int, rates: tuple[float, float], path: Path) -> None:
            mix = [example for shard in range(shards) for example in taught(shard)]
            grammar.rng = rng = self._seeded(path.name)
            mix += _mixed(examples * repeats, STUDENT_MIX, rng) + grammar.examples(GENERATED * repeats)
            student.train(model, vocabulary, [distillation.roughened(example, rng) for example in mix], rates, rng)
            torch.save(model.state_dict(), path)

        # A checkpoint's name stands for the network's shape, the extra sentences and every pass so far.
        history = zlib.crc32(repr([model, *((e.words, e.word_labels.tolist()) for e in extra)]).encode())
        for settings in passes:
            history = zlib.crc32(repr(settings).encode(), history)
            file = self._checkpoint(f"student-{history:08x}.pt", partial(one_more_pass, *settings))
            model.load_state_dict(torch.load(file))
        calibrate(model, vocabulary, [example for example in self.labelled if example.held_out])
        export(model, vocabulary, folder)

    def _words(self, examples: list[Example]) -> tuple[Vocabulary, torch.Tensor]:
        sentences = self._sentences()
        sample = self._grammar(self._seeded("words")).examples(GENERATED // 4)
        vocabulary = choose_vocabulary(sentences, examples + sample, self.data)
        name = f"words-{zlib.crc32(' '.join(vocabulary.known).encode()):08x}.pt"
        file = self._checkpoint(name, lambda path: torch.save(word_features(vocabulary, sentences, self.data), path))
        return vocabulary, torch.load(file)


def _mixed(examples: list[Example], times: dict[str, float], rng: random.Random) -> list[Example]:
    return [example for example in examples for _ in range(int(times.get(example.source, 1) + rng.random()))]
