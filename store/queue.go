package store

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

// River decides which process runs which job, while the jobs table says what became of it. A queue
// entry is deleted when its job ends. The SQL here touches River's table, so its version is pinned.
const (
	queueOwner   = `attempted_by[cardinality(attempted_by)]`
	dequeueEnded = ` DELETE FROM river_job WHERE id IN (SELECT queue_id FROM ended)`

	// Workspaces take turns: each has one job of priority 1, and when that starts, its next joins the end of that line.
	promoteNext = `
		UPDATE river_job SET priority = 1, scheduled_at = now()
		WHERE priority > 1 AND id = (
			SELECT river_job.id FROM jobs JOIN river_job ON river_job.id = queue_id
			WHERE workspace = $1 AND jobs.state = 'queued' AND river_job.state = 'available'
			ORDER BY jobs.id LIMIT 1 FOR UPDATE OF river_job SKIP LOCKED)`
)

type queueEntry struct {
	Job uuid.UUID `json:"job"`
}

func (queueEntry) Kind() string { return "analysis" }

func (s *Store) enqueue(ctx context.Context, tx pgx.Tx, job uuid.UUID, backlog int) (int64, error) {
	entry, err := s.inserter.InsertTx(ctx, tx, queueEntry{job}, &river.InsertOpts{Priority: 1 + min(backlog, 1), MaxAttempts: math.MaxInt16})
	if err != nil {
		return 0, err
	}
	return entry.Job.ID, nil
}

// Work calls run for queued jobs until ctx ends: so many at a time, and up to [spareWorkers] more for
// workspaces that have none. If run returns without finishing its attempt, the job is tried again. Work outlasts a database restart.
func (s *Store) Work(ctx context.Context, workers int, run func(context.Context, *Attempt) error) {
	var shifts sync.WaitGroup
	defer shifts.Wait()
	for {
		sh := &shift{store: s, owner: newID().String(), run: run, active: map[int64]int{}}
		err := sh.work(ctx, workers, &shifts)
		if !pause(ctx, time.Second/2) {
			return
		}
		s.log.Warn("the workers lost the database, and will reconnect", "error", err)
	}
}

// A shift lasts while one connection holds an advisory lock on the name of a River client.
// River has no heartbeat: a free lock is how others know that this process has died.
type shift struct {
	river.WorkerDefaults[queueEntry]
	store *Store
	owner string
	run   func(context.Context, *Attempt) error

	mutex  sync.Mutex
	active map[int64]int
}

func (sh *shift) work(ctx context.Context, workers int, ending *sync.WaitGroup) error {
	conn, err := pgx.ConnectConfig(ctx, sh.store.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	var client *river.Client[pgx.Tx]
	defer ending.Go(func() { // in the background, since River is slow to stop while the database is down
		patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		if client != nil {
			_ = client.StopAndCancel(patience) // what is not handed back in time gets rescued
		}
		conn.Close(patience)
	})
	// The keepalives free the lock if this machine drops off the network.
	_, err = conn.Exec(ctx, `
		SELECT pg_advisory_lock(hashtextextended($1, 0)), set_config('tcp_keepalives_idle', '5', false),
			set_config('tcp_keepalives_interval', '1', false), set_config('tcp_keepalives_count', '3', false)`, sh.owner)
	if err != nil {
		return err
	}
	if client, err = sh.start(context.WithoutCancel(ctx), workers); err != nil {
		return err
	}
	for {
		if err := sh.tend(context.WithoutCancel(ctx), conn, workers); err != nil || !pause(ctx, time.Second) {
			return err
		}
	}
}

func (sh *shift) start(ctx context.Context, workers int) (*river.Client[pgx.Tx], error) {
	kinds := river.NewWorkers()
	river.AddWorker(kinds, sh)
	client, err := river.NewClient(riverpgxv5.New(sh.store.pool), &river.Config{
		ID:                   sh.owner,
		Logger:               sh.store.log,
		Workers:              kinds,
		Queues:               map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}, spareQueue: {MaxWorkers: spareWorkers}},
		FetchCooldown:        river.FetchCooldownMin,
		FetchPollInterval:    250 * time.Millisecond,
		JobTimeout:           -1,
		RescueStuckJobsAfter: 10 * 365 * 24 * time.Hour, // a long job is not a stuck one
	})
	if err != nil {
		return nil, err
	}
	if err := client.Start(ctx); err != nil {
		return nil, err
	}
	return client, nil
}

// Work implements [river.Worker].
func (sh *shift) Work(ctx context.Context, entry *river.Job[queueEntry]) error {
	sh.track(entry.ID, 1)
	defer sh.track(entry.ID, -1)
	attempt, err := sh.store.newAttempt(ctx, entry.Args.Job, sh.owner)
	if err == nil {
		err = sh.run(ctx, attempt)
	}
	if err == nil {
		return nil
	}
	if ctx.Err() == nil && !errors.Is(err, ErrSuperseded) {
		sh.store.log.Warn("a job was interrupted, and will run again", "job", entry.Args.Job, "error", err)
		pause(ctx, time.Second)
	}
	return river.JobSnooze(0) // does nothing if the job has ended, since its entry is gone
}

func (sh *shift) track(entry int64, change int) {
	sh.mutex.Lock()
	defer sh.mutex.Unlock()
	if sh.active[entry] += change; sh.active[entry] == 0 {
		delete(sh.active, entry)
	}
}
