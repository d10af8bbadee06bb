package service

import (
	"context"
	"io"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/model"
)

// Dataset finds a dataset.
func (w *Workspace) Dataset(ctx context.Context, id string) (model.Dataset, error) {
	record, err := w.data.Dataset(ctx, parseID(id))
	if err != nil {
		return model.Dataset{}, missing(err, "dataset", id)
	}
	return datasetOf(record)
}

// DeleteDataset removes a dataset. The results of finished jobs stay.
func (w *Workspace) DeleteDataset(ctx context.Context, id string) error {
	return missing(w.data.DeleteDataset(ctx, parseID(id)), "dataset", id)
}

// WriteContent writes a dataset as it was parsed, in a form that uploads to the same dataset.
func (w *Workspace) WriteContent(ctx context.Context, d model.Dataset, out io.Writer, separator byte) error {
	kind, err := w.service.Catalog.Dataset(d.Kind)
	if err != nil {
		return err
	}
	open := func(name string) (codec.Stream, error) { return w.source().OpenContent(ctx, d.ID, name) }
	content, err := open(codec.ContentStream)
	if err != nil {
		return err
	}
	bytes, err := codec.RecordBytes(content)
	if err != nil {
		return err
	}
	if err := w.Need(ctx, int64(bytes+2*codec.StreamBytes)); err != nil {
		return err
	}
	return kind.Write(out, open, separator)
}
