package service

import (
	"cmp"
	"context"
	"errors"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/share"
)

// A process stays within --job-memory plus [OwnBytes]. Jobs, and requests that need much, draw on the
// first. Two small pools lie within the second, so that small work goes on when the first is taken.
const (
	OwnBytes = 300 << 20

	smallRequestsBytes = 88 << 20
	smallRequestBytes  = 40 << 20 // the most for one, and so the pool's spare part
	smallJobsBytes     = 32 << 20
)

type memory struct{ main, smallRequests, smallJobs *share.Pool }

func newMemory(jobMemory int64) memory {
	spare := jobMemory / 8
	m := memory{
		main:          share.NewPool(jobMemory-spare, spare),
		smallRequests: share.NewPool(smallRequestsBytes, smallRequestBytes),
		smallJobs:     share.NewPool(0, smallJobsBytes), // one for each workspace
	}
	m.main.BesideLargest = jobMemory / 4
	m.smallRequests.BesideLargest = smallRequestsBytes - smallRequestBytes
	return m
}

// Need waits until the request has so many bytes in all, and keeps them until [Workspace.Release].
func (w *Workspace) Need(ctx context.Context, bytes int64) error {
	defer w.clock.pause()()
	small, main := w.smallMemory, w.mainMemory
	isSmall := bytes <= smallRequestBytes && main.Amount() == 0
	var err error
	switch {
	case bytes <= w.holding(), isSmall && small.TryRaise(bytes):
		return nil
	case main.TryRaise(bytes):
	case isSmall:
		return busy(small.Raise(ctx, bytes), "memory (--job-memory)")
	case bytes > w.service.Limits.JobMemory:
		return w.service.tooLarge("This request", bytes, "")
	default:
		err = main.Raise(ctx, bytes)
	}
	if err == nil {
		small.Release()
	}
	return busy(err, "memory (--job-memory)")
}

// NeedMore is [Workspace.Need] for so many bytes beyond what the request has.
func (w *Workspace) NeedMore(ctx context.Context, bytes int64) error {
	return w.Need(ctx, w.holding()+bytes)
}

func (w *Workspace) holding() int64 { return max(w.smallMemory.Amount(), w.mainMemory.Amount()) }

func (s *Service) tooLarge(what string, bytes int64, advice string) error {
	return problem.New(problem.LimitExceeded, "%s needs about %s of memory, past the limit of %s (--job-memory). %s",
		what, humanize.IBytes(uint64(bytes)), humanize.IBytes(uint64(s.Limits.JobMemory)),
		cmp.Or(advice, "Use less data, or ask the server's operator for more."))
}

func (s *Service) checkMemory(kind jobkind.Kind, needed int64) error {
	if needed > s.Limits.JobMemory {
		return s.tooLarge("This job", needed, kind.Lighter)
	}
	return nil
}

// claimForJob waits for a job's memory. A small job need not wait for those of other workspaces.
func (m memory) claimForJob(ctx context.Context, workspace string, bytes int64) (release func(), err error) {
	main, small := m.main.Lasting(workspace), m.smallJobs.Lasting(workspace)
	if main.TryRaise(bytes) {
		return main.Release, nil
	}
	if !main.HasCompany() && small.TryRaise(max(bytes-jobkind.ProcessBytes, 1)) {
		return small.Release, nil
	}
	return main.Release, main.Raise(ctx, bytes)
}

// busy words [share.ErrBusy] for users.
func busy(err error, what string) error {
	if errors.Is(err, share.ErrBusy) {
		return problem.New(problem.Unavailable, "The server is at its limit of %s. Try again shortly.", what)
	}
	return err
}
