"""How much is read at a time, and the most that is read at all."""

MEGABYTE = 2**20

BATCH_ROWS = 25_000
BATCH_CHARACTERS = 32 * MEGABYTE

REVIEW_CHARACTERS = 100_000
ROW_CHARACTERS = 16 * MEGABYTE
COLUMNS = 2_000
JSON_DEPTH = 32
JSON_DOCUMENT_CHARACTERS = 128 * MEGABYTE
WORKBOOK_BYTES = 1024 * MEGABYTE
SHEET_CELLS = 30_000_000
# Reviews compress about fourfold, and far more where each row repeats its product's details.
EXPANSION = 300


def most_unpacked(packed_bytes: int) -> int:
    return EXPANSION * packed_bytes + 16 * MEGABYTE
