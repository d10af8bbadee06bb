package service

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nacre-omics/nacre/service/problem"
)

// fullDisk remembers that a write failed for lack of space, until a trial write succeeds.
type fullDisk struct {
	suspected atomic.Bool
	trial     sync.Mutex
}

func (f *fullDisk) noticed() { f.suspected.Store(true) }

// Ready returns nil if the service can take work.
func (s *Service) Ready(ctx context.Context) error {
	select {
	case <-s.draining:
		return problem.New(problem.Unavailable, "The server is shutting down.")
	default:
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	err := s.store.CheckWritable(ctx)
	if err == nil && s.full.suspected.Load() {
		s.full.trial.Lock()
		defer s.full.trial.Unlock()
		if err = errors.Join(s.store.CheckSpace(ctx, trialBytes), checkTemporarySpace()); err == nil {
			s.full.suspected.Store(false)
		}
	}
	switch {
	case err == nil:
		return nil
	case s.Explain(err).Code == problem.StorageFull:
		return problem.New(problem.Unavailable, "The server's disk is full.")
	}
	return problem.New(problem.Unavailable, "The database is not available.")
}

const trialBytes = 8 << 20

func checkTemporarySpace() error {
	file, err := os.CreateTemp("", "nacre-trial-")
	if err != nil {
		return err
	}
	defer file.Close()
	if err := os.Remove(file.Name()); err != nil {
		return err
	}
	_, err = file.Write(make([]byte, trialBytes))
	return err
}
