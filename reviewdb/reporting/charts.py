"""The geometry of the charts. The templates draw them."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from reviewdb.reporting.rows import Row

GRAPH_PRODUCTS = 12
GRAPH_PAIRS = 14


class Point(NamedTuple):
    """A period of a trend. `x` and `y` are percentages of the chart, from its top left."""

    x: float
    y: float
    label: str
    share: float
    mentions: int
    shift: str | None


class Arrow(NamedTuple):
    """A pair of products, drawn from the row of the loser to the row of the winner."""

    pair: Row
    from_row: int
    to_row: int


@dataclass(frozen=True)
class Graph:
    products: list[dict[str, Any]]
    arrows: list[Arrow]


def trend_points(periods: list[Row]) -> list[Point]:
    first = periods[0].start
    days = (periods[-1].start - first).days
    return [
        Point(
            round(100 * (each.start - first).days / days, 1),
            round(100 * (1 - each.share), 1),
            _period_label(each.start, each.period),
            each.share,
            each.mentions,
            each.shift,
        )
        for each in periods
    ]


def polyline(points: list[Point]) -> str:
    return " ".join(f"{point.x},{point.y}" for point in points)


def comparison_graph(pairs: list[Row]) -> Graph:
    """As many of the most compared pairs as can be read. Products are rows in rank order, and pairs are columns."""
    products: dict[str, dict[str, Any]] = {}
    drawn: list[Row] = []
    for pair in pairs:
        widened = products | {end["slug"]: end for end in (pair.winner, pair.loser)}
        if len(widened) <= GRAPH_PRODUCTS and len(drawn) < GRAPH_PAIRS:
            products = widened
            drawn.append(pair)
    order = sorted(products, key=lambda slug: (products[slug]["rank"], slug))
    arrows = [Arrow(pair, order.index(pair.loser["slug"]), order.index(pair.winner["slug"])) for pair in drawn]
    arrows.sort(key=lambda arrow: sorted((arrow.from_row, arrow.to_row)))
    return Graph([products[slug] for slug in order], arrows)


@cache
def _period_label(start: date, period: str) -> str:
    if period == "quarter":
        return f"Q{(start.month + 2) // 3} {start.year}"
    return start.strftime({"week": "%d %b %Y", "month": "%b %Y", "year": "%Y"}[period])
