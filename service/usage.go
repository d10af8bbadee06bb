package service

import (
	"context"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/store"
)

// Usage says what the workspace holds.
func (w *Workspace) Usage(ctx context.Context) (model.Usage, error) {
	stored, err := w.data.Usage(ctx)
	usage := model.Usage{
		Workspace: w.Name, StoredBytes: stored.Bytes, StorageLimit: w.service.Limits.StorageBytes,
		Datasets: stored.Datasets, Jobs: map[model.State]int{},
	}
	for _, state := range model.States {
		usage.Jobs[state] = stored.Jobs[string(state)]
	}
	return usage, err
}

// checkRoom refuses new work in a workspace that is full.
func (s *Service) checkRoom(ctx context.Context, data store.Workspace) error {
	stored, err := data.StoredBytes(ctx)
	if err == nil && stored >= s.Limits.StorageBytes {
		return s.noRoom()
	}
	return err
}

func (s *Service) noRoom() error {
	return problem.New(problem.LimitExceeded,
		"This workspace may store %s (--max-storage), and has no room for this. Delete datasets or jobs. /v1/usage shows what it holds.",
		humanize.IBytes(uint64(s.Limits.StorageBytes)))
}
