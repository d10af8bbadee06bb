package service

import (
	"context"

	"github.com/google/uuid"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/store"
)

// A Selection picks a page of a list. Empty text matches everything.
type Selection struct {
	Cursor, Kind, State, SHA256 string
	Limit                       int
}

// Datasets visits a page of datasets, newest first. The cursor of the next page is empty after the
// last. A connection is held meanwhile, so visit must not wait for a client.
func (w *Workspace) Datasets(ctx context.Context, s Selection, visit func(model.Dataset) error) (next string, err error) {
	return list(ctx, w, s, w.data.Datasets, func(record store.Dataset) (string, error) {
		d, err := datasetOf(record)
		if err != nil {
			return "", err
		}
		return d.ID, visit(d)
	})
}

// Jobs is [Workspace.Datasets] for jobs.
func (w *Workspace) Jobs(ctx context.Context, s Selection, visit func(model.Job) error) (next string, err error) {
	return list(ctx, w, s, w.data.Jobs, func(record store.Job) (string, error) {
		job, err := jobOf(record)
		if err != nil {
			return "", err
		}
		return job.ID, visit(job)
	})
}

func list[Record any](ctx context.Context, w *Workspace, s Selection,
	query func(context.Context, store.Page, func(Record) error) error, visit func(Record) (id string, err error),
) (next string, err error) {
	page := store.Page{Before: uuid.Max, Limit: s.Limit + 1, Kind: s.Kind, State: s.State, SHA256: s.SHA256}
	if s.Cursor != "" {
		if page.Before, err = uuid.Parse(s.Cursor); err != nil {
			return "", problem.Invalid("cursor: %s is not the next_cursor of an earlier page.", problem.Quote(s.Cursor))
		}
	}
	leave, err := w.enter(ctx, w.service.lists, "concurrent lists")
	if err != nil {
		return "", err
	}
	defer leave()
	seen, last := 0, ""
	err = query(ctx, page, func(record Record) (err error) {
		if seen++; seen > s.Limit {
			next = last
			return nil
		}
		last, err = visit(record)
		return err
	})
	return next, err
}
