-- +goose Up

-- A matrix's values are stored while its file is still coming, before the dataset's row can be.
ALTER TABLE dataset_chunks ALTER CONSTRAINT dataset_chunks_owner_fkey DEFERRABLE INITIALLY DEFERRED;
