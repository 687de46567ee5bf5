"""From what was read to pending windows: repeats, order and revisions."""
