"""Results as text, feeds, pages, plots and Parquet."""
