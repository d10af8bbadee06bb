// Package localpg runs a private PostgreSQL from the installed programs. It listens on a Unix
// socket in a directory that no other user can enter, and never on TCP.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrInUse says that another process runs the directory's database.
var ErrInUse = errors.New("another nacre is using this data directory")

// settings suit large writes, and keep statements, which may hold users' ids, out of the log.
var settings = []string{
	"listen_addresses=", "port=5432", "unix_socket_permissions=0700", "max_connections=300",
	"wal_level=minimal", "max_wal_senders=0", "wal_buffers=16MB",
	// Another core then flushes the log during a large write, and a new file of it is written only once.
	"wal_writer_delay=4ms", "wal_init_zero=off",
	"log_min_error_statement=panic", "log_error_verbosity=terse", "log_checkpoints=off",
	// systemd removes a user's POSIX and System V shared memory at logout. This kind has no name to remove.
	"shared_memory_type=mmap", "dynamic_shared_memory_type=mmap", "min_dynamic_shared_memory=16MB",
}

// A Server is a running private database.
type Server struct {
	URL string

	cluster                     *os.File
	account                     account
	program, socketDir, logPath string
	lock                        *flock.Flock // nil for a draft, whose maker holds it
	stop                        context.CancelFunc
	stopped                     chan struct{}
}

// Start runs the database in dir, making it first if need be, and restarts it whenever it dies.
func Start(ctx context.Context, dir string) (*Server, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	exists, err := Exists(dir)
	if err == nil && !exists {
		err = Create(ctx, dir, nil)
	}
	if err != nil {
		return nil, err
	}
	d := directory(dir)
	lock, err := d.lock()
	if err != nil {
		return nil, err
	}
	s, err := cluster(d.path(clusterName)).start(ctx, d.path(logName))
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	s.lock = lock
	return s, nil
}

func (c cluster) start(ctx context.Context, logPath string) (_ *Server, err error) {
	s := &Server{logPath: logPath, stopped: make(chan struct{})}
	if s.program, err = c.program(); err != nil {
		return nil, err
	}
	if s.account, err = accountOf(string(c)); err != nil {
		return nil, err
	}
	if s.socketDir, err = c.prepareSocket(s.account); err != nil {
		return nil, err
	}
	if s.URL, err = c.url(); err != nil {
		return nil, err
	}
	if s.cluster, err = os.Open(string(c)); err != nil {
		return nil, err
	}
	s.stopLeftover(ctx)
	exits := make(chan error, 1)
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	go s.supervise(running, exits)
	if err := s.awaitReady(ctx, exits); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// stopLeftover ends the database of a process that was killed.
func (s *Server) stopLeftover(ctx context.Context) {
	if ping(ctx, s.URL) != nil {
		return
	}
	pgCtl := filepath.Join(filepath.Dir(s.program), "pg_ctl")
	if stop, err := s.account.commandOn(s.cluster, pgCtl, "stop", "--mode=fast"); err == nil {
		_ = stop.Run() // it may be stopping already
	}
}

// Attach returns the URL of the database that another process runs in dir. It changes nothing there.
func Attach(ctx context.Context, dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	url, err := cluster(directory(dir).path(clusterName)).url()
	if err == nil {
		err = ping(ctx, url)
	}
	if err == nil {
		return url, nil
	}
	if err := CheckOwner(dir); err != nil {
		return "", err
	}
	return "", fmt.Errorf("no database is up in %s: start nacre serve first, or give --database-url: %w", dir, err)
}

// Close shuts the database down. A socket's directory in /tmp stays, since other processes will look there again.
func (s *Server) Close() error {
	s.stop()
	<-s.stopped
	_ = s.cluster.Close() // it was only read
	if s.lock == nil {
		return nil
	}
	return s.lock.Unlock()
}
