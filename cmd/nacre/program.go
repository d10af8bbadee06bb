package main

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/nacre-omics/nacre/api"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/store"
)

// A program is a running Nacre: workers, an API, or both.
type program struct {
	url     string // of the API
	store   *store.Store
	service *service.Service
	server  *http.Server // nil for workers alone
	failed  chan error

	stop       context.CancelFunc
	background sync.WaitGroup
}

// kinds is what the program can do.
var kinds = catalog.All()

// startProgram opens the database and starts the workers. Only a private database has a databaseDir.
func startProgram(ctx context.Context, databaseURL, databaseDir string, w workerFlags, limits limitFlags, log *slog.Logger) (*program, error) {
	db, err := store.Open(ctx, databaseURL, service.LongConnections+w.Workers, log)
	if err != nil {
		return nil, err
	}
	if err := service.Migrate(ctx, db); err != nil {
		db.Close()
		return nil, err
	}
	p := &program{store: db, failed: make(chan error, 1)}
	p.service = service.New(db, service.Config{
		Version: version, Catalog: kinds, Limits: limitsOf(w, limits), Threads: w.Threads, Log: log, DatabaseDir: databaseDir,
	})
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	p.stop = stop
	if w.Workers > 0 {
		p.background.Go(func() { p.service.Work(running, w.Workers) })
	}
	return p, nil
}

func (p *program) serve(listener net.Listener, config api.Config) {
	p.server = &http.Server{
		Handler: api.New(p.service, config), ErrorLog: slog.NewLogLogger(p.service.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: config.StallTimeout, IdleTimeout: 2 * time.Minute,
	}
	// Only requests wait for changes in jobs, so workers alone need not listen for them.
	serving, stop := context.WithCancel(context.Background())
	p.server.RegisterOnShutdown(stop)
	p.background.Go(func() { p.store.Listen(serving) })
	go func() { p.failed <- p.server.Serve(listener) }()
}

// wait returns when ctx ends, or the listener fails.
func (p *program) wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return nil
	case err := <-p.failed:
		return err
	}
}

// Close hands running jobs back to the queue, and gives requests in flight some time to finish.
func (p *program) Close() (err error) {
	p.service.Log.Info("shutting down")
	p.service.Drain()
	p.stop()
	if p.server != nil {
		grace, cancel := context.WithTimeout(context.Background(), 20*time.Second)
		defer cancel()
		if p.server.Shutdown(grace) != nil {
			err = p.server.Close()
		}
	}
	p.background.Wait()
	p.store.Close()
	return err
}

// ballast is never touched, so it takes no memory. It keeps the collector from running all the
// time while the heap is small. It is in pieces, since Go clears all of an allocation that overlaps
// memory used before.
var ballast [160][]byte

// tuneRuntime suits the Go runtime to a process that serves requests beside long computations.
func tuneRuntime(w workerFlags) {
	// One more than jobs can occupy, so that a request never waits for a computation's time slice.
	runtime.GOMAXPROCS(w.Threads + max(w.Workers, 1))
	// The heap is mostly numbers, which cost nothing to collect, so keep little garbage.
	debug.SetGCPercent(20)
	// Near the limit, the runtime collects and hands freed memory back at once. It does not count the binary's own pages.
	const binaryBytes = 50 << 20
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(w.JobMemory) + service.OwnBytes - binaryBytes + int64(len(ballast))<<20)
	}
	for i := range ballast {
		ballast[i] = make([]byte, 1<<20)
	}
}
