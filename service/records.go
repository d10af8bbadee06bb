package service

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/store"
)

// The store knows only text and documents. These functions turn its records into the model's types, and back.

func datasetOf(record store.Dataset) (model.Dataset, error) {
	d := model.Dataset{
		ID: record.ID.String(), Kind: dataset.Kind(record.Kind), Name: record.Name,
		CreatedAt: record.CreatedAt.UTC(), Bytes: record.Bytes, SHA256: record.SHA256, Summary: record.Summary,
	}
	return d, decode(record.Notes, &d.Notes)
}

func jobOf(r store.Job) (model.Job, error) {
	j := model.Job{
		ID: r.ID.String(), Kind: model.JobKind(r.Kind), Name: r.Name, Version: r.Version, MemoryBytes: r.MemoryBytes,
		State: model.State(r.State), Progress: model.Progress{Stage: r.Stage, Fraction: r.Fraction},
		Request: r.Request, Summary: r.Summary, Timings: map[string]float64{}, Results: r.Results,
		CreatedAt: r.CreatedAt.UTC(), StartedAt: inUTC(r.StartedAt), FinishedAt: inUTC(r.FinishedAt),
	}
	var failure *problem.Error
	err := errors.Join(decode(r.Inputs, &j.Inputs), decode(r.Notes, &j.Notes), decode(r.Error, &failure), decode(r.Timings, &j.Timings))
	j.Error = model.ProblemOf(failure)
	return j, err
}

func inUTC(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(t.UTC())
}

func decode[T any](document json.RawMessage, into *T) error {
	if document == nil {
		return nil
	}
	return json.Unmarshal(document, into)
}

// parseID turns text that is no id into one that nothing has.
func parseID(text string) uuid.UUID {
	id, _ := uuid.Parse(text)
	return id
}

func idsOf(inputs []model.Input) []uuid.UUID {
	ids := make([]uuid.UUID, len(inputs))
	for i, input := range inputs {
		ids[i] = parseID(input.ID)
	}
	return ids
}

func toStore(streams []codec.Writable) []store.Stream {
	converted := make([]store.Stream, len(streams))
	for i, stream := range streams {
		converted[i] = store.Stream(stream)
	}
	return converted
}
