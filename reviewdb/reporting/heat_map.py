"""A category's products by its features: as rows to draw, as data for the sliders, and as a table to download."""

from typing import Any

import polars as pl

from reviewdb.reporting.rows import Row, grouped, rows_of

# What the page draws before its script runs, and what one file of the script's data may hold.
DRAWN_CELLS = 2_100
DRAWN_PRODUCTS = 100
PART_CELLS = 12_000
PART_PRODUCTS = 600


class HeatMap:
    def __init__(self, cells: pl.DataFrame, features: list[Row]) -> None:
        self._cells = cells.drop_nulls("slug")
        self._features = features
        is_overall = pl.col("feature") == "overall"
        self.products = (
            self._cells.group_by("product_no", maintain_order=True)
            .agg(
                pl.col("product_id", "slug", "name", "price", "is_mine").first(),
                pl.col("brand").first().str.head(60),
                # Why it has no score at all, so that a search for it can say so.
                pl.col("reason").filter(is_overall & pl.col("score").is_null()).first(),
                overall=pl.col("rank").filter(is_overall).first(),
                scores="score",
                mentions="mentions",
                ranks="rank",
                lows="rank_low",
                highs="rank_high",
                tones="tone",
            )
            .sort("overall", "product_no", nulls_last=True)
        )
        self.part_size = max(1, min(PART_PRODUCTS, PART_CELLS // len(features)))

    def drawn(self) -> list[list[Row]]:
        """The cells of the best products overall, a list for each product."""
        best = self.products.drop_nulls("overall")["product_no"]
        best = best.head(max(1, min(DRAWN_PRODUCTS, DRAWN_CELLS // len(self._features))))
        cells = grouped(rows_of(self._cells.filter(pl.col("product_no").is_in(best.implode()))), "product_no")
        return [cells[product_no] for product_no in best]

    def parts(self) -> list[list[dict[str, Any]]]:
        """Every product, best first, in parts that are each small enough for a page."""
        return [part.to_dicts() for part in self.products.drop("overall").iter_slices(self.part_size)]

    def table(self) -> pl.DataFrame:
        """Each product's score on each feature; empty where it is not ranked."""
        ranked = pl.when(pl.col("rank").is_not_null()).then("score")
        scores = {f"score_{each.feature}": ranked.filter(pl.col("feature") == each.feature) for each in self._features}
        return (
            self._cells.group_by("product_id", "name", "brand", "price", maintain_order=True)
            .agg(**{name: score.first() for name, score in scores.items()})
            .sort("score_overall", descending=True, nulls_last=True, maintain_order=True)
        )
