package service

import (
	"context"
	"io"

	"github.com/google/uuid"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/store"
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

// A Selection picks a page of a list. Empty text matches everything.
type Selection struct {
	Cursor, Kind, State, SHA256 string
	Limit                       int
}

// Datasets lists datasets, newest first. The cursor of the next page is empty after the last.
func (w *Workspace) Datasets(ctx context.Context, s Selection) (datasets []model.Dataset, next string, err error) {
	return list(ctx, s, w.data.Datasets, datasetOf, func(d model.Dataset) string { return d.ID })
}

func list[Record, Item any](ctx context.Context, s Selection, query func(context.Context, store.Page) ([]Record, error),
	convert func(Record) (Item, error), idOf func(Item) string) (items []Item, next string, err error) {
	page := store.Page{Before: uuid.Max, Limit: s.Limit + 1, Kind: s.Kind, State: s.State, SHA256: s.SHA256}
	if s.Cursor != "" {
		if page.Before, err = uuid.Parse(s.Cursor); err != nil {
			return nil, "", problem.New(problem.InvalidRequest, "cursor: %s is not the next_cursor of an earlier page.", problem.Quote(s.Cursor))
		}
	}
	records, err := query(ctx, page)
	if err != nil {
		return nil, "", err
	}
	items = make([]Item, min(len(records), s.Limit))
	for i := range items {
		if items[i], err = convert(records[i]); err != nil {
			return nil, "", err
		}
	}
	if len(records) > len(items) {
		next = idOf(items[len(items)-1])
	}
	return items, next, nil
}

// WriteContent writes a dataset as it was parsed, in a form that uploads to the same dataset.
func (w *Workspace) WriteContent(ctx context.Context, d model.Dataset, out io.Writer, separator byte) error {
	kind, err := w.service.Catalog.Dataset(d.Kind)
	if err != nil {
		return err
	}
	return kind.Write(out, func(name string) (codec.Stream, error) { return w.source().OpenContent(ctx, d.ID, name) }, separator)
}
