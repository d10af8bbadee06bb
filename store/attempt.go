package store

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// ErrSuperseded says that an attempt's job was canceled, or given to another worker.
var ErrSuperseded = errors.New("the job is no longer this worker's")

// An Attempt is one worker's turn at a job. Only a job's latest attempt can change it.
type Attempt struct {
	JobID       uuid.UUID
	Kind        string
	Submitted   json.RawMessage
	MemoryBytes int64
	Workspace   Workspace

	owner  string
	number int   // 0 until it starts
	saved  int64 // bytes
}

func (s *Store) newAttempt(ctx context.Context, id uuid.UUID, owner string) (*Attempt, error) {
	a := &Attempt{JobID: id, Workspace: Workspace{store: s}, owner: owner}
	err := s.pool.QueryRow(ctx, `
		SELECT workspace, kind, submitted, memory_bytes FROM jobs WHERE id = $1 AND state IN ('queued', 'running')`,
		id).Scan(&a.Workspace.name, &a.Kind, &a.Submitted, &a.MemoryBytes)
	return a, superseded(err)
}

func superseded(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrSuperseded
	}
	return err
}

// Check fails with [ErrSuperseded] if the job has ended, or was deleted, before its start.
func (a *Attempt) Check(ctx context.Context) error {
	return matchedOne(a.Workspace.store.pool.Exec(ctx, `SELECT FROM jobs WHERE id = $1 AND state IN ('queued', 'running')`, a.JobID))
}

// Start marks the job as running, drops what earlier attempts saved, and says how often it was cut short before.
func (a *Attempt) Start(ctx context.Context) (interruptions int, err error) {
	pool := a.Workspace.store.pool
	err = pool.QueryRow(ctx, `
		UPDATE jobs SET state = 'running', stage = 'starting', fraction = 0, started_at = now(), attempt = attempt + 1,
			interruptions = interruptions + (state = 'running')::int
		WHERE id = $1 AND state IN ('queued', 'running')
			AND EXISTS (SELECT FROM river_job WHERE id = queue_id AND state = 'running' AND `+queueOwner+` = $2)
		RETURNING attempt, interruptions`, a.JobID, a.owner).Scan(&a.number, &interruptions)
	if err == nil {
		_, err = pool.Exec(ctx, promoteNext, a.Workspace.name)
	}
	if err == nil && a.number > 1 {
		_, err = pool.Exec(ctx, dropResults(current), a.JobID, a.number)
	}
	return interruptions, superseded(err)
}

const current = ` WHERE id = $1 AND attempt = $2 AND state = 'running'`

// dropResults deletes what was saved ahead for the job that a WHERE clause finds.
func dropResults(where string) string {
	return `DELETE FROM job_chunks WHERE owner = (SELECT id FROM jobs` + where + `)`
}

func matchedOne(tag pgconn.CommandTag, err error) error {
	if err == nil && tag.RowsAffected() == 0 {
		return ErrSuperseded
	}
	return err
}

// Report records progress.
func (a *Attempt) Report(ctx context.Context, stage string, fraction float64) error {
	return matchedOne(a.Workspace.store.pool.Exec(ctx, `UPDATE jobs SET stage = $3, fraction = $4`+current, a.JobID, a.number, stage, fraction))
}

// HandBack returns the job to the queue, without counting that against it.
func (a *Attempt) HandBack(ctx context.Context) error {
	return matchedOne(a.Workspace.store.pool.Exec(ctx, `UPDATE jobs SET `+requeued+current, a.JobID, a.number))
}

const requeued = `state = 'queued', stage = 'queued', fraction = 0, started_at = NULL`

// An Ending is how a job ended. Documents that are nil stay as they were.
type Ending struct {
	State, Version                          string
	Request, Notes, Summary, Error, Timings json.RawMessage
	Results                                 []string
	Streams                                 []Stream
}

// Save commits a result ahead of the ending. Calls must not overlap. Nobody reads it before the job has
// succeeded. A failure, a cancel or another start drops it.
func (a *Attempt) Save(ctx context.Context, stream Stream) error {
	return a.write(ctx, []Stream{stream}, func(tx pgx.Tx) error {
		// This lock holds those off until they can see the chunks.
		return matchedOne(tx.Exec(ctx, `SELECT FROM jobs`+current+` FOR SHARE`, a.JobID, a.number))
	})
}

// write stores streams, and commits them if last succeeds.
func (a *Attempt) write(ctx context.Context, streams []Stream, last func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, a.Workspace.store.pool, func(tx pgx.Tx) error {
		// The lock keeps a deletion from taking the job away under its chunks.
		if err := matchedOne(tx.Exec(ctx, `SELECT FROM jobs`+current+` FOR KEY SHARE`, a.JobID, a.number)); err != nil {
			return err
		}
		bytes, err := jobStreams.write(ctx, tx, a.JobID, streams)
		if err != nil {
			return err
		}
		a.saved += bytes
		return last(tx)
	})
}

// Finish commits the rest of the results and the ending together, so that a job is either whole or absent.
func (a *Attempt) Finish(ctx context.Context, e Ending) error {
	return a.write(ctx, e.Streams, func(tx pgx.Tx) error {
		if e.State != "succeeded" {
			a.saved = 0
			if _, err := tx.Exec(ctx, dropResults(current), a.JobID, a.number); err != nil {
				return err
			}
		}
		return matchedOne(tx.Exec(ctx, `
			WITH ended AS (
				UPDATE jobs SET state = $3, stage = $3, fraction = CASE $3 WHEN 'succeeded' THEN 1 ELSE fraction END,
					version = $4, request = coalesce($5, request), notes = coalesce($6, notes), summary = $7, error = $8,
					timings = $9, results = coalesce($10, results), stored_bytes = stored_bytes + $11,
					finished_at = clock_timestamp()`+current+` RETURNING queue_id
			), dequeued AS (`+dequeueEnded+`)
			SELECT FROM ended`,
			a.JobID, a.number, e.State, e.Version, e.Request, e.Notes, e.Summary, e.Error, e.Timings, e.Results, a.saved))
	})
}
