CREATE INDEX run_by_start ON run (started_at, id);
