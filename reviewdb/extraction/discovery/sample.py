"""The sample of reviews that discovery reads."""

from collections.abc import Iterator
from contextlib import contextmanager

from reviewdb.errors import ReviewdbError
from reviewdb.storage.database import Database


@contextmanager
def sampled(database: Database, categories: list[str], texts: int, *, apart: bool = False) -> Iterator[None]:
    """Draw a sample in one pass: with `apart`, of each category. The same reviews give the same sample."""
    database.run("stages/discovery/sample", categories=categories, texts=texts, apart=apart)
    if not apart:
        focus(database, 1)
    yield
    database.run("stages/discovery/drop_sample")


def focus(database: Database, part: int) -> None:
    """Fill `sampled_words` from one part of the sample. Categories that were sampled apart count from 1."""
    database.run("stages/discovery/focus", part=part)


def categories_named(database: Database, category: str | None) -> list[str]:
    """The one category that the user typed, in any case, or all of them."""
    known = database.frame("stages/features/categories")["category"].to_list()
    if not known:
        raise ReviewdbError("The warehouse has no reviews to find features in. Load some first.")
    if category is None:
        return known
    if found := [category] if category in known else [each for each in known if each.lower() == category.lower()]:
        return found
    shown = ", ".join(known[:20]) + (", ..." if len(known) > 20 else "")
    raise ReviewdbError(f"There is no category {category!r}. Use one of: {shown}.")
