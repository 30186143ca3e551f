"""Turns templates into pages: everything is escaped, and no page outgrows its limit."""

import math
import traceback
from datetime import date
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any
from uuid import uuid4

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
)
from markupsafe import Markup

from reviewdb.errors import ReviewdbError
from reviewdb.resources import REPORTS_FOLDER

MAX_PAGE_BYTES = 990_000


class Renderer:
    """The built-in templates, under any of the same name in the user's folder."""

    def __init__(self, templates: str | PathLike[str] | None) -> None:
        self._own = None if templates is None else Path(templates).expanduser().resolve()
        if self._own and not self._own.is_dir():
            raise ReviewdbError(f"There is no folder {templates}: give --templates a folder of your own templates.")
        built_in = FileSystemLoader(REPORTS_FOLDER)
        own = [FileSystemLoader(self._own, encoding="utf-8-sig")] if self._own else []
        self._loader = ChoiceLoader([*own, built_in, PrefixLoader({"built-in": built_in})])
        self._environment = Environment(
            loader=self._loader,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            # Compiling the templates is a quarter of a small report's time. They are kept in the temporary folder.
            bytecode_cache=FileSystemBytecodeCache(pattern="reviewdb-%s.cache"),
            # Folding constants takes longer than it saves.
            optimized=False,
        )
        self._environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
        self._environment.filters.update(
            number=_number, counted=_counted, price=_price, day=_day, points=_points, percent=_percent, initial=_initial
        )
        self._environment.globals.update(asset=self.asset)

    def share(self, **values: Any) -> None:
        """Show these values to every template."""
        self._environment.globals.update(values)

    def asset(self, name: str) -> Markup:
        """A style sheet or script, as it is written."""
        try:
            return Markup(self._loader.get_source(self._environment, name)[0])
        except UnicodeDecodeError:
            raise ReviewdbError(f"{name} in {self._own} is not UTF-8: save it as UTF-8.") from None

    def version(self) -> str:
        """What a page depends on besides its values. The user's templates may show anything, so theirs never recurs."""
        sources = sorted([*REPORTS_FOLDER.rglob("*.html"), *Path(__file__).parent.glob("*.py")])
        return uuid4().hex if self._own else "".join(path.read_text(encoding="utf-8") for path in sources)

    def page(self, template: str, **values: Any) -> str:
        """Render a page. Templates cut their lists at `most(n)`, which shrinks until the page fits."""
        for halvings in range(8):
            html = self._render(template, most=partial(_most, halvings), **values)
            if len(html.encode()) <= MAX_PAGE_BYTES:
                break
        return html

    def _render(self, template: str, **values: Any) -> str:
        try:
            return self._environment.get_template(template).render(values)
        except Exception as error:
            if self._own is None or isinstance(error, ReviewdbError):
                raise
            raise ReviewdbError(f"{self._place_of(error)}: {_fault(error)}. Mend it, or drop --templates.") from error

    def _place_of(self, error: Exception) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if self._own in Path(frame.filename).parents]
        return f"{own[-1].filename}, line {own[-1].lineno}" if own else f"A template in {self._own}"


def _fault(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f"there is no template {error.name}"
    if isinstance(error, RecursionError):
        return 'it extends itself, where it should extend "built-in/" and its name'
    return str(error.message if isinstance(error, TemplateSyntaxError) else error).splitlines()[0].rstrip(".")


def _most(halvings: int, wanted: int) -> int:
    return math.ceil(wanted / 2**halvings)


def _number(value: float) -> str:
    return f"{value:,.0f}"


def _counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def _price(value: float | None) -> str:
    return "–" if value is None else f"{value:,.2f}".removesuffix(".00")


def _day(value: date) -> str:
    return f"{value.day} {value:%b %Y}"


def _points(score: float) -> int:
    """A score out of 100. Halves round up, as they do in the page's script."""
    return math.floor(100 * score + 0.5)


def _percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{100 * share:.1f}%" if 0 < share < 0.0295 else f"{_points(share)}%"


def _initial(text: str) -> str:
    """With a capital at its start. Jinja's `capitalize` would lower the rest."""
    return text[:1].upper() + text[1:]
