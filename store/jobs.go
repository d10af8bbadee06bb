package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// A Job describes an analysis. Its results are in streams.
type Job struct {
	ID                      uuid.UUID
	Kind, Name, Version     string
	State, Stage            string
	Fraction                float64
	MemoryBytes             int64
	Request, Inputs, Notes  json.RawMessage
	Summary, Error, Timings json.RawMessage // nil until it ends
	Results                 []string
	CreatedAt               time.Time
	StartedAt, FinishedAt   *time.Time
}

const jobColumns = `id, kind, name, version, state, stage, fraction, memory_bytes, request, inputs, notes,
	summary, error, timings, results, created_at, started_at, finished_at`

// A Submission is a job to add.
type Submission struct {
	Job
	Submitted json.RawMessage
	Uses      []uuid.UUID // distinct datasets and jobs
	Retry     JobRetry
	MaxQueued int
}

// A JobRetry is a [Retry] whose request is compared with the one that was submitted first.
type JobRetry struct {
	Key  string
	Same func(kind string, submitted json.RawMessage) bool
}

// AddJob stores a job and its queue entry together. It fails with [ErrNotFound] if something that
// the job uses has been deleted.
func (w Workspace) AddJob(ctx context.Context, s Submission) (job Job, err error) {
	err = pgx.BeginFunc(ctx, w.store.pool, func(tx pgx.Tx) error {
		// One submission at a time in a workspace keeps the limit and the retry exact.
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(1, hashtext($1))`, w.name); err != nil {
			return err
		}
		if job, err = w.retried(ctx, tx, s.Retry); !errors.Is(err, ErrNotFound) {
			return err
		}
		var queued, present int
		err := tx.QueryRow(ctx, `SELECT
			(SELECT count(*) FROM jobs WHERE workspace = $1 AND state = 'queued'),
			(SELECT count(*) FROM (SELECT FROM datasets WHERE workspace = $1 AND id = ANY ($2) FOR KEY SHARE) AS held) +
			(SELECT count(*) FROM (SELECT FROM jobs WHERE workspace = $1 AND id = ANY ($2) FOR KEY SHARE) AS held)`,
			w.name, s.Uses).Scan(&queued, &present)
		switch {
		case err != nil:
			return err
		case present < len(s.Uses):
			return ErrNotFound
		case queued >= s.MaxQueued:
			return ErrQueueFull
		}
		id := newID()
		queueID, err := w.store.enqueue(ctx, tx, id, queued)
		if err != nil {
			return err
		}
		job, err = one[Job](ctx, tx, `
			INSERT INTO jobs (id, workspace, kind, name, version, memory_bytes, submitted, request, inputs, notes, uses,
				queue_id, idempotency_key, stored_bytes)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, nullif($13, ''), $14) RETURNING `+jobColumns,
			id, w.name, s.Kind, s.Name, s.Version, s.MemoryBytes, s.Submitted, s.Request, s.Inputs, s.Notes, s.Uses,
			queueID, s.Retry.Key, len(s.Submitted)+len(s.Request))
		return err
	})
	return job, err
}

// RetriedJob finds the job that an earlier request with the same key made.
func (w Workspace) RetriedJob(ctx context.Context, retry JobRetry) (Job, error) {
	return w.retried(ctx, w.store.pool, retry)
}

func (w Workspace) retried(ctx context.Context, db querier, retry JobRetry) (Job, error) {
	if retry.Key == "" {
		return Job{}, ErrNotFound
	}
	first, err := one[struct {
		Job
		Submitted json.RawMessage
	}](ctx, db, `SELECT `+jobColumns+`, submitted FROM jobs WHERE workspace = $1 AND idempotency_key = $2`, w.name, retry.Key)
	if err == nil && !retry.Same(first.Kind, first.Submitted) {
		err = ErrKeyReused
	}
	return first.Job, err
}

// Job finds a job.
func (w Workspace) Job(ctx context.Context, id uuid.UUID) (Job, error) {
	return one[Job](ctx, w.store.pool, `SELECT `+jobColumns+` FROM jobs WHERE workspace = $1 AND id = $2`, w.name, id)
}

// Jobs visits a page of jobs. The page's hash selects those that had such an input.
func (w Workspace) Jobs(ctx context.Context, page Page, visit func(Job) error) error {
	return each(ctx, w.store.pool, visit, `
		SELECT `+jobColumns+` FROM jobs
		WHERE workspace = $1 AND id < $2 AND $3 IN ('', kind) AND $4 IN ('', state)
			AND ($5 = '' OR EXISTS (SELECT FROM json_array_elements(inputs) AS input WHERE input->>'sha256' = $5))
		ORDER BY id DESC LIMIT $6`, w.name, page.Before, page.Kind, page.State, page.SHA256, page.Limit)
}

// OpenResult opens one of a job's streams.
func (w Workspace) OpenResult(ctx context.Context, id uuid.UUID, name string) (*Reader, error) {
	return jobStreams.open(ctx, w, id, name)
}

// CancelJob ends a job unless it has ended. Its worker finds out when it next reports progress.
func (w Workspace) CancelJob(ctx context.Context, id uuid.UUID) (Job, error) {
	_, err := w.store.pool.Exec(ctx, `
		WITH ended AS (
			UPDATE jobs SET state = 'canceled', stage = 'canceled', finished_at = now()
			WHERE workspace = $1 AND id = $2 AND state IN ('queued', 'running') RETURNING queue_id
		)`+dequeueEnded, w.name, id)
	if err == nil { // apart, so that the work stops however long this takes
		_, err = w.store.pool.Exec(context.WithoutCancel(ctx), dropResults(` WHERE workspace = $1 AND id = $2 AND state = 'canceled'`), w.name, id)
	}
	if err != nil {
		return Job{}, err
	}
	return w.Job(ctx, id)
}

// DeleteJob cancels a job, then removes it and its results, unless that is [ErrInUse].
func (w Workspace) DeleteJob(ctx context.Context, id uuid.UUID) error {
	if _, err := w.CancelJob(ctx, id); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, w.store.pool, func(tx pgx.Tx) error { return w.deleteUnused(ctx, tx, "jobs", id) })
}
