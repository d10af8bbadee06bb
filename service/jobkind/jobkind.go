// Package jobkind is how a kind of job declares itself. Its route, its schema, the routes of its
// results and its report all follow from one [Declaration] and one line in package catalog.
package jobkind

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/writeup"
)

// A Declaration is all that there is to say about a kind of job.
type Declaration[Request, Summary any] struct {
	Name               model.JobKind
	Title, Description string // of its route
	Example            string // a request, as JSON
	Results            []Result
	// Lighter is a sentence of advice, for a request that needs more memory than there is.
	Lighter string

	// Plan checks the request, and fills in the defaults that depend on the data. It sees only ids
	// and sizes, and is quick enough to run at submission.
	Plan func(context.Context, *study.Study, *Request) (Plan[Summary], error)
	// Report writes the findings, the sections and the methods paragraph. It may be nil.
	Report func(*writeup.Report, Request, Summary)
}

// A Plan is a job that has passed its checks.
type Plan[Summary any] struct {
	// LiveBytes estimates, from shapes alone, the memory that is in use at the job's peak.
	LiveBytes int
	// Run reads the values, and publishes the results to the study.
	Run func(context.Context) (Summary, error)
}

// A Kind is a [Declaration] without its types, so that all kinds fit in one list.
type Kind struct {
	Name                        model.JobKind
	Title, Description, Example string
	Lighter                     string
	Request, Summary            reflect.Type
	Results                     []Result

	// Complete fills in a request's fixed defaults. Requests that mean the same then have the same bytes.
	Complete func(request json.RawMessage) (json.RawMessage, error)
	Plan     func(ctx context.Context, s *study.Study, request json.RawMessage) (Planned, error)
	Report   func(context.Context, *study.Results) (*writeup.Report, error) // nil if it has none
}

// Planned is a [Plan] without its types.
type Planned struct {
	Name        string
	MemoryBytes int64
	// Request returns the request as it now stands. Running may settle more of it.
	Request func() json.RawMessage
	Run     func(context.Context) (summary json.RawMessage, err error)
}

// Declare makes a kind of job, for the catalog.
func Declare[Request, Summary any, _ request[Request]](d Declaration[Request, Summary]) Kind {
	kind := Kind{
		Name: d.Name, Title: d.Title, Description: d.Description, Example: d.Example, Lighter: d.Lighter, Results: d.Results,
		Request: reflect.TypeFor[Request](), Summary: reflect.TypeFor[Summary](),
		Complete: complete[Request], Plan: d.plan,
	}
	if d.Report != nil {
		kind.Report = d.report
	}
	return kind
}

// request ensures that a Request embeds [model.Named].
type request[Request any] interface {
	*Request
	model.Request
}

func complete[Request any](document json.RawMessage) (json.RawMessage, error) {
	request, err := model.Decode[Request](document)
	return model.Encode(request), err
}

func (d Declaration[Request, Summary]) plan(ctx context.Context, s *study.Study, document json.RawMessage) (Planned, error) {
	request, plan, err := d.planOnce(ctx, s, document)
	if err != nil {
		return Planned{}, err
	}
	run := func(ctx context.Context) (json.RawMessage, error) {
		for {
			summary, err := plan.Run(ctx)
			if !errors.Is(err, study.ErrPlanAgain) {
				return model.Encode(summary), err
			}
			s.StartOver()
			if request, plan, err = d.planOnce(ctx, s, document); err != nil {
				return nil, err
			}
		}
	}
	return Planned{
		Name: d.nameOf(request), MemoryBytes: withGarbage(plan.LiveBytes), Run: run,
		Request: func() json.RawMessage { return model.Encode(request) },
	}, nil
}

func (d Declaration[Request, Summary]) planOnce(ctx context.Context, s *study.Study, document json.RawMessage) (*Request, Plan[Summary], error) {
	request, err := model.Decode[Request](document)
	if err != nil {
		return nil, Plan[Summary]{}, err
	}
	d.nameOf(&request)
	plan, err := d.Plan(ctx, s, &request)
	if err != nil {
		return nil, plan, err
	}
	plan.LiveBytes += s.IDMapBytes()
	return &request, plan, s.CheckIDMaps()
}

// nameOf names the job after its kind, unless it has a name.
func (d Declaration[Request, Summary]) nameOf(request *Request) string {
	return any(request).(model.Request).NameOr(string(d.Name))
}

// ProcessBytes is the part of every estimate that is for the process around the job.
const ProcessBytes = 96 << 20

// withGarbage adds what the collector has yet to free, and what the process needs around any job.
// bench/speed compares the total with real peaks.
func withGarbage(live int) int64 {
	const garbagePercent = 35
	return int64(live)*(100+garbagePercent)/100 + ProcessBytes
}

func (d Declaration[Request, Summary]) report(ctx context.Context, results *study.Results) (*writeup.Report, error) {
	request, err := model.Decode[Request](results.Job.Request)
	if err != nil {
		return nil, err
	}
	summary, err := model.Decode[Summary](results.Job.Summary)
	if err != nil {
		return nil, err
	}
	report := writeup.New(ctx, results)
	d.Report(report, request, summary)
	return report, report.Err
}
