-- What a client says of single moments of a run: a mark that begins a section, or the script behind a long frame.
CREATE TABLE run_note (
    run_id      uuid NOT NULL REFERENCES run ON DELETE CASCADE,
    at_offset   bigint NOT NULL,
    -- Orders the notes of one offset as they arrived.
    arrival     bigint GENERATED ALWAYS AS IDENTITY,
    -- Null for a mark.
    duration_ms double precision,
    text        text NOT NULL,
    UNIQUE NULLS NOT DISTINCT (run_id, at_offset, duration_ms, text)
);
