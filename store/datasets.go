package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// A Dataset describes an upload. Its content is in streams.
type Dataset struct {
	ID             uuid.UUID
	Kind, Name     string
	Bytes          int64
	SHA256         string
	Summary, Notes json.RawMessage
	CreatedAt      time.Time
}

const datasetColumns = `id, kind, name, bytes, sha256, summary, notes, created_at`

// Dataset finds a dataset.
func (w Workspace) Dataset(ctx context.Context, id uuid.UUID) (Dataset, error) {
	return one[Dataset](ctx, w.store.pool, `SELECT `+datasetColumns+` FROM datasets WHERE workspace = $1 AND id = $2`, w.name, id)
}

// A Page selects from a list, newest first. Empty text matches everything.
type Page struct {
	Before              uuid.UUID // uuid.Max for the first page
	Limit               int
	Kind, State, SHA256 string
}

// Datasets visits a page of datasets.
func (w Workspace) Datasets(ctx context.Context, page Page, visit func(Dataset) error) error {
	return each(ctx, w.store.pool, visit, `
		SELECT `+datasetColumns+` FROM datasets
		WHERE workspace = $1 AND id < $2 AND $3 IN ('', kind) AND $4 IN ('', sha256)
		ORDER BY id DESC LIMIT $5`, w.name, page.Before, page.Kind, page.SHA256, page.Limit)
}

// OpenContent opens one of a dataset's streams.
func (w Workspace) OpenContent(ctx context.Context, id uuid.UUID, name string) (*Reader, error) {
	return datasetStreams.open(ctx, w, id, name)
}

// DeleteDataset removes a dataset and its content, unless that is [ErrInUse].
func (w Workspace) DeleteDataset(ctx context.Context, id uuid.UUID) error {
	return pgx.BeginFunc(ctx, w.store.pool, func(tx pgx.Tx) error { return w.deleteUnused(ctx, tx, "datasets", id) })
}

// deleteUnused deletes first and checks after. A job that is being added holds a lock on what it
// uses, so the check then sees it.
func (w Workspace) deleteUnused(ctx context.Context, tx pgx.Tx, table string, id uuid.UUID) error {
	deleted, err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE workspace = $1 AND id = $2`, w.name, id)
	if err != nil {
		return err
	}
	if deleted.RowsAffected() == 0 {
		return ErrNotFound
	}
	var used bool
	err = tx.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM jobs WHERE workspace = $1 AND state IN ('queued', 'running') AND $2 = ANY (uses))`,
		w.name, id).Scan(&used)
	if used {
		return ErrInUse
	}
	return err
}
