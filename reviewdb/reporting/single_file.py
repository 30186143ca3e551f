"""A report of one file, on a product, a brand or a category."""

import json

from reviewdb.errors import ReviewdbError
from reviewdb.reporting.contents import Contents
from reviewdb.reporting.downloads import data_address, download
from reviewdb.reporting.heat_map import HeatMap
from reviewdb.reporting.links import NoLinks
from reviewdb.reporting.rendering import Renderer


def single_page(contents: Contents, renderer: Renderer) -> tuple[str, str]:
    """A name for the file, and its HTML."""
    scope = contents.scope
    if scope.product_id or (not scope.brand and contents.coverage.products == 1):
        return _product_page(contents, renderer)
    if scope.brand:
        values, table = contents.brand()
        html = renderer.page("brand.html", links=NoLinks(), csv=data_address(download(table)), **values)
        return f"brand-{contents.brand_slug()}", html
    if len(contents.categories) != 1:
        raise ReviewdbError("A single file is about one thing: add --product, --brand or --category.")
    return _category_page(contents, renderer)


def _product_page(contents: Contents, renderer: Renderer) -> tuple[str, str]:
    for values in contents.products():
        values["sentences"] = json.loads(values["sentences"])
        return values["product"].slug, renderer.page("product.html", links=NoLinks(), **values)
    raise ReviewdbError("That product has no reviews to report on: choose another --product.")


def _category_page(contents: Contents, renderer: Renderer) -> tuple[str, str]:
    category = contents.categories[0]
    features = contents.features[category.category]
    heat_map = HeatMap(contents.cells(category), features)
    products = next(iter(heat_map.parts()), [])
    html = renderer.page(
        "category.html",
        links=NoLinks(has_features=True),
        category=category,
        drawn=heat_map.drawn()[:50],
        products=products,
        part_files=[],
        total=len(heat_map.products),
        csv=data_address(download(heat_map.table().head(len(products)))),
    )
    return category.slug, html
