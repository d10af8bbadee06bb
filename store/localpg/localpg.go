// Package localpg runs a private PostgreSQL from the installed programs. It listens on a Unix
// socket in a directory that no other user can enter, and never on TCP.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgconn"
)

// ErrInUse says that another process runs the directory's database.
var ErrInUse = errors.New("another nacre is using this data directory")

// settings suit large writes, and keep statements, which may hold users' ids, out of the log.
var settings = []string{
	"listen_addresses=", "port=5432", "max_connections=300",
	"wal_level=minimal", "max_wal_senders=0", "wal_buffers=16MB",
	"log_min_error_statement=panic", "log_error_verbosity=terse", "log_checkpoints=off",
	// systemd removes a user's POSIX and System V shared memory at logout. This kind has no name to remove.
	"shared_memory_type=mmap", "dynamic_shared_memory_type=mmap", "min_dynamic_shared_memory=16MB",
}

// A Server is a running private database.
type Server struct {
	URL string

	dir     directory
	account account
	program string
	lock    *flock.Flock
	stop    context.CancelFunc
	stopped chan struct{}
}

// Start runs the database in dir, making it first if need be, and restarts it whenever it dies.
func Start(ctx context.Context, dir string) (_ *Server, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	s := &Server{dir: directory(dir), stopped: make(chan struct{})}
	if s.account, err = chooseAccount(); err != nil {
		return nil, err
	}
	if err := makeDir(dir); err != nil {
		return nil, err
	}
	s.lock = flock.New(s.dir.path("lock"))
	if locked, err := s.lock.TryLock(); !locked {
		return nil, errors.Join(fmt.Errorf("%w: %s", ErrInUse, dir), err)
	}
	if err := s.prepare(ctx); err != nil {
		return nil, errors.Join(err, s.lock.Unlock())
	}
	exits := make(chan error, 1)
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	go s.supervise(running, exits)
	if err := s.awaitReady(ctx, exits); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// makeDir makes a private directory, in parents that the database's account can pass through.
func makeDir(dir string) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	return os.MkdirAll(dir, 0o700)
}

func (s *Server) prepare(ctx context.Context) (err error) {
	if err := errors.Join(s.account.admit(string(s.dir)), s.dir.prepareSocket(s.account)); err != nil {
		return err
	}
	s.URL = s.dir.url()
	if s.program, err = s.dir.prepareCluster(s.account); err != nil {
		return err
	}
	if ping(ctx, s.URL) == nil { // left over from a process that was killed; it may be stopping already
		_ = s.account.command(filepath.Join(filepath.Dir(s.program), "pg_ctl"), "stop", "--mode=fast", "--pgdata", s.dir.path("postgres")).Run()
	}
	return nil
}

// Attach returns the URL of the database that another process runs in dir.
func Attach(ctx context.Context, dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	url := directory(dir).url()
	if err := ping(ctx, url); err != nil {
		return "", fmt.Errorf("no database is up in %s: start nacre serve first, or give --database-url: %w", dir, err)
	}
	return url, nil
}

// Close shuts the database down. The socket's directory stays, since other processes will look there again.
func (s *Server) Close() error {
	s.stop()
	<-s.stopped
	return s.lock.Unlock()
}

func (s *Server) supervise(ctx context.Context, exits chan<- error) {
	defer close(s.stopped)
	runtime.LockOSThread() // the child dies with this thread
	for ctx.Err() == nil {
		select {
		case exits <- s.run(ctx):
		default:
		}
		select {
		case <-ctx.Done():
		case <-time.After(250 * time.Millisecond):
		}
	}
}

func (s *Server) run(ctx context.Context) error {
	log, err := os.OpenFile(s.dir.path("postgres.log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	command := s.account.command(s.program, "-D", s.dir.path("postgres"), "-k", `"`+s.dir.socket()+`"`)
	for _, setting := range settings {
		command.Args = append(command.Args, "-c", setting)
	}
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = command.Process.Signal(syscall.SIGINT) })()
	return command.Wait()
}

// awaitReady waits as long as recovery takes. It bears with some failed starts, since the database
// of a killed process may still be shutting down.
func (s *Server) awaitReady(ctx context.Context, exits <-chan error) error {
	for failures := 0; ping(ctx, s.URL) != nil; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-exits:
			if failures++; failures == 60 {
				return fmt.Errorf("PostgreSQL does not start (%w): see %s", err, s.dir.path("postgres.log"))
			}
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

func ping(ctx context.Context, url string) error {
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}
