"""The report's SQL. It writes no stored table, and runs on a read-only warehouse."""

from reviewdb.storage.stages import Stage

# Temporary tables, in the order that they are made: first what is covered, then the sentences, trends and segments,
# and last the sentences' text.
SUBJECTS = (
    *("report_refresh", "report_reviews", "report_products", "report_categories", "report_features", "report_cells"),
    *("report_themes", "report_product_themes", "report_alerts", "report_comparisons"),
)
FINDINGS = (
    *("report_evidence", "report_sentences", "report_lists", "report_files", "report_shortlist"),
    *("report_periods", "report_points", "report_trends", "report_segments"),
)
QUOTES = ("report_excerpts", "report_quotes")
_QUERIES = (
    *("names", "coverage", "feature_table", "leaders", "moves", "pairs", "category_cells"),
    *("chosen_cells", "chosen_themes", "theme_products", "sentence_files", "sentence_rows", "page_digests"),
    *("topic_lists", "topic_tallies", "topic_quotes", "topic_trends", "topic_points", "topic_segments"),
    *("owner_gaps", "owner_segments", "owner_changes", "brand_features", "brand_products", "brand_quotes"),
    *("sheet_rankings", "sheet_themes", "sheet_alerts", "sheet_quotes"),
)

STAGE = Stage(
    name="report",
    version=1,
    reads=(
        *("products", "listings", "misfits", "rejects", "refreshes", "category_domains", "features", "feature_stats"),
        *("opinions", "comparisons", "brand_comparisons", "votes", "nodes", "edges", "rankings", "paper_rankings"),
        *("ranking_history", "feature_ratings", "themes", "theme_mentions", "product_themes", "alerts"),
        *("internal.counted_reviews", "internal.labelled_texts", "internal.sentences", "internal.texts"),
        *("internal.mine", "internal.star_moments"),
    ),
    writes=(),
    steps=(*SUBJECTS, *FINDINGS, *QUOTES, *_QUERIES),
    frames=("chosen", "listed"),
)
