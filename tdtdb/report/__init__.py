"""The report: one page that opens from disk, and asks nothing of the network."""
