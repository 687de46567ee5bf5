-- Compresses the rows just stored, and merges the small row groups that earlier calls have left.
RESET max_vacuum_tasks;
CHECKPOINT;
