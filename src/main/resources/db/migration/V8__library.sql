ALTER TABLE run
    -- When a log was recorded, if that is known. Retention goes by started_at, so an old log is not deleted on arrival.
    ADD captured_at     timestamptz,
    -- Of the frames of a log in a library, so that it is not added twice.
    ADD fingerprint     text COLLATE "C",
    -- The version that last summarised it; 0 if none has. Null while an upload is still writing its frames.
    ADD summary_version integer DEFAULT 0;

-- All of this can be derived again from the frames.
CREATE TABLE run_summary (
    run_id   uuid NOT NULL REFERENCES run ON DELETE CASCADE,
    -- Which part of the run: empty for all of it after the usual warm-up.
    cut      text NOT NULL,
    version  integer NOT NULL,
    -- The run's. It rises when a stream is resumed, which outdates the summary.
    epoch    integer NOT NULL,
    made_at  timestamptz NOT NULL DEFAULT now(),
    summary  text NOT NULL,
    PRIMARY KEY (run_id, cut)
);

CREATE TABLE view (
    id         uuid PRIMARY KEY,
    project    text NOT NULL REFERENCES project,
    share_id   uuid UNIQUE,
    -- Always empty: a view answers to roles alone.
    token_hash bytea NOT NULL DEFAULT '',
    revision   integer NOT NULL DEFAULT 1,
    changed_at timestamptz NOT NULL DEFAULT now(),
    question   text NOT NULL,
    -- A published view's runs, with their labels and summaries as they were. It holds no frames.
    frozen     text
);

-- The words of a run's name and labels. PostgreSQL's own parser would take a path or a version for one word,
-- and in the C locale it lowers only ASCII.
CREATE FUNCTION run_words(label text, tags jsonb) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 1000 AS $$
    SELECT ARRAY(SELECT (regexp_matches(
        translate(lower((coalesce(label, '') || ' ' || jsonb_path_query_array(tags, '$.*')::text) COLLATE "C"),
            'ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝŁŚŠŽŻČАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЭЮЯ',
            'àáâãäåæçèéêëìíîïñòóôõöøùúûüýłśšžżčабвгдеёжзийклмнопрстуфхцчшщэюя'),
        '[^\x01-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]{1,100}', 'g'))[1])
$$;

CREATE INDEX run_to_summarise ON run (summary_version, started_at DESC) WHERE packed;
CREATE UNIQUE INDEX run_by_fingerprint ON run (project, fingerprint) WHERE fingerprint IS NOT NULL;
CREATE INDEX run_by_capture ON run (project, coalesce(captured_at, started_at), id) WHERE project IS NOT NULL;
CREATE INDEX run_by_labels ON run USING gin (tags jsonb_path_ops) WHERE project IS NOT NULL;
CREATE INDEX run_by_words ON run USING gin (array_to_tsvector(run_words(label, tags))) WHERE project IS NOT NULL;
CREATE INDEX view_by_project ON view (project, changed_at);
CREATE INDEX study_by_project ON study (project, changed_at) WHERE project IS NOT NULL;
