-- +goose Up

CREATE TABLE api_keys (
    id         uuid PRIMARY KEY,
    workspace  text NOT NULL,
    name       text NOT NULL,
    hash       bytea NOT NULL UNIQUE, -- SHA-256; the key itself is never stored
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);

-- Documents are json, not jsonb, so that they come back byte for byte.
CREATE TABLE datasets (
    id              uuid PRIMARY KEY,
    workspace       text NOT NULL,
    kind            text NOT NULL,
    name            text NOT NULL,
    bytes           bigint NOT NULL,
    sha256          text NOT NULL,
    summary         json NOT NULL,
    notes           json NOT NULL,
    idempotency_key text,
    fingerprint     bytea NOT NULL, -- of the request that a retry must repeat
    created_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (workspace, idempotency_key)
);
CREATE INDEX ON datasets (workspace, id);

CREATE TABLE jobs (
    id              uuid PRIMARY KEY,
    workspace       text NOT NULL,
    kind            text NOT NULL,
    name            text NOT NULL,
    state           text NOT NULL DEFAULT 'queued'
                    CHECK (state IN ('queued', 'running', 'succeeded', 'failed', 'canceled')),
    stage           text NOT NULL DEFAULT 'queued',
    fraction        double precision NOT NULL DEFAULT 0,
    submitted       json NOT NULL,   -- the request, before the defaults that depend on the data
    request         json NOT NULL,   -- and after
    inputs          json NOT NULL,
    uses            uuid[] NOT NULL, -- datasets and jobs that must stay until this job ends
    memory_bytes    bigint NOT NULL,
    version         text NOT NULL,
    notes           json NOT NULL,
    summary         json,
    error           json,
    timings         json,
    results         text[] NOT NULL DEFAULT '{}',
    queue_id        bigint NOT NULL,
    attempt         integer NOT NULL DEFAULT 0, -- only the latest attempt may write
    interruptions   integer NOT NULL DEFAULT 0,
    idempotency_key text,
    fingerprint     bytea NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now(),
    started_at      timestamptz,
    finished_at     timestamptz,
    UNIQUE (workspace, idempotency_key)
);
CREATE INDEX ON jobs (workspace, id);
CREATE INDEX jobs_unfinished ON jobs (workspace, id) WHERE state IN ('queued', 'running');

-- A dataset's content and a job's results are named streams of bytes, cut into chunks.
CREATE TABLE dataset_chunks (
    owner  uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name   text NOT NULL,
    number integer NOT NULL,
    data   bytea NOT NULL,
    PRIMARY KEY (owner, name, number)
);
CREATE TABLE job_chunks (
    owner  uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name   text NOT NULL,
    number integer NOT NULL,
    data   bytea NOT NULL,
    PRIMARY KEY (owner, name, number)
);
-- Numbers hardly compress, and trying is slow.
ALTER TABLE dataset_chunks ALTER data SET STORAGE EXTERNAL;
ALTER TABLE job_chunks ALTER data SET STORAGE EXTERNAL;

-- +goose StatementBegin
CREATE FUNCTION announce_job() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('nacre_jobs', OLD.id::text);
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER announce AFTER UPDATE OR DELETE ON jobs FOR EACH ROW EXECUTE FUNCTION announce_job();
