-- +goose Up

-- Each chunk says which stored form it belongs to, so that step 4 can stop and go on. There is no
-- default, so that an older nacre that is still running cannot add a stream in an older form.
ALTER TABLE dataset_chunks ADD version smallint NOT NULL DEFAULT 1;
ALTER TABLE dataset_chunks ALTER version DROP DEFAULT;
ALTER TABLE job_chunks ADD version smallint NOT NULL DEFAULT 1;
ALTER TABLE job_chunks ALTER version DROP DEFAULT;

-- A retry is compared with the submitted request itself, which stays right when requests gain fields.
ALTER TABLE jobs DROP fingerprint;
