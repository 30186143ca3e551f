"""What the report's tests share: a reader of pages, and a warehouse full of awkward text."""

from html.parser import HTMLParser
from urllib.parse import urlsplit

import polars as pl

import reviewdb

MARKUP = '<img src=x onerror="window.hacked=1">'
AWKWARD_NAMES = {
    "../../escape": f"Slash/Back\\slash {MARKUP}",
    "Same": "</script><script>window.hacked=1</script>",
    "same": "</script><script>window.hacked=1</script>",
    "con": '=HYPERLINK("x")',
    "カメラ": "カメラ 😀 {{ 7 * 7 }}",
    "مصور": "كاميرا 'quoted' & <!--",
    "long": "Wide" * 500,
}
AWKWARD_CATEGORY = "a/b </title><b>"
AWKWARD_BRAND = "@Br<u>and"


class Page(HTMLParser):
    """A page's ids, addresses, tags, visible text and quotes."""

    def __init__(self, path):
        super().__init__()
        self.ids, self.addresses, self.tags, self.quotes, self.marks = [], [], set(), [], []
        self._words, self._open = [], set()
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self._open.add(tag)
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.addresses += [attributes[name] for name in ("href", "src", "data-file") if name in attributes]
        for name, found in (("q", self.quotes), ("mark", self.marks)):
            if tag == name and "template" not in self._open:
                found.append("")

    def handle_endtag(self, tag):
        self._open.discard(tag)

    def handle_data(self, data):
        if not self._open & {"script", "style", "template"}:
            self._words.append(data)
            for name, found in (("q", self.quotes), ("mark", self.marks)):
                if name in self._open:
                    found[-1] += data


def checked_pages(root):
    """Every page under `root`, after checking its size, its ids and that each link leads somewhere inside."""
    paths = [root] if root.is_file() else root.rglob("*.html")
    pages = {path.resolve(): Page(path) for path in paths}
    for path, page in pages.items():
        assert path.stat().st_size <= 1_000_000, path
        assert len(page.ids) == len(set(page.ids)), path
        for address in set(page.addresses):
            parts = urlsplit(address)
            if parts.scheme == "data":
                continue
            assert not parts.scheme and not parts.netloc, (path, address)
            target = (path.parent / parts.path).resolve() if parts.path else path
            assert target in pages or (target.is_file() and root.resolve() in target.parents), (path, address)
            if parts.fragment and "=" not in parts.fragment:
                assert parts.fragment in pages[target].ids, (path, address)
    return pages


def built(folder, reviews, products=None, domain="cameras", **options):
    """A warehouse labelled by the rules, whose labels a test can foresee."""
    warehouse = reviewdb.open(folder / "reviews.duckdb")
    products = None if products is None else pl.DataFrame(products)
    warehouse.build(pl.DataFrame(reviews), products, domain, labeller="rules", **options)
    return warehouse


def awkward_warehouse(folder):
    texts = [
        "😀😀 The battery is great </q></script > 1 < 2 & 3.",
        "The lens is awful.",
        "Superb flash " + "very " * 900,
    ]
    texts += [f"On day {day} the battery was excellent." for day in range(5)]
    reviews = [
        {"product_id": product_id, "text": f"{text} Order {number}.", "source": MARKUP}
        for number, product_id in enumerate(AWKWARD_NAMES)
        for text in texts
    ]
    products = [
        {"product_id": product_id, "category": AWKWARD_CATEGORY, "brand": AWKWARD_BRAND if number < 3 else "Other"}
        for number, product_id in enumerate(AWKWARD_NAMES)
    ]
    warehouse = built(folder, reviews, products)
    # Set directly, because loading would tidy most of these names and sentences before the report saw them.
    with warehouse._file.editing() as database:
        for product_id, name in AWKWARD_NAMES.items():
            database.connection.execute("update products set name = ? where product_id = ?", [name, product_id])
        database.connection.execute("update features set label = ? where feature = 'lens'", [MARKUP])
        database.connection.execute(
            "update internal.sentences set text = text || ? where text like '%great%'", [MARKUP]
        )
    return warehouse
