CREATE TABLE run (
    id            uuid PRIMARY KEY,
    started_at    timestamptz NOT NULL,
    refresh_hz    double precision,
    clock_step_ms double precision,
    -- Rises each time a node takes the run over. A write that names an older epoch changes nothing.
    epoch         integer NOT NULL DEFAULT 0,
    finished      boolean NOT NULL DEFAULT false,
    -- Whether the many small chunks of a stream have been rewritten as few large ones.
    packed        boolean NOT NULL DEFAULT false,
    -- The application_name of the node that holds the run in memory; null when none does.
    owner         text,
    token_hash    bytea NOT NULL,
    rules         text NOT NULL,
    label         text,
    tags          jsonb NOT NULL
);

CREATE INDEX run_unpacked ON run (started_at) WHERE NOT packed;

-- Every interval that a client sent, sample or not. A run's chunks follow each other without gap or overlap.
CREATE TABLE run_chunk (
    run_id       uuid NOT NULL REFERENCES run ON DELETE CASCADE,
    first_offset bigint NOT NULL,
    intervals    integer NOT NULL,
    data         bytea NOT NULL,
    PRIMARY KEY (run_id, first_offset)
);
