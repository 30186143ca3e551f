"""Where each page lives, and how one page refers to another."""

from dataclasses import dataclass

ROWS_A_PAGE = 200


@dataclass(frozen=True)
class Links:
    """Addresses as seen from a page of a whole report. `root` leads from that page to the report's folder."""

    root: str = ""

    def file(self, path: str) -> str | None:
        return self.root + path

    def product(self, slug: str | None, anchor: str = "") -> str | None:
        if slug is None:
            return None
        return f"{self.root}products/{slug}.html#on-{anchor}" if anchor else f"{self.root}products/{slug}.html"

    def owner(self, slug: str) -> str | None:
        return f"{self.root}products/{slug}.owner.html"

    def category(self, slug: str) -> str | None:
        return f"{self.root}categories/{slug}.html"

    def feature(self, category_slug: str, anchor: str, page: int = 1) -> str | None:
        return f"{self.root}categories/{category_slug}.{anchor}{f'.{page}' if page > 1 else ''}.html"

    def place(self, category_slug: str, anchor: str, place: int) -> str | None:
        """A row of a feature's ranking, on whichever page it falls."""
        return f"{self.feature(category_slug, anchor, (place - 1) // ROWS_A_PAGE + 1)}#row-{place}"

    def categories(self, page: int = 1) -> str | None:
        return f"{self.root}categories/page.{page}.html"

    def theme(self, theme_id: int) -> str | None:
        return f"{self.root}themes/{theme_id}.html"

    def themes(self, category_slug: str) -> str | None:
        return f"{self.root}themes/{category_slug}.html"


@dataclass(frozen=True)
class NoLinks(Links):
    """A report of one file has no other pages. With `has_features`, it has a section for each feature."""

    has_features: bool = False

    def _nowhere(self, *arguments: object, **named: object) -> None:
        return None

    file = product = owner = category = place = theme = themes = _nowhere

    def feature(self, category_slug: str, anchor: str, page: int = 1) -> str | None:
        return f"#on-{anchor}" if self.has_features else None
