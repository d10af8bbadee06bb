package store

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// watchers are the requests that wait for a change in a job.
type watchers struct {
	mutex sync.Mutex
	jobs  map[chan struct{}]string
}

// Watch returns a channel that signals when the job may have changed, in any process. Signals
// are lost while the database is away, so look now and then without one.
func (s *Store) Watch(job uuid.UUID) (changed <-chan struct{}, stop func()) {
	w, signal := &s.watchers, make(chan struct{}, 1)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.jobs == nil {
		w.jobs = map[chan struct{}]string{}
	}
	w.jobs[signal] = job.String()
	return signal, func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		delete(w.jobs, signal)
	}
}

func (w *watchers) signal(job string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for signal, watched := range w.jobs {
		if watched == job && len(signal) == 0 {
			signal <- struct{}{}
		}
	}
}

// Listen feeds [Store.Watch] until ctx ends.
func (s *Store) Listen(ctx context.Context) {
	for {
		err := s.listen(ctx)
		if !pause(ctx, time.Second/2) {
			return
		}
		s.log.Warn("lost the database's notifications, and will reconnect", "error", err)
	}
}

func (s *Store) listen(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, s.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	if _, err := conn.Exec(ctx, `LISTEN nacre_jobs`); err != nil {
		return err
	}
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		s.watchers.signal(notification.Payload)
	}
}
