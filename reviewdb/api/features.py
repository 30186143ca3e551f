"""The features that products are judged on."""

import polars as pl

from reviewdb.api.base import Base
from reviewdb.extraction import discovery


class Features(Base):
    def propose_domain(self, *, category: str | None = None, top: int = 15) -> str:
        """A domain found in the reviews themselves, as TOML to edit and pass as `domain`."""
        with self._ranked() as database:
            return discovery.propose_domain(database, category=category, top=top)

    def missed_words(self, *, category: str | None = None) -> pl.DataFrame:
        """What reviewers give opinions on that the domain in use has no word for."""
        with self._ranked() as database:
            return discovery.missed_words(database, category=category)
