package model

import (
	"encoding/json"
	"time"

	"github.com/nacre-omics/nacre/service/result"
)

// A JobKind is the name of an analysis.
type JobKind string

// A State is a stage in the life of a job.
type State string

// The states. The last three are final.
const (
	Queued    State = "queued"
	Running   State = "running"
	Succeeded State = "succeeded"
	Failed    State = "failed"
	Canceled  State = "canceled"
)

// States lists them all.
var States = []State{Queued, Running, Succeeded, Failed, Canceled}

// Ended reports whether the state is final.
func (s State) Ended() bool { return s != Queued && s != Running }

// A Job is an analysis, queued, running or ended. Its request and summary are its kind's: see [Decode].
type Job struct {
	ID          string             `json:"id" format:"uuid"`
	Kind        JobKind            `json:"kind"`
	Name        string             `json:"name" example:"clam"`
	State       State              `json:"state"`
	Progress    Progress           `json:"progress"`
	Request     json.RawMessage    `json:"request" doc:"With every default filled in. Posting it again gives the same results."`
	Inputs      []Input            `json:"inputs" doc:"The datasets that it read, and then the jobs that it builds on."`
	Version     string             `json:"version" doc:"Of the Nacre that ran it." example:"0.1.0"`
	MemoryBytes int64              `json:"memory_bytes" doc:"The memory set aside for it." example:"150000000"`
	Summary     json.RawMessage    `json:"summary" doc:"Null until it has succeeded."`
	Notes       result.Notes       `json:"notes"`
	Timings     map[string]float64 `json:"timings" doc:"Seconds by stage."`
	CreatedAt   time.Time          `json:"created_at"`
	StartedAt   *time.Time         `json:"started_at"`
	FinishedAt  *time.Time         `json:"finished_at"`
	Error       *Problem           `json:"error" doc:"Null unless it failed."`
	Links       map[string]string  `json:"links" doc:"The path of each result, by name."`

	Results []string `json:"-"` // their names, from which the API makes Links
}

// Succeeded reports whether the job's results are there.
func (j Job) Succeeded() bool { return j.State == Succeeded }

// CountNotes counts the job's notes that have a code.
func (j Job) CountNotes(code string) (count int) {
	for _, note := range j.Notes {
		if note.Code == code {
			count++
		}
	}
	return count
}

// Progress says how far a job has come.
type Progress struct {
	Stage    string  `json:"stage" example:"neighbors"`
	Fraction float64 `json:"fraction" doc:"Of the whole job, from 0 to 1." example:"0.4"`
}

// An InputKind is the kind of a dataset or of a job.
type InputKind string

// An Input is a dataset that a job read, or a job that it builds on.
type Input struct {
	ID     string    `json:"id" format:"uuid"`
	Kind   InputKind `json:"kind"`
	Name   string    `json:"name" example:"mrna"`
	SHA256 string    `json:"sha256" doc:"Of the file as it was uploaded. Empty for a job."`
}

// A DryRun is what the checks at submission found.
type DryRun struct {
	Request     json.RawMessage `json:"request" doc:"With every default filled in."`
	Notes       result.Notes    `json:"notes"`
	MemoryBytes int64           `json:"memory_bytes" doc:"The memory that the job would have set aside." example:"150000000"`
}
