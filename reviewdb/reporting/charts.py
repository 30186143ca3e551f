"""The layout of the comparison graph. A template draws it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from reviewdb.reporting.rows import Row

GRAPH_PRODUCTS = 12
GRAPH_PAIRS = 14


class Arrow(NamedTuple):
    """A pair of products, drawn from the row of the loser to the row of the winner."""

    pair: Row
    from_row: int
    to_row: int


@dataclass(frozen=True)
class Graph:
    products: list[dict[str, Any]]
    arrows: list[Arrow]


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
