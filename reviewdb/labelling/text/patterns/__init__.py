"""What the splitter knows of each language: a TOML file of regular expressions, by role."""

import tomllib
from pathlib import Path

_LANGUAGES = [tomllib.loads(file.read_text("utf-8")) for file in sorted(Path(__file__).parent.glob("[a-z]*.toml"))]


def any_of(*roles: str) -> str:
    """One group that matches what any language has in these roles."""
    return "(?:" + "|".join(each for role in roles for language in _LANGUAGES for each in language.get(role, ())) + ")"
