// Package writeup is what a job's report says: its findings, its sections and its methods paragraph.
// Each kind of job writes its own, beside its pipeline. Package report makes the page.
package writeup

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A Report is written from a job's results. It keeps its first error in reading them, and then reads nothing.
type Report struct {
	Job        model.Job
	Subject    string // such as "Gene modules by CLAM"
	Findings   []string
	Sections   []*Section
	Methods    []string // sentences
	References []string
	Err        error

	ctx     context.Context
	results *study.Results
}

// New starts the report of a job.
func New(ctx context.Context, results *study.Results) *Report {
	return &Report{Job: results.Job, ctx: ctx, results: results}
}

// Has reports whether the job has that result.
func (r *Report) Has(name string) bool { return r.Err == nil && r.results.Has(name) }

// Rows yields the rows of a table, or none if the job lacks it. It holds a block at a time.
func Rows[Row any](r *Report, table result.Table[Row]) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		if !r.Has(string(table)) {
			return
		}
		wanted := true
		err := study.ScanTable(r.ctx, r.results, table, func(rows []Row) {
			for i := 0; wanted && i < len(rows); i++ {
				wanted = yield(rows[i])
			}
		})
		r.Err = cmp.Or(r.Err, err)
	}
}

// Where yields the rows that pass a test.
func Where[Row any](rows iter.Seq[Row], passes func(Row) bool) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for row := range rows {
			if passes(row) && !yield(row) {
				return
			}
		}
	}
}

// Comparison reads one survival comparison.
func (r *Report) Comparison(id string) result.Comparison {
	comparison, err := r.results.Comparison(r.ctx, id)
	if err != nil {
		r.Err = cmp.Or(r.Err, err)
		return result.Comparison{}
	}
	return *comparison
}

// Find adds a finding.
func (r *Report) Find(format string, args ...any) {
	r.Findings = append(r.Findings, fmt.Sprintf(format, args...))
}

// Say adds a sentence to the methods paragraph, which says only what happened.
func (r *Report) Say(format string, args ...any) {
	r.Methods = append(r.Methods, fmt.Sprintf(format, args...))
}

// Cite lists a reference, and returns its mark.
func (r *Report) Cite(reference string) string {
	if !slices.Contains(r.References, reference) {
		r.References = append(r.References, reference)
	}
	return fmt.Sprintf("[%d]", slices.Index(r.References, reference)+1)
}

// Names lists the names of some of the job's inputs.
func (r *Report) Names(ids []string) string {
	var names []string
	for _, input := range r.Job.Inputs {
		if slices.ContainsFunc(ids, func(id string) bool { return strings.EqualFold(id, input.ID) }) {
			names = append(names, input.Name)
		}
	}
	return prose.Series(names)
}

// Probability shows a p- or q-value on one line.
func Probability(p result.Number) string { return prose.Unbroken(prose.Probability(p)) }

// Equation is "p = 0.02", on one line.
func Equation(name string, p result.Number) string {
	return prose.Unbroken(prose.Equation(name, prose.Probability(p)))
}

// Verdict is "q = 0.02", or "q = 0.40, n.s.", for the best of many tests.
func Verdict(q result.Number) string {
	if q > significance.Level {
		return Equation("q", q) + prose.Unbroken(", n.s.")
	}
	return Equation("q", q)
}
