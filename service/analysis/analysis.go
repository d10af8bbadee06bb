// Package analysis has one pipeline for each kind of job: datasets in, result tables out.
//
// A pipeline has two halves. Plan sees only ids and sizes, and is quick enough to run at
// submission. It returns the second half, which reads the values.
package analysis

import (
	"context"
	"fmt"
)

// A Kind is a kind of job.
type Kind string

// The kinds.
const (
	KindCLAM       Kind = "clam"
	KindHOPES      Kind = "hopes"
	KindSNF        Kind = "snf"
	KindSweep      Kind = "clam-sweep"
	KindEvaluation Kind = "evaluation"
	KindClassify   Kind = "classify"
)

// Kinds makes an empty request of each kind.
var Kinds = map[Kind]func() Request{
	KindCLAM:       func() Request { return new(CLAMRequest) },
	KindHOPES:      func() Request { return new(HOPESRequest) },
	KindSNF:        func() Request { return new(SNFRequest) },
	KindSweep:      func() Request { return new(SweepRequest) },
	KindEvaluation: func() Request { return new(EvaluationRequest) },
	KindClassify:   func() Request { return new(ClassifyRequest) },
}

// NewRequest returns an empty request of a stored job's kind.
func NewRequest(kind Kind) (Request, error) {
	if empty, known := Kinds[kind]; known {
		return empty(), nil
	}
	return nil, fmt.Errorf("this version of Nacre has no job kind %q", kind)
}

// A Request asks for a job. Its tags give its schema and its fixed defaults.
type Request interface {
	// Plan checks the request, and fills in the defaults that depend on the data.
	Plan(ctx context.Context, study *Study) (Plan, error)
}

// A Plan is a job that has passed its checks.
type Plan struct {
	Name        string
	MemoryBytes int64
	// Run leaves the results in the study.
	Run func(ctx context.Context) error
}
