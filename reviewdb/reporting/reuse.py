"""Finds the pages of the last report that would come out the same, so that they are not rendered again."""

import json
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from reviewdb.reporting.destination import digest_of

# For each page, a digest of its inputs together with its content, so that it vouches for no other version of the page.
INPUTS_FILE = "assets/page-inputs.json"


class Reuse:
    """`pages` has each one's `name` and the `digest` of its rows. `shared` is all else that they depend on."""

    def __init__(self, pages: pl.DataFrame, shared: str, out: Path, existing: Mapping[str, str]) -> None:
        common = digest_of(shared.encode())
        self._inputs = {name: common + digest for name, digest in pages.select("name", "digest").iter_rows()}
        earlier = json.loads((out / INPUTS_FILE).read_bytes()) if INPUTS_FILE in existing else {}
        found = {name: self._key(name, existing[name]) for name in self._inputs.keys() & existing.keys()}
        self._keys = {name: key for name, key in found.items() if earlier.get(name) == key}
        self.kept = list(self._keys)
        self.outdated = pages.filter(~pl.col("name").is_in(self.kept))

    def note(self, name: str, content: bytes) -> None:
        if name in self._inputs:
            self._keys[name] = self._key(name, digest_of(content))

    def listing(self) -> bytes:
        return json.dumps(self._keys, sort_keys=True).encode()

    def _key(self, name: str, content_digest: str) -> str:
        return digest_of((self._inputs[name] + content_digest).encode())
