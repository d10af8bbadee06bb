// Package service is the life of datasets and jobs: check, plan, run, save.
//
// Errors that users may read are a [*problem.Error]. Pass any other through [Explain].
package service

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"syscall"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/share"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/upgrade"
	"github.com/nacre-omics/nacre/store"
)

// Limits bound what users may ask for.
type Limits struct {
	UploadBytes   int64   `json:"upload_bytes" doc:"One upload, after decompression."`
	WorkbookBytes int64   `json:"workbook_bytes" doc:"A workbook, unzipped."`
	LineBytes     int     `json:"line_bytes" doc:"One line of a file."`
	BodyBytes     int64   `json:"json_body_bytes"`
	Features      int     `json:"features" doc:"In a matrix."`
	Samples       int     `json:"samples" doc:"In a matrix."`
	Layers        int     `json:"layers" doc:"In a job."`
	JobMemory     int64   `json:"job_memory_bytes" doc:"For the jobs and the large requests of one process together."`
	JobSeconds    float64 `json:"job_seconds" doc:"The time that one job may run."`
	StorageBytes  int64   `json:"storage_bytes" doc:"In a workspace."`
	QueuedJobs    int     `json:"queued_jobs" doc:"In a workspace."`
	Uploads       int     `json:"concurrent_uploads" doc:"A few more are taken from workspaces that have none."`
	Analyses      int     `json:"concurrent_analyses" doc:"Direct analyses, and checks of new jobs. Likewise."`
}

// Config sets up a [Service].
type Config struct {
	Version string
	Catalog catalog.Catalog
	Limits  Limits
	Threads int // that the analyses share
	Log     *slog.Logger

	DatabaseDir string // where the private database is kept; empty for any other
}

// LongConnections is how many database connections uploads may hold at once. A worker holds one more.
const LongConnections = commitPlaces + headStartPlaces

const commitPlaces, headStartPlaces = 4, 2

// sparePlaces are kept, beyond each limit, for workspaces that have no place.
const sparePlaces = 4

// A Service serves all workspaces.
type Service struct {
	Config
	store *store.Store
	pool  *parallel.Pool

	memory                                        memory
	uploads, commits, headStarts, analyses, lists *share.Pool // of places

	drain    sync.Once
	draining chan struct{}
	full     fullDatabase
	probe    sharedProbe
}

// New returns a service on db.
func New(db *store.Store, config Config) *Service {
	return &Service{
		Config: config, store: db, pool: parallel.NewPool(config.Threads),
		memory:     newMemory(config.Limits.JobMemory),
		uploads:    share.NewPool(int64(config.Limits.Uploads), sparePlaces),
		analyses:   share.NewPool(int64(config.Limits.Analyses), sparePlaces),
		commits:    share.NewPool(commitPlaces-1, 1),
		headStarts: share.NewPool(headStartPlaces-1, 1),
		lists:      share.NewPool(2, 1),
		draining:   make(chan struct{}),
	}
}

// Migrate brings a database's schema and stored data up to date.
func Migrate(ctx context.Context, db *store.Store) error {
	return db.Migrate(ctx, upgrade.FromVersion1)
}

// Drain ends all waiting for jobs, before a shutdown.
func (s *Service) Drain() { s.drain.Do(func() { close(s.draining) }) }

// Explain turns any error into one that a user may read.
func (s *Service) Explain(err error) *problem.Error {
	known, ok := errors.AsType[*problem.Error](err)
	switch {
	case ok:
		return known
	case store.IsFull(err), errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		s.full.suspected.Store(true)
		return &problem.Error{Code: problem.StorageFull, Detail: "The server's disk is full, so nothing was stored. Delete datasets or jobs, or ask its operator for more space."}
	case store.IsUnavailable(err) && isFull(s.DatabaseDir):
		return &problem.Error{Code: problem.StorageFull, Detail: "The server's disk is full, and that has stopped the database. Ask its operator for more space."}
	case errors.Is(err, store.ErrNoRoom):
		return s.Explain(s.noRoom())
	case errors.Is(err, store.ErrKeyReused):
		return &problem.Error{Code: problem.InvalidRequest, Detail: "This Idempotency-Key was used for a different request. Use a new key for each new request."}
	case errors.Is(err, store.ErrNotFound), errors.Is(err, study.ErrNotFound):
		return &problem.Error{Code: problem.NotFound, Detail: "The dataset or the job has just been deleted."}
	case store.IsUnavailable(err):
		return &problem.Error{Code: problem.Unavailable, Detail: "The database is not available. Try again shortly."}
	}
	return &problem.Error{Code: problem.Internal, Detail: "The server failed. Its log has the cause."}
}

// missing words [store.ErrNotFound] for users.
func missing(err error, what string, id string) error {
	if errors.Is(err, store.ErrNotFound) {
		return problem.New(problem.NotFound, "This workspace has no %s %s.", what, problem.Quote(id))
	}
	if errors.Is(err, store.ErrInUse) {
		return problem.New(problem.Conflict, "An unfinished job uses the %s %s. Cancel that job or let it end first.", what, id)
	}
	return err
}
