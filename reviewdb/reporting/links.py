"""Where each page lives, and how one page refers to another."""

from dataclasses import dataclass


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

    def category(self, slug: str) -> str | None:
        return f"{self.root}categories/{slug}.html"

    def feature(self, category_slug: str, anchor: str, page: int = 1) -> str | None:
        return f"{self.root}categories/{category_slug}.{anchor}{f'.{page}' if page > 1 else ''}.html"

    def categories(self, page: int = 1) -> str | None:
        return f"{self.root}categories/page.{page}.html"


@dataclass(frozen=True)
class NoLinks(Links):
    """A report of one file has no other pages. With `has_features`, it has a section for each feature."""

    has_features: bool = False

    def file(self, path: str) -> None:
        return None

    def product(self, slug: str | None, anchor: str = "") -> None:
        return None

    def category(self, slug: str) -> None:
        return None

    def feature(self, category_slug: str, anchor: str, page: int = 1) -> str | None:
        return f"#on-{anchor}" if self.has_features else None
