"""What is wrong, and whether it is new."""

import polars as pl

from reviewdb.api.base import Base, Day, _day
from reviewdb.errors import ReviewdbError


class Problems(Base):
    def problems(self, product: str | None = None, *, top: int | None = 10) -> pl.DataFrame:
        """What to fix first. With no product: for each of your own, or for the only one. `top` counts in each."""
        return self._of_each(product, "from problems($product) limit $top", top=top)

    def praise(self, product: str | None = None, *, top: int | None = 10) -> pl.DataFrame:
        """What reviewers love, for the same products as `problems`."""
        return self._of_each(product, "from praise($product) limit $top", top=top)

    def segments(self, product: str | None = None, dimension: str | None = None) -> pl.DataFrame:
        """Each feature within each version, variant, country or other segment, as the macro `by_segment` gives it."""
        query = "select dimension, * exclude (dimension) from by_segment($product, $dimension::varchar)"
        return self._of_each(product, query, dimension=dimension)

    def alerts(self, product: str | None = None, *, until: Day = None, new: bool = False) -> pl.DataFrame:
        """The complaints that are far above their usual share, for your own products if you named any, or else all.

        With `until`, as they stood on that day. With `new`, only those that the last refresh was the first to raise.
        """
        if new and until:
            raise ReviewdbError("Only the last refresh's alerts can be new: give --new or --until, not both.")
        with self._ranked() as database:
            database.select("select internal.product_named($product::varchar)", product=product)
            alerts = database.frame("api/alerts", product=product, until=_day(until, "--until"))
        return alerts.filter("is_new") if new else alerts

    def quotes(self, theme: int | str, product: str | None = None, *, top: int | None = 10) -> pl.DataFrame:
        """The most typical sentences of a theme, which is given by its id or its label."""
        query = "from theme_quotes($theme::varchar, product := $product::varchar, top := $top::bigint)"
        with self._ranked() as database:
            return database.select(query, theme=str(theme), product=product, top=top)

    def _of_each(self, product: str | None, query: str, **arguments: object) -> pl.DataFrame:
        with self._ranked() as database:
            chosen = database.frame("api/chosen_products", product=product)
            if chosen.is_empty():
                raise ReviewdbError(
                    "Which product? Give its name or id, or name your own with `reviewdb build --mine`."
                )
            return pl.concat(
                row.join(
                    database.select(query, product=row["product_id"][0], **arguments),
                    how="cross",
                    maintain_order="right",
                )
                for row in chosen.iter_slices(1)
            )
