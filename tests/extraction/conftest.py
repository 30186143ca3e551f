import pytest

from tests.support.labels import LabelledReviews
from tests.support.warehouse import open_warehouse


@pytest.fixture(scope="session")
def shared_reviews(tmp_path_factory):
    with open_warehouse(tmp_path_factory.mktemp("labelled") / "w.duckdb") as warehouse:
        yield LabelledReviews(warehouse)


@pytest.fixture
def reviews(shared_reviews):
    """An empty warehouse whose labels the test writes itself."""
    shared_reviews.clear()
    return shared_reviews
