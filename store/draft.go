package store

import (
	"bytes"
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// A Draft is a dataset on its way in. It is one transaction, and holds a connection until it is committed or dropped.
type Draft struct {
	workspace Workspace
	tx        pgx.Tx
	id        uuid.UUID
	bytes     int64
}

// NewDraft starts a dataset. Drop it when done.
func (w Workspace) NewDraft(ctx context.Context) (*Draft, error) {
	tx, err := w.store.pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return &Draft{workspace: w, tx: tx, id: newID()}, nil
}

// Drop undoes a draft that was not committed.
func (d *Draft) Drop(ctx context.Context) { _ = d.tx.Rollback(ctx) } // if that fails, its connection is closed

// Add stores some of the content.
func (d *Draft) Add(ctx context.Context, content ...Stream) error {
	bytes, err := datasetStreams.write(ctx, d.tx, d.id, content)
	d.bytes += bytes
	return err
}

// A Retry lets a client repeat a request safely: a second one with the same key gets the first one's record.
type Retry struct {
	Key         string // "" if the client sent none
	Fingerprint []byte // of the request, which must be the same
}

// Commit stores the record with the rest of its content, and gives it an id and a time. It may fail with [ErrNoRoom].
func (d *Draft) Commit(ctx context.Context, record Dataset, retry Retry, rest []Stream, maxStored int64) (Dataset, error) {
	added, err := one[Dataset](ctx, d.tx, `
		INSERT INTO datasets (id, workspace, kind, name, bytes, sha256, summary, notes, idempotency_key, fingerprint)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, nullif($9, ''), $10)
		ON CONFLICT (workspace, idempotency_key) DO NOTHING RETURNING `+datasetColumns,
		d.id, d.workspace.name, record.Kind, record.Name, record.Bytes, record.SHA256, record.Summary, record.Notes, retry.Key, retry.Fingerprint)
	if errors.Is(err, ErrNotFound) {
		return d.retried(ctx, retry)
	}
	if err != nil {
		return added, err
	}
	if err := d.Add(ctx, rest...); err != nil {
		return added, err
	}
	if _, err := d.tx.Exec(ctx, `UPDATE datasets SET stored_bytes = $2 WHERE id = $1`, d.id, d.bytes); err != nil {
		return added, err
	}
	if err := d.workspace.checkRoom(ctx, d.tx, maxStored); err != nil {
		return added, err
	}
	return added, d.tx.Commit(ctx)
}

// retried finds the dataset that an earlier request with the same key made.
func (d *Draft) retried(ctx context.Context, retry Retry) (Dataset, error) {
	first, err := one[struct {
		Dataset
		Fingerprint []byte
	}](ctx, d.tx, `SELECT `+datasetColumns+`, fingerprint FROM datasets WHERE workspace = $1 AND idempotency_key = $2`, d.workspace.name, retry.Key)
	if err == nil && !bytes.Equal(first.Fingerprint, retry.Fingerprint) {
		err = ErrKeyReused
	}
	return first.Dataset, err
}
