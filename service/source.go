package service

import (
	"context"
	"errors"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/store"
)

// A source is one workspace, as a [study.Source].
type source struct{ data store.Workspace }

func (w *Workspace) source() source { return source{w.data} }

func (s source) Dataset(ctx context.Context, id string) (model.Dataset, error) {
	record, err := s.data.Dataset(ctx, parseID(id))
	if err != nil {
		return model.Dataset{}, forStudy(err)
	}
	return datasetOf(record)
}

func (s source) Job(ctx context.Context, id string) (model.Job, error) {
	record, err := s.data.Job(ctx, parseID(id))
	if err != nil {
		return model.Job{}, forStudy(err)
	}
	return jobOf(record)
}

func (s source) OpenContent(ctx context.Context, dataset, name string) (codec.Stream, error) {
	stream, err := s.data.OpenContent(ctx, parseID(dataset), name)
	return stream, forStudy(err)
}

func (s source) OpenResult(ctx context.Context, job, name string) (codec.Stream, error) {
	stream, err := s.data.OpenResult(ctx, parseID(job), name)
	return stream, forStudy(err)
}

func forStudy(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return study.ErrNotFound
	}
	return err
}
