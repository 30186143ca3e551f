"""Finds which staged rows are reviews that the warehouse has, and stores what is new in them."""

from collections import Counter

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.dates import AGO
from reviewdb.loading.inputs.reading import TableReader
from reviewdb.storage.stages import Steps

# The fields that tell reviews apart, where both files have a column for them.
_COMPARED = ("author", "cons", "date", "pros", "rating", "title")
_LISTING_TABLES = ("internal.postings", "internal.removed_postings", "internal.listing_facts", "staged_rows")


def join_names_to_ids(steps: Steps) -> None:
    """A listing that is known only by a name becomes the one listing that has that name, whichever came first."""
    named = steps.frame("named_listings")
    for table in _LISTING_TABLES * bool(named.height):
        steps.database.execute(
            f"update {table} set listing_id = new_id from named where listing_id = old_id", named=named
        )


def store_facts(steps: Steps, erasing: list[str], *, from_products_file: bool) -> None:
    """Merge what the rows say of their listings. Only an empty value in one of the `erasing` fields erases."""
    steps.run("merged_facts", from_products_file=from_products_file, erasing=erasing)
    steps.database.execute(
        "delete from internal.listing_facts where from_products_file = $is_own"
        " and listing_id in (select listing_id from merged_facts);"
        "insert into internal.listing_facts by name from merged_facts",
        is_own=from_products_file,
    )
    # It outlasts the stage, so that a domain can apply to just the categories that were loaded.
    steps.database.execute("insert into loaded_listings select distinct listing_id from staged_rows")


def store_reviews(steps: Steps, reader: TableReader, *, restore: bool) -> Counter[str]:
    """Returns how many reviews were `loaded`, and how many of those `edited`."""
    database, file, columns = steps.database, reader.table.name, reader.columns
    steps.run("known_postings", file_hash=reader.file_hash)
    knows_some = database.select("select 1 from known_postings limit 1").height
    for listing, before, now in steps.frame("clashing_listings").iter_rows() if knows_some else ():
        raise ReviewdbError(
            f"{file}: the product {listing} is {now!r} here, but {before!r} in the warehouse. "
            "If this is another shop's file, name the shop with --source NAME. "
            "If the product was renamed, give its name in a --products file."
        )
    has_ids = "review_id" in columns and _ids_are_ids(steps, file, columns["review_id"], reader.notes)
    dates = reader.readings.filter(field="date")["value"]
    is_approximate = bool(dates.str.contains(AGO).any())
    fields = [name for name in _COMPARED if name in columns and not (name == "date" and is_approximate)]
    arguments = {"file": file, "file_hash": reader.file_hash, "mended": reader.mended, "readings": reader.readings}
    steps.run("incoming", "matches", has_ids=has_ids, fields=" ".join(fields), **arguments)
    # Each round pairs reviews one to one, and those that lost a partner try again.
    while knows_some and (found := steps.frame("content_matches", **arguments)).height:
        database.execute("insert into matches by name from found", found=found)
    steps.run("returning_rows")
    if restore:
        database.execute(
            "delete from internal.removed_postings where -1 - rowid in (select posting_no from returning_rows);"
            "delete from matches where posting_no < 0; delete from returning_rows"
        )
    if reader.readings["problem"].count():
        steps.run("emptied_fields", **arguments)
    steps.run("rejects", "changes", "refiled_postings", "changed_postings", **arguments)
    database.execute(
        "delete from internal.postings where rowid in (select posting_no from changes union from refiled_postings)"
    )
    steps.run("texts", "postings", **arguments)
    store_facts(steps, [name for name in reader.mended if name not in columns], from_products_file=False)
    return Counter(steps.frame("change_counts").row(0, named=True))


def drop_unused(steps: Steps) -> None:
    """Texts and listings go with their last review. Labels are keyed by text_no, so no number is given out twice."""
    steps.run("retired_texts")
    steps.keep("texts", "text_no", matching="internal.postings")
    steps.database.execute(
        "delete from internal.listing_facts"
        " where not from_products_file and listing_id not in (select listing_id from internal.postings)"
    )


def _ids_are_ids(steps: Steps, file: str, column: str, notes: list[str]) -> bool:
    """Ids that stand for other reviews than they did before, or further up the file, are no ids to go by."""
    seen = steps.frame("id_evidence").row(0, named=True)
    # A few edits can look like a few clashes, so it takes more to doubt numbers that do not start at 1.
    is_renumbered = seen["clashes"] > seen["agreements"] and seen["clashes"] >= (2 if seen["counts_from_one"] else 3)
    if is_renumbered or (seen["are_numbers"] and seen["repeats"] >= 2 and 10 * seen["repeats"] > seen["ids"]):
        notes.append(f"the ids in {column!r} stand for other reviews too, so these are told apart by their contents")
        return False
    if seen["repeats"] >= 5 and 4 * seen["repeats"] > seen["ids"]:
        raise ReviewdbError(
            f"{file}: different reviews of a product share the ids in {column!r}. "
            "Name the right column with --map review_id=COLUMN, or none with --map review_id=."
        )
    return True
