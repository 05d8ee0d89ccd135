-- An uploaded file, byte for byte, so that it can be read again under other options or by a later release.
CREATE TABLE log (
    id    uuid PRIMARY KEY,
    -- About how many rows it has, which says what reading it will cost.
    rows  bigint NOT NULL,
    parts integer NOT NULL,
    name  text NOT NULL
);

CREATE TABLE log_part (
    log_id   uuid NOT NULL REFERENCES log ON DELETE CASCADE,
    part     integer NOT NULL,
    deflated bytea NOT NULL,
    PRIMARY KEY (log_id, part)
);

ALTER TABLE log_part ALTER deflated SET STORAGE EXTERNAL;

CREATE TABLE study (
    id         uuid PRIMARY KEY,
    changed_at timestamptz NOT NULL DEFAULT now(),
    token_hash bytea NOT NULL,
    -- Not jsonb, which would reorder the user's conditions.
    plan       text NOT NULL
);

CREATE TABLE run_log (
    run_id uuid PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    log_id uuid NOT NULL REFERENCES log
);

CREATE TABLE study_log (
    study_id uuid NOT NULL REFERENCES study ON DELETE CASCADE,
    log_id   uuid NOT NULL REFERENCES log,
    PRIMARY KEY (study_id, log_id)
);

CREATE INDEX run_log_by_log ON run_log (log_id);
CREATE INDEX study_log_by_log ON study_log (log_id);

-- Logs that may have lost their last user. Each loss adds a row, so two at once cannot hide each other from the sweep.
CREATE TABLE log_to_check (
    log_id uuid NOT NULL,
    due_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX log_to_check_by_time ON log_to_check (due_at);

CREATE FUNCTION check_log_later() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO log_to_check (log_id) VALUES (OLD.log_id);
    RETURN NULL;
END
$$;

CREATE TRIGGER released AFTER DELETE ON run_log FOR EACH ROW EXECUTE FUNCTION check_log_later();
CREATE TRIGGER released AFTER DELETE ON study_log FOR EACH ROW EXECUTE FUNCTION check_log_later();
