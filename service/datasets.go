package service

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/google/uuid"

	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/interactions"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/store"
)

// A Dataset is an upload. It never changes.
type Dataset struct {
	ID        string          `json:"id" format:"uuid"`
	Kind      dataset.Kind    `json:"kind" enum:"matrix,interactions,gene-sets,clinical"`
	Name      string          `json:"name" example:"mrna"`
	CreatedAt time.Time       `json:"created_at"`
	Bytes     int64           `json:"bytes" doc:"Of the file as it was sent." example:"1246848"`
	SHA256    string          `json:"sha256" doc:"Likewise."`
	Summary   dataset.Summary `json:"summary"`
	Notes     result.Notes    `json:"notes"`
}

func datasetOf(record store.Dataset) (Dataset, error) {
	d := Dataset{
		ID: record.ID.String(), Kind: dataset.Kind(record.Kind), Name: record.Name,
		CreatedAt: record.CreatedAt.UTC(), Bytes: record.Bytes, SHA256: record.SHA256,
	}
	return d, errors.Join(json.Unmarshal(record.Summary, &d.Summary), json.Unmarshal(record.Notes, &d.Notes))
}

// parseID turns text that is no id into one that nothing has.
func parseID(text string) uuid.UUID {
	id, _ := uuid.Parse(text)
	return id
}

// Dataset finds a dataset.
func (w *Workspace) Dataset(ctx context.Context, id string) (Dataset, error) {
	record, err := w.data.Dataset(ctx, parseID(id))
	if err != nil {
		return Dataset{}, missing(err, "dataset", id)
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
func (w *Workspace) Datasets(ctx context.Context, s Selection) (datasets []Dataset, next string, err error) {
	return list(ctx, s, w.data.Datasets, datasetOf, func(d Dataset) string { return d.ID })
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
func (w *Workspace) WriteContent(ctx context.Context, d Dataset, out io.Writer, separator byte) error {
	id := parseID(d.ID)
	stored, err := w.data.OpenContent(ctx, id, dataset.ContentStream)
	if err != nil {
		return missing(err, "dataset", d.ID)
	}
	leave, err := w.service.admitRead(ctx, stored)
	if err != nil {
		return err
	}
	defer leave()
	switch d.Kind {
	case dataset.KindInteractions:
		return writeDecoded(stored, out, separator, interactions.Write)
	case dataset.KindGeneSets:
		return writeDecoded(stored, out, separator, genesets.Write)
	case dataset.KindClinical:
		return writeDecoded(stored, out, separator, clinical.Write)
	}
	values, err := w.data.OpenContent(ctx, id, dataset.ValuesStream)
	if err != nil {
		return missing(err, "dataset", d.ID)
	}
	return writeDecoded(stored, out, separator, func(out io.Writer, m *dataset.Matrix, separator byte) error {
		return matrix.Write(out, m, values, separator)
	})
}

func writeDecoded[C dataset.Content](stored io.Reader, out io.Writer, separator byte, write func(io.Writer, *C, byte) error) error {
	content, err := dataset.Decode[C](stored)
	if err != nil {
		return err
	}
	return write(out, content, separator)
}

// study opens the workspace's data to an analysis.
func (s *Service) study(data store.Workspace) *analysis.Study {
	return analysis.NewStudy(data, s.Limits.Layers)
}

// document encodes a value of ours, which cannot fail.
func document[T any](value T) json.RawMessage {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
