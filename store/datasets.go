package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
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

// A Retry lets a client repeat a request safely: a second one with the same key gets the first one's record.
type Retry struct {
	Key         string // "" if the client sent none
	Fingerprint []byte // of the request, which must be the same
}

// AddDataset stores d and its content together, and gives it an id and a time. It may fail with [ErrNoRoom].
func (w Workspace) AddDataset(ctx context.Context, d Dataset, retry Retry, content []Stream, maxStored int64) (added Dataset, err error) {
	err = pgx.BeginFunc(ctx, w.store.pool, func(tx pgx.Tx) error {
		added, err = one[Dataset](ctx, tx, `
			INSERT INTO datasets (id, workspace, kind, name, bytes, sha256, summary, notes, idempotency_key, fingerprint)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, nullif($9, ''), $10)
			ON CONFLICT (workspace, idempotency_key) DO NOTHING RETURNING `+datasetColumns,
			newID(), w.name, d.Kind, d.Name, d.Bytes, d.SHA256, d.Summary, d.Notes, retry.Key, retry.Fingerprint)
		if err != nil {
			return err
		}
		bytes, err := datasetStreams.write(ctx, tx, added.ID, content)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `UPDATE datasets SET stored_bytes = $2 WHERE id = $1`, added.ID, bytes); err != nil {
			return err
		}
		return w.checkRoom(ctx, tx, maxStored)
	})
	if !errors.Is(err, ErrNotFound) {
		return added, err
	}
	first, err := one[struct {
		Dataset
		Fingerprint []byte
	}](ctx, w.store.pool, `SELECT `+datasetColumns+`, fingerprint FROM datasets WHERE workspace = $1 AND idempotency_key = $2`, w.name, retry.Key)
	if err == nil && !bytes.Equal(first.Fingerprint, retry.Fingerprint) {
		err = ErrKeyReused
	}
	return first.Dataset, err
}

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
