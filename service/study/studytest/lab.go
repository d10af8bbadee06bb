package studytest

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/interactions"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/study/expect"
)

// A Lab is a [Source] that fails its test at any error.
type Lab struct {
	Source
	T       testing.TB
	Context context.Context // of all its work
}

// New returns an empty lab.
func New(t testing.TB) *Lab { return &Lab{T: t, Context: t.Context()} }

// Upload is [Source.Add], and returns the dataset's id.
func (l *Lab) Upload(kind ingest.Kind, name, file string, options any) string {
	l.T.Helper()
	d, err := l.Add(l.Context, kind, name, file, options)
	expect.OK(l.T, err)
	return d.ID
}

// Matrix uploads a matrix.
func (l *Lab) Matrix(name, file string) string { return l.Upload(matrix.Kind, name, file, nil) }

// Clinical uploads a clinical table.
func (l *Lab) Clinical(file string) string { return l.Upload(clinical.Kind, "clinical", file, nil) }

// GeneSets uploads a library.
func (l *Lab) GeneSets(name, file string) string { return l.Upload(genesets.Kind, name, file, nil) }

// Pairs uploads interactions of a type, ppi or regulatory.
func (l *Lab) Pairs(kind dataset.InteractionType, name, file string) string {
	return l.Upload(interactions.Kind, name, file, interactions.Options{Type: kind})
}

// Layers writes the field "layers" of a request, with the defaults for each of the datasets.
func Layers(datasets ...string) string {
	return `"layers": [{"dataset": "` + strings.Join(datasets, `"}, {"dataset": "`) + `"}]`
}

// List writes texts as a JSON list.
func List(texts ...string) string { return string(model.Encode(texts)) }

// A Job has succeeded.
type Job struct {
	model.Job
	Stored *study.Results
	kind   jobkind.Kind
	lab    *Lab
}

// Try runs a job. The fields of its request are JSON without the braces, formatted as by [fmt.Sprintf].
func (l *Lab) Try(kind jobkind.Kind, fields string, args ...any) (Job, error) {
	results, err := l.Source.Run(l.Context, kind, "{"+fmt.Sprintf(fields, args...)+"}")
	if err != nil {
		return Job{}, err
	}
	return Job{results.Job, results, kind, l}, nil
}

// Run is [Lab.Try] for a job that must succeed.
func (l *Lab) Run(kind jobkind.Kind, fields string, args ...any) Job {
	l.T.Helper()
	job, err := l.Try(kind, fields, args...)
	expect.OK(l.T, err)
	return job
}

// Failure is [Lab.Try] for a job that should fail.
func (l *Lab) Failure(kind jobkind.Kind, fields string, args ...any) error {
	_, err := l.Try(kind, fields, args...)
	return err
}

// Summary returns a job's summary.
func Summary[S any](j Job) S {
	j.lab.T.Helper()
	summary, err := model.Decode[S](j.Summary)
	expect.OK(j.lab.T, err)
	return summary
}

// Rows returns those rows of a job's table that pass all the tests.
func Rows[Row any](j Job, table result.Table[Row], tests ...func(Row) bool) []Row {
	j.lab.T.Helper()
	rows, err := study.ReadTable(j.lab.Context, j.Stored, table)
	expect.OK(j.lab.T, err)
	for _, passes := range tests {
		rows = slices.DeleteFunc(rows, func(row Row) bool { return !passes(row) })
	}
	return rows
}

// Matrix returns one of the job's matrices, or with a layer's name that layer's.
func (j Job) Matrix(name, layer string) model.Matrix {
	j.lab.T.Helper()
	declared, _ := j.kind.Result(name)
	m, err := declared.Open(j.lab.Context, j.Stored, layer)
	expect.OK(j.lab.T, err)
	whole := model.Matrix{MatrixIDs: model.MatrixIDs{Samples: m.Samples, Features: m.Features, Layers: m.Layers}}
	expect.OK(j.lab.T, m.Scan(order.Places(len(m.RowIDs())), func(_ int, values []float32) error {
		row := make([]result.Number, len(values))
		for i, v := range values {
			row[i] = result.Number(Number(string(result.AppendFloat(nil, float64(v), 32)))) // as the API rounds it
		}
		whole.Values = append(whole.Values, row)
		return nil
	}))
	return whole
}

// Everything returns each of the job's results as JSON, by name.
func (j Job) Everything() map[string]string {
	j.lab.T.Helper()
	all := map[string]string{}
	for _, name := range j.Results {
		declared, known := j.kind.Result(name)
		switch {
		case !known:
			j.lab.T.Fatalf("%s jobs do not declare the result %s", j.Kind, name)
		case declared.Row == nil:
			all[name] = string(model.Encode(j.Matrix(name, "")))
		default:
			all[name] = j.tableAsJSON(declared)
		}
	}
	return all
}

func (j Job) tableAsJSON(declared jobkind.Result) string {
	stream, err := j.Stored.Open(j.lab.Context, declared.Name)
	expect.OK(j.lab.T, err)
	reader, err := codec.OpenTable(stream, declared.Row)
	expect.OK(j.lab.T, err)
	all := reflect.MakeSlice(reflect.SliceOf(declared.Row), 0, 0)
	for block := range reader.Blocks() {
		rows, err := reader.Read(block)
		expect.OK(j.lab.T, err)
		all = reflect.AppendSlice(all, rows)
	}
	return string(model.Encode(all.Interface()))
}

// Report returns the job's findings and its methods paragraph, with plain spaces.
func (j Job) Report() (findings, methods string) {
	j.lab.T.Helper()
	report, err := j.kind.Report(j.lab.Context, j.Stored)
	expect.OK(j.lab.T, err)
	plain := func(sentences []string) string {
		return strings.ReplaceAll(strings.Join(sentences, " "), "\u00a0", " ")
	}
	return plain(report.Findings), plain(report.Methods)
}
