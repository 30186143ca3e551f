"""A report of one file, on the user's products, a product, a brand or a category."""

from reviewdb.errors import ReviewdbError
from reviewdb.reporting.contents import Contents
from reviewdb.reporting.downloads import data_address, download
from reviewdb.reporting.heat_map import HeatMap
from reviewdb.reporting.links import NoLinks
from reviewdb.reporting.rendering import Renderer
from reviewdb.reporting.sentences import Sentences

# The product number under which a brand's comparisons are listed.
BRAND_NO = 0


def single_page(contents: Contents, renderer: Renderer) -> tuple[str, str]:
    """A name for the file, and its HTML."""
    scope = contents.scope
    renderer.share(sentences=Sentences(contents.steps).run)
    if scope.product_id:
        contents.fetch_texts(contents.product_numbers)
        for values in contents.product_pages(contents.product_numbers):
            return values["product"].slug, renderer.page("product.html", links=NoLinks(), **values)
        raise ReviewdbError("That product has no reviews to report on: choose another --product.")
    if scope.brand:
        contents.fetch_texts([BRAND_NO])
        values, table = contents.brand()
        html = renderer.page("brand.html", links=NoLinks(), csv=data_address(download(table)), **values)
        return f"brand-{scope.brand_slug}", html
    if contents.mine and (scope.category is None or contents.coverage.products == 1):
        contents.fetch_texts(product.product_no for product in contents.mine)
        return "your-products", renderer.page("owner.html", links=NoLinks(), **next(contents.owner_pages()))
    if len(contents.categories) != 1:
        raise ReviewdbError("A single file is about one thing: add --mine, --product, --brand or --category.")
    return _category_page(contents, renderer)


def _category_page(contents: Contents, renderer: Renderer) -> tuple[str, str]:
    contents.fetch_texts()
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
