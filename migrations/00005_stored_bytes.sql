-- +goose Up

-- What each dataset and job counts towards its workspace's limit.
ALTER TABLE datasets ADD stored_bytes bigint NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD stored_bytes bigint NOT NULL DEFAULT 0;

UPDATE datasets SET stored_bytes = (SELECT coalesce(sum(length(data)), 0) FROM dataset_chunks WHERE owner = id);
UPDATE jobs SET stored_bytes = octet_length(submitted::text) + octet_length(request::text)
    + (SELECT coalesce(sum(length(data)), 0) FROM job_chunks WHERE owner = id);
