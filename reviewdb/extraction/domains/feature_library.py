import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def library() -> dict[str, dict[str, Any]]:
    files = sorted(Path(__file__).with_name("library").glob("*.toml"))
    return {key: entry for path in files for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()}
