-- +goose Up

-- A matrix's values are stored while its file is still coming, before the dataset's row can be.
ALTER TABLE dataset_chunks ALTER CONSTRAINT dataset_chunks_owner_fkey DEFERRABLE INITIALLY DEFERRED;

-- A running job stores its large results as it goes. They stay only if that same attempt succeeds.
-- +goose StatementBegin
CREATE FUNCTION drop_unfinished_results() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM job_chunks WHERE owner = OLD.id;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER drop_unfinished_results AFTER UPDATE OF state ON jobs FOR EACH ROW
    WHEN (OLD.state = 'running' AND NEW.state <> 'succeeded') EXECUTE FUNCTION drop_unfinished_results();
