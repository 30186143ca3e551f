"""A reader of the report's pages, and a check of a whole report."""

import csv
import io
import json
import os
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser


def words(node):
    return " ".join(node.text().split())


class Page:
    def __init__(self, path):
        self.path = path
        self.tree = LexborHTMLParser(path.read_text(encoding="utf-8"))
        self.ids = [node.id for node in self.tree.css("[id]")]
        self.addresses = {node.attrs[name] for name in ("href", "src") for node in self.tree.css(f"[{name}]")}
        self.tree.strip_tags(["script", "style"])
        self.text = words(self.tree.body)

    def texts(self, selector):
        return [words(node) for node in self.tree.css(selector)]

    def rows(self, selector):
        """The text of each cell of each of these rows."""
        return [[words(cell) for cell in row.iter()] for row in self.tree.css(selector)]

    def sentences(self, button):
        """What a "Show all" button lists, read from the report's files as the page's script would."""
        size, first = int(self.tree.root.attrs["data-sentences-in-file"]), int(button.attrs["data-first"])
        places = range(first, first + int(button.attrs["data-count"]))
        held = {
            part: (self.path.parent / f"{button.attrs['data-file']}.{part}.js").read_text(encoding="utf-8")
            for part in {place // size for place in places}
        }
        held = {part: json.loads(text.removeprefix("reviewdb.receive(")[:-3]) for part, text in held.items()}
        return [held[place // size][place % size][0] for place in places]


def checked_pages(root):
    """Every page under `root`, after checking its size, its ids and that each link leads somewhere inside."""
    files = {str(path): path for path in ([root] if root.is_file() else root.rglob("*.*"))}
    pages = {name: Page(path) for name, path in files.items() if path.suffix == ".html"}
    assert max(path.stat().st_size for path in files.values()) <= 1_000_000
    for name, page in pages.items():
        assert len(page.ids) == len(set(page.ids)), name
        assert not {"None", "nan", "inf"} & set(page.text.split()), name
        lists = {f"{node.attrs['data-file']}.0.js" for node in page.tree.css("[data-file]")}
        for parts in map(urlsplit, page.addresses | lists):
            if parts.scheme != "data":
                target = os.path.normpath(f"{page.path.parent}/{parts.path}") if parts.path else name
                assert not parts.scheme and not parts.netloc and target in files, (name, parts)
                assert not parts.fragment or "=" in parts.fragment or parts.fragment in pages[target].ids, (name, parts)
    return {page.path: page for page in pages.values()}


def only(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def category_page(root, name="*"):
    return only(root, f"categories/{name}-{'[0-9a-f]' * 10}.html")


def product_page(root, name):
    return only(root, f"products/{name}-{'[0-9a-f]' * 10}.html")


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def holders(root, text):
    """The files of a report that hold this text."""
    return [path for path in root.rglob("*.*") if text in path.read_text(encoding="utf-8")]
