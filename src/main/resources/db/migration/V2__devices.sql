-- Measurements, the type and the day: nothing that could tell whose device it was. Scores are derived.
CREATE TABLE device (
    -- Rows are committed in the order of their ids, so a node can follow the table by the last id that it saw.
    id                 bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    cpu_ops_per_second double precision NOT NULL,
    average_fps        double precision NOT NULL,
    low1_fps           double precision NOT NULL,
    refresh_hz         double precision NOT NULL,
    worker_gap         double precision NOT NULL,
    worst_ms           double precision NOT NULL,
    hitches            integer NOT NULL,
    workers            integer NOT NULL,
    workload           integer NOT NULL,
    day                date NOT NULL,
    throttling         boolean NOT NULL,
    type               text NOT NULL,
    -- Of the random text that a test makes for itself. It only lets a retry count once.
    submission_hash    bytea NOT NULL UNIQUE
);

-- One row. It rises when devices are removed, which tells each node to read the population anew.
CREATE TABLE population_revision (revision bigint NOT NULL);
INSERT INTO population_revision VALUES (0);
