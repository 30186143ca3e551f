"""Turn customer reviews into a DuckDB warehouse that ranks products by feature."""
