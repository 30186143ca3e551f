"""Words that are never a feature by themselves, whatever the product."""

from pathlib import Path


def _read(name: str) -> frozenset[str]:
    return frozenset(Path(__file__).with_name(name).read_text(encoding="utf-8").split())


# With the commonest verbs and words of praise and blame.
FUNCTION_WORDS = _read("function_words.txt")
# They say nothing alone, but can end a phrase that does: "battery life", "picture quality".
VAGUE_NOUNS = _read("vague_nouns.txt")
