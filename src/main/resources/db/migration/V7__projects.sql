CREATE TABLE project (
    id             text PRIMARY KEY,
    name           text NOT NULL,
    -- Days after which its runs are deleted. 0 keeps them for ever.
    retention_days integer NOT NULL DEFAULT 0
);

INSERT INTO project (id, name) VALUES ('default', 'Default');

CREATE TABLE project_member (
    project text NOT NULL REFERENCES project,
    -- As the sign-in provider names them: a verified e-mail address in lower case, or else sub:SUBJECT.
    person  text NOT NULL,
    role    text NOT NULL,
    PRIMARY KEY (person, project)
);

-- A revoked key keeps its row, so that every node can end its streams.
CREATE TABLE project_key (
    id          uuid PRIMARY KEY,
    project     text NOT NULL REFERENCES project,
    secret_hash bytea NOT NULL UNIQUE,
    role        text NOT NULL,
    name        text NOT NULL,
    origins     text[] NOT NULL,
    created_at  timestamptz NOT NULL DEFAULT now(),
    revoked_at  timestamptz
);

CREATE TABLE browser_session (
    secret_hash bytea PRIMARY KEY,
    -- Null for the operator.
    person      text,
    -- The project that the browser has chosen to work in.
    project     text REFERENCES project,
    expires_at  timestamptz NOT NULL
);

-- Without a project, a thing is a visitor's. A share_id stands for the id in a link that can be withdrawn.
ALTER TABLE run
    ADD project    text REFERENCES project,
    ADD share_id   uuid,
    -- The key that started the stream.
    ADD key_id     uuid,
    -- Streamed with a key that is public in an app, so anyone could have made it up.
    ADD unverified boolean NOT NULL DEFAULT false;

ALTER TABLE study
    ADD project             text REFERENCES project,
    ADD share_id            uuid,
    -- The logs of its plan that are other people's. Unlike those in study_log, it does not keep them.
    ADD refers_to           uuid[] NOT NULL DEFAULT '{}',
    ADD originals_published boolean NOT NULL DEFAULT false;

ALTER TABLE log
    ADD project      text REFERENCES project,
    -- Whether a study has named it. From then on its id is known to readers, and so proves nothing.
    ADD named        boolean NOT NULL DEFAULT true,
    -- The run that it is a copy of. Deleting that run erases it.
    ADD copy_of      uuid,
    -- Whether the copy was made for someone who could only read the run. Then the run's expiry erases it too.
    ADD readers_copy boolean NOT NULL DEFAULT false;

ALTER TABLE log ALTER named SET DEFAULT false;

CREATE INDEX run_by_project ON run (project, started_at, id) WHERE project IS NOT NULL;
CREATE UNIQUE INDEX run_by_share ON run (share_id) WHERE share_id IS NOT NULL;
CREATE UNIQUE INDEX study_by_share ON study (share_id) WHERE share_id IS NOT NULL;
CREATE INDEX log_by_copy_of ON log (copy_of) WHERE copy_of IS NOT NULL;

