// Package matrix reads and writes matrices.
package matrix

import (
	"context"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// Read reads a table of numbers with a row for each feature and a column for each sample, or
// the other way round with Transpose. Only the ids stay in memory.
func Read(ctx context.Context, source ingest.Source, options Options) (*Spooled, ingest.Report[dataset.MatrixSummary], error) {
	t, err := table.Open(ctx, source, options.TableOptions, options.isHeader)
	if err != nil {
		return nil, ingest.Report[dataset.MatrixSummary]{}, err
	}
	defer t.Close()
	layout, err := layOut(t, options)
	if err != nil {
		return nil, ingest.Report[dataset.MatrixSummary]{}, err
	}
	r := &reader{Reader: t, layout: layout, options: options, current: make([]float64, len(layout.values)), sampleLines: map[string]int{}}
	r.symbols = findSymbols(t, layout.id, options.Transpose)
	if err := r.checkColumns(); err != nil {
		return nil, ingest.Report[dataset.MatrixSummary]{}, err
	}
	m := &Spooled{}
	if m.file, err = ingest.TempFile(source.TempDir); err != nil {
		return nil, ingest.Report[dataset.MatrixSummary]{}, err
	}
	if err := r.spool(ctx, m, source.TempDir); err != nil {
		m.Close()
		return nil, ingest.Report[dataset.MatrixSummary]{}, err
	}
	return m, r.report(m.Matrix), nil
}

type reader struct {
	*table.Reader
	*layout
	options Options

	current     []float64
	rowIDs      []string
	symbols     symbolColumn
	sampleLines map[string]int // where each sample was, if they are the rows
	rows        int            // read, kept or not
	missing     int
	isHTSeq     bool

	flagged, withoutID, others ingest.Tally
}

func (r *reader) checkColumns() error {
	if r.options.Transpose {
		return r.checkSize(len(r.names), 0)
	}
	columns := make(map[string]int, len(r.names))
	for i, name := range r.names {
		if other, seen := columns[name]; seen {
			return ingest.InvalidFile("The sample %s is in both column %d and column %d of the header. Give each sample its own name, or drop one with ignore_columns=%[3]d. If the columns are features, give transpose=true.",
				problem.Quote(name), other+1, r.values[i]+1)
		}
		columns[name] = r.values[i]
	}
	return r.checkSize(0, len(r.names))
}

func (r *reader) checkSize(features, samples int) error {
	switch {
	case features > r.Limits.Features:
		return ingest.TooMany("features", r.Limits.Features, "--max-features")
	case samples > r.Limits.Samples && !r.options.Transpose:
		return ingest.TooManySamples(r.Limits)
	case samples > r.Limits.Samples:
		return ingest.TooMany("samples", r.Limits.Samples, "--max-samples")
	}
	return nil
}

func (r *reader) spool(ctx context.Context, m *Spooled, tempDir string) (err error) {
	var sink rowSink
	if r.options.Transpose {
		scratch, err := ingest.TempFile(tempDir)
		if err != nil {
			return err
		}
		defer scratch.Close()
		sink = &transposer{ctx: ctx, out: m.file, scratch: scratch, columns: len(r.values), budget: transposeValues}
	} else {
		sink = codec.NewRowWriter(m.file, len(r.values))
	}
	if err := r.readRows(sink); err != nil {
		return err
	}
	if err := r.checkEnd(); err != nil {
		return err
	}
	if err = sink.Flush(); err == nil {
		m.size, err = m.file.Seek(0, io.SeekCurrent)
	}
	if err != nil {
		return fmt.Errorf("spooling the matrix: %w", err)
	}
	m.Symbols = r.symbols.symbols
	if m.Features, m.Samples = r.rowIDs, r.names; r.options.Transpose {
		m.Features, m.Samples = m.Samples, m.Features
	}
	return nil
}

func (r *reader) readRows(sink rowSink) error {
	// The fast path needs the values side by side at the end of the line.
	lead := r.values[0]
	isPlain := lead+len(r.values) == r.Width && !r.zeroIsMissing
	for r.NextLine() {
		missing, scanned := 0, false
		if isPlain {
			missing, scanned = r.ScanNumbers(r.id, lead, r.current)
		}
		if !scanned && !r.FinishRow() {
			continue
		}
		r.rows++
		id, kept := r.rowID()
		if !kept {
			continue
		}
		if !scanned {
			var err error
			if missing, err = r.parseRow(); err != nil {
				return err
			}
		}
		if err := r.checkOtherColumns(); err != nil {
			return err
		}
		if err := r.addRow(id); err != nil {
			return err
		}
		r.missing += missing
		if err := sink.Write(r.current); err != nil {
			return fmt.Errorf("spooling the matrix: %w", err)
		}
	}
	return r.Err
}

func (r *reader) parseRow() (missing int, err error) {
	for i, column := range r.values {
		cell := r.Row.Cell(column)
		value, fault := r.Numbers.Read(cell)
		if fault == table.NotANumber {
			fault += " If the column holds no measurements, name it in ignore_columns=."
		}
		if fault != "" {
			return 0, r.BadCell(r.Row.First, column, cell, fault)
		}
		if math.IsNaN(value) || value == 0 && r.zeroIsMissing {
			value = math.NaN()
			missing++
		}
		r.current[i] = value
	}
	return missing, nil
}

// rowID returns the id of the current row, unless the row is to be left out.
func (r *reader) rowID() (string, bool) {
	cell := r.Row.Cell(r.id)
	if len(cell) == 0 || string(cell) == "NA" && r.fallbackID != table.NoColumn {
		cell = r.Row.Cell(r.fallbackID)
	}
	id, kept := keepName(r.Keep(cell), r.options.Transpose, r.options.SamplePrefix)
	switch {
	case slices.ContainsFunc(r.flags, func(column int) bool { return string(r.Row.Cell(column)) == "+" }):
		r.flagged.Add(cell)
	case len(cell) == 0:
		r.withoutID.AddLine(r.Row.First)
	case !kept:
		r.others.Add(cell)
		r.isHTSeq = r.isHTSeq || htseqSummaries.Has(string(cell))
	default:
		return id, true
	}
	return "", false
}

// checkOtherColumns makes sure that no column was set aside on the strength of its head alone.
func (r *reader) checkOtherColumns() error {
	for _, first := range r.text {
		if table.IsNumeric(r.Row.Cell(first.column)) {
			return r.BadCell(first.line, first.column, first.cell,
				fmt.Sprintf("is not a number, but line %d has one in this column. Write a number or NA, or name the column in ignore_columns=.", r.Row.First))
		}
	}
	for _, column := range r.unnamed {
		if cell := r.Row.Cell(column); table.IsMeasurement(cell) {
			return r.BadCell(r.Row.First, column, cell, fmt.Sprintf("is in a column that has no name. Name it in the header, or give ignore_columns=%d.", column+1))
		}
	}
	return nil
}

func (r *reader) addRow(id string) error {
	r.rowIDs = append(r.rowIDs, id)
	r.symbols.add(r.Reader)
	if !r.options.Transpose {
		return r.checkSize(len(r.rowIDs), 0)
	}
	if other, seen := r.sampleLines[id]; seen {
		return ingest.InvalidFile("The sample %s is on both line %d and line %d. Give each sample its own name. If the rows are features, leave out transpose.", problem.Quote(id), other, r.Row.First)
	}
	r.sampleLines[id] = r.Row.First
	return r.checkSize(0, len(r.rowIDs))
}

func (r *reader) checkEnd() error {
	switch {
	case r.headerless != nil && !r.isHTSeq:
		return r.headerless
	case r.isGEO && r.LastComment != table.GeoTableEnd:
		return ingest.InvalidFile("The GEO file is cut short: it ends at line %d, without %s. Download it again.", r.Row.Last, table.GeoTableEnd)
	case r.promisedRows > 0 && r.rows != r.promisedRows:
		return ingest.InvalidFile("The GCT file promises %d rows on its second line, but has %d. Download it again, or correct that line.", r.promisedRows, r.rows)
	case len(r.rowIDs) == 0:
		return ingest.InvalidFile("The table is empty: none of its %d rows has a usable id in column %d. Check id_column= and sample_prefix=.", r.rows, r.id+1)
	}
	return nil
}

// dateID matches what spreadsheets make of gene names such as MARCH2 and SEPT9.
var dateID = regexp.MustCompile(`(?i)^(\d\d?[-/ ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([-/ ]\d+)?|(feb|mar|apr|sep|oct|nov|dec)-\d\d|\d{4}-\d\d-\d\d( 00:00:00)?|\d\d?/\d\d?/\d{2,4})$`)

func (r *reader) report(m dataset.Matrix) ingest.Report[dataset.MatrixSummary] {
	var repeated, dates []string
	numbered := 0
	seen := make(map[string]int8, len(m.Features))
	for _, id := range m.Features {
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
	if r.IsGrid() && 2*numbered < len(m.Features) { // a workbook stores a date as a count of days
		for _, id := range m.Features {
			if len(id) == len("45000") && table.IsInteger([]byte(id)) && id >= "35000" && id < "55000" {
				dates = append(dates, id)
			}
		}
	}
	r.Notes.Add("repeated_features", "Some feature ids are on several rows. All were kept; a job's duplicates setting says how to combine them.", repeated)
	r.Notes.Add("date_ids", "Some feature ids look like gene names that a spreadsheet turned into dates. They were kept as they are.", dates)
	r.flagged.Note(&r.Notes, "decoys_and_contaminants", "Rows that MaxQuant marks as decoys, contaminants or identified only by site were left out.")
	r.withoutID.Note(&r.Notes, "rows_without_id", "Rows without an id were left out.")
	r.others.Note(&r.Notes, "other_rows", "Rows that hold totals, counts of unassigned reads or annotations were left out.")
	if r.headerless != nil {
		r.Notes.Add("no_header", "HTSeq names no samples, so they were numbered. Add a header to match them with other datasets.", r.names)
	}
	return ingest.Report[dataset.MatrixSummary]{Notes: r.AllNotes(), Summary: dataset.MatrixSummary{
		Features: len(m.Features), Samples: len(m.Samples), Missing: r.missing,
		FirstFeatures: ingest.Preview(m.Features), FirstSamples: ingest.Preview(m.Samples),
	}}
}
