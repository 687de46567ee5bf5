-- Later checkpoints, and the one on closing, leave small row groups as they are.
SET max_vacuum_tasks = 0;
