package service

import (
	"context"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/nacre-omics/nacre/service/problem"
)

// Ready returns nil if the service can take work.
func (s *Service) Ready(ctx context.Context) error {
	select {
	case <-s.draining:
		return problem.New(problem.Unavailable, "The server is shutting down.")
	default:
	}
	if isFull(os.TempDir()) {
		return problem.New(problem.Unavailable, "The server's disk is full: the one for temporary files (TMPDIR).")
	}
	err := s.probe.run(ctx, s.checkDatabase)
	switch {
	case isFull(s.DatabaseDir), err != nil && s.Explain(err).Code == problem.StorageFull:
		return problem.New(problem.Unavailable, "The server's disk is full: the one for the database.")
	case err != nil:
		return problem.New(problem.Unavailable, "The database is not available.")
	}
	return nil
}

// isFull reports whether the disk of dir has too little room for PostgreSQL to go on, which is two
// segments of its write-ahead log. A disk that cannot be seen does not count as full.
func isFull(dir string) bool {
	const least = 32 << 20
	var disk syscall.Statfs_t
	return syscall.Statfs(dir, &disk) == nil && disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < least
}

// fullDatabase remembers that a write failed for lack of space, until a trial write succeeds.
// That is all there is to go by when the database is on another machine.
type fullDatabase struct{ suspected atomic.Bool }

func (s *Service) checkDatabase(ctx context.Context) error {
	const trialBytes = 8 << 20
	if err := s.store.CheckWritable(ctx); err != nil || !s.full.suspected.Load() {
		return err
	}
	err := s.store.CheckSpace(ctx, trialBytes)
	s.full.suspected.Store(err != nil)
	return err
}

// A sharedProbe gives all who ask at once the outcome of one check. Anyone may ask, without a key,
// so checks run one at a time, with a rest between them.
type sharedProbe struct {
	flight singleflight.Group
	ended  time.Time
}

func (p *sharedProbe) run(ctx context.Context, check func(context.Context) error) error {
	const rest, patience = 100 * time.Millisecond, 3 * time.Second
	_, err, _ := p.flight.Do("", func() (any, error) {
		time.Sleep(rest - time.Since(p.ended))
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience) // the first caller may hang up
		defer cancel()
		err := check(ctx)
		p.ended = time.Now()
		return nil, err
	})
	return err
}
