// Package matrix reads and writes matrices.
//
//	start.go               where the table starts, and the rows that label its columns
//	long.go                a table with a row for each value
//	layout.go, columns.go  the ids, the orientation, and which columns are samples
//	measures.go, alike.go  several columns for each sample, and columns unlike the rest
//	wide.go                the rows of a table with a column, or a row, for each sample
//	names.go, formats.go   the names and the programs that are known
package matrix

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/guess"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/scratch"
)

// Read reads a table of numbers. Only the ids stay in memory, unless the table is long.
func Read(ctx context.Context, source ingest.Source, options Options) (*Spooled, ingest.Report[dataset.MatrixSummary], error) {
	var report ingest.Report[dataset.MatrixSummary]
	t, err := table.Open(ctx, source, options.TableOptions, options.isHeader)
	if _, isTooWide := errors.AsType[table.TooWide](err); isTooWide && !options.Transpose {
		err = adviseTranspose(err)
	}
	if err != nil {
		return nil, report, err
	}
	defer t.Close()
	kind := guess.Of(t)
	if isOtherKind(kind) && !options.namesColumns() && !options.Transpose && !isDownload(t) {
		return nil, report, kind.Refusal("id_column=")
	}
	m := &Spooled{}
	m.file, err = scratch.NewSpool(source.TempDir)
	if err != nil {
		return nil, report, err
	}
	if source.Spooling != nil {
		source.Spooling(codec.ValuesStream, m.file)
	}
	missing, err := m.fill(ctx, t, options, source.TempDir)
	if err != nil {
		m.Close()
		return nil, report, err
	}
	noteFeatures(t, m.Features)
	report.Notes = t.AllNotes()
	report.Summary = dataset.MatrixSummary{
		Features: len(m.Features), Samples: len(m.Samples), Missing: missing,
		FirstFeatures: ingest.Preview(m.Features), FirstSamples: ingest.Preview(m.Samples),
	}
	return m, report, nil
}

func isOtherKind(kind guess.Kind) bool { return kind != guess.Unknown && kind != guess.Matrix }

func isDownload(t *table.Reader) bool { return string(t.Head[0].Cell(0)) == verbatimCorner }

// fill returns the number of missing values.
func (m *Spooled) fill(ctx context.Context, t *table.Reader, options Options, tempDir string) (missing int, err error) {
	frame, err := start(t, options)
	if err != nil {
		return 0, err
	}
	if err := t.CheckHead(); err != nil {
		return 0, err
	}
	long, isLong, err := findLong(t, options)
	switch {
	case err != nil:
	case isLong:
		missing, err = m.fillFromLong(t, long, options)
	default:
		missing, err = m.fillFromWide(ctx, t, frame, options, tempDir)
	}
	if err != nil {
		return 0, err
	}
	if cell, fault := t.Numbers.Doubt(); fault != "" {
		return 0, ingest.InvalidFile("%s %s", problem.Quote(cell), fault)
	}
	t.Use(table.MapEntryBytes * len(m.Features)) // to find the repeats
	return missing, t.Err
}

func (m *Spooled) fillFromLong(t *table.Reader, long longTable, options Options) (int, error) {
	g, err := long.read(t, options)
	if err != nil {
		return 0, err
	}
	m.Features, m.Samples = g.features.names, g.samples.names
	missing, err := g.writeTo(codec.NewRowWriter(m.file, len(m.Samples)))
	return missing, spoolError(err)
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("spooling the matrix: %w", err)
}

func checkSize(limits ingest.Limits, features, samples int) error {
	switch {
	case features > limits.Features:
		return ingest.TooMany("features", limits.Features, "--max-features")
	case samples > limits.Samples:
		return ingest.TooMany("samples", limits.Samples, "--max-samples")
	}
	return nil
}

// adviseTranspose adds to the problem of too many columns.
func adviseTranspose(err error) error {
	return problem.New(problem.LimitExceeded, "%s If the columns are features, give transpose=true.", err.Error())
}

// dateID matches what spreadsheets make of gene names such as MARCH2 and SEPT9.
var dateID = regexp.MustCompile(`(?i)^(\d\d?[-/ ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([-/ ]\d+)?|` +
	`(feb|mar|apr|sep|oct|nov|dec)-\d\d|\d{4}-\d\d-\d\d( 00:00:00)?|\d\d?/\d\d?/\d{2,4})$`)

func noteFeatures(t *table.Reader, features []string) {
	var repeated, dates []string
	numbered := 0
	seen := make(map[string]int8, len(features))
	for _, id := range features {
		if seen[id] == 1 {
			repeated = append(repeated, id)
		}
		seen[id] = min(seen[id]+1, 2)
		if table.IsInteger([]byte(id)) {
			numbered++
		} else if (id[0] <= '9' || len(id) == len("Sep-02")) && dateID.MatchString(id) {
			dates = append(dates, id)
		}
	}
	if t.IsGrid() && 2*numbered < len(features) { // a date that has lost its format is a count of days
		for _, id := range features {
			if len(id) == len("45000") && table.IsInteger([]byte(id)) && id >= "35000" && id < "55000" {
				dates = append(dates, id)
			}
		}
	}
	t.Notes.Add("repeated_features", "Some feature ids are on several rows. All were kept; a job's duplicates setting says how to combine them.", repeated)
	t.Notes.Add("date_ids", "Some feature ids look like gene names that a spreadsheet turned into dates. They were kept as they are.", dates)
}
