package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// ErrNoRoom says that a dataset would take its workspace past what it may store.
var ErrNoRoom = errors.New("the workspace is full")

const storedBytes = `(
	(SELECT coalesce(sum(stored_bytes), 0) FROM datasets WHERE workspace = $1) +
	(SELECT coalesce(sum(stored_bytes), 0) FROM jobs WHERE workspace = $1))::bigint`

// StoredBytes sums the workspace's datasets, and its jobs' requests and results.
func (w Workspace) StoredBytes(ctx context.Context) (bytes int64, err error) {
	err = w.store.pool.QueryRow(ctx, `SELECT `+storedBytes, w.name).Scan(&bytes)
	return bytes, err
}

// checkRoom is for the end of a transaction. Its lock lets each such transaction see those before it.
func (w Workspace) checkRoom(ctx context.Context, tx pgx.Tx, limit int64) error {
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(2, hashtext($1))`, w.name); err != nil {
		return err
	}
	var bytes int64
	if err := tx.QueryRow(ctx, `SELECT `+storedBytes, w.name).Scan(&bytes); err != nil || bytes <= limit {
		return err
	}
	return ErrNoRoom
}

// Usage is what a workspace holds.
type Usage struct {
	Bytes    int64
	Datasets int
	Jobs     map[string]int // by state
}

// Usage counts what the workspace holds.
func (w Workspace) Usage(ctx context.Context) (Usage, error) {
	return one[Usage](ctx, w.store.pool, `
		SELECT `+storedBytes+` AS bytes, (SELECT count(*) FROM datasets WHERE workspace = $1) AS datasets,
			(SELECT json_object_agg(state, count) FROM (SELECT state, count(*) FROM jobs WHERE workspace = $1 GROUP BY state) AS counts) AS jobs`,
		w.name)
}
