package matrix

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/scratch"
)

// A wideReader streams a table that has a column for each sample, or for each feature.
type wideReader struct {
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

	marked, withoutID, others ingest.Tally
}

func (m *Spooled) fillFromWide(ctx context.Context, t *table.Reader, f frame, options Options, tempDir string) (int, error) {
	layout, err := layOut(t, f, options)
	if err != nil {
		return 0, err
	}
	r := &wideReader{Reader: t, layout: layout, options: options, current: make([]float64, len(layout.values)), sampleLines: map[string]int{}}
	r.symbols = findSymbols(t, layout.id, layout.samplesInRows)
	if err := r.checkColumns(); err != nil {
		return 0, err
	}
	var sink rowSink = codec.NewRowWriter(m.file, len(r.values))
	if r.samplesInRows {
		bands, err := scratch.File(tempDir)
		if err != nil {
			return 0, err
		}
		defer bands.Close()
		sink = &transposer{ctx: ctx, out: m.file, scratch: bands, columns: len(r.values), budget: transposeValues}
	}
	if err := r.readRows(sink); err != nil {
		return 0, err
	}
	if err := r.checkRows(); err != nil {
		return 0, err
	}
	m.Features, m.Samples, m.Symbols = r.rowIDs, namesOf(r.values), r.symbols.symbols
	if r.samplesInRows {
		m.Features, m.Samples = m.Samples, m.Features
	}
	r.note()
	return r.missing, spoolError(sink.Flush())
}

func (r *wideReader) checkColumns() error {
	if r.samplesInRows {
		return checkSize(r.Limits, len(r.values), 0)
	}
	places := make(map[string]int, len(r.values))
	for _, c := range r.values {
		if other, seen := places[c.name]; seen {
			return ingest.InvalidFile("The sample %s is in both column %d and column %d of the header. Give each sample its own name, "+
				"or drop one with ignore_columns=%[3]d. If the columns are features, give transpose=true.", problem.Quote(c.name), other+1, c.place+1)
		}
		places[c.name] = c.place
	}
	if err := checkSize(r.Limits, 0, len(r.values)); err != nil {
		return adviseTranspose(err)
	}
	return nil
}

func (r *wideReader) readRows(sink rowSink) error {
	// The fast path needs the values side by side at the end of the line.
	lead := r.values[0].place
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
			missing, err = r.parseRow()
			if err != nil {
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
			return spoolError(err)
		}
	}
	return r.Err
}

func (r *wideReader) parseRow() (missing int, err error) {
	for i, c := range r.values {
		value, fault := readValue(r.Reader, c.place, r.zeroIsMissing)
		if fault != "" {
			return 0, r.BadCell(r.Row.First, c.place, r.Row.Cell(c.place), fault+r.adviceOn(c, fault))
		}
		if math.IsNaN(value) {
			missing++
		}
		r.current[i] = value
	}
	return missing, nil
}

// adviceOn offers to drop a column with a bad cell, unless it is named as the samples are.
func (r *wideReader) adviceOn(c column, fault string) string {
	series, _ := sortByName(r.values)
	if fault != table.NotANumber && fault != table.IsADate || slices.Contains(series, c) {
		return ""
	}
	return " If the column holds no measurements, name it in ignore_columns=."
}

// readValue reads a cell of the current row.
func readValue(t *table.Reader, place int, zeroIsMissing bool) (value float64, fault string) {
	value, fault = t.Numbers.Number(&t.Row, place)
	if fault == "" && value == 0 && zeroIsMissing || fault != "" && isAbsent(t.Row.Cell(place)) {
		return math.NaN(), ""
	}
	return value, fault
}

// rowID returns the id of the current row, unless the row is to be left out.
func (r *wideReader) rowID() (string, bool) {
	cell := r.Row.Cell(r.id)
	for _, fallback := range r.fallbackIDs {
		if fallback != table.NoColumn && (len(cell) == 0 || string(cell) == "NA") {
			cell = r.Row.Cell(fallback)
		}
	}
	if r.region != nil && len(cell) > 0 {
		cell = fmt.Appendf(nil, "%s:%s-%s", cell, r.Row.Cell(r.region[0]), r.Row.Cell(r.region[1]))
	}
	id, kept := r.keepRow(r.Keep(cell))
	switch {
	case slices.ContainsFunc(r.marks, func(m rowMark) bool { return m.isOn(&r.Row) }):
		r.marked.Add(cell)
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

// keepRow returns the name under which a row is kept, if it is a feature or a sample.
func (r *wideReader) keepRow(name string) (string, bool) {
	switch {
	case r.verbatim && !r.samplesInRows:
		return name, true
	case !r.samplesInRows:
		return name, !isSummary(name)
	case describesFeatures(name) || statisticNames.Has(table.NameKey(name)) || statisticWords.Has(table.NameKey(name)),
		r.notSamples != nil && r.notSamples.MatchString(name):
		return "", false
	}
	return cutPrefix(name, r.options.SamplePrefix)
}

func isSummary(name string) bool {
	return htseqSummaries.Has(name) || table.IsOneOf([]byte(name), summaryRows)
}

// checkOtherColumns makes sure that no column was set aside on the strength of its head alone.
func (r *wideReader) checkOtherColumns() error {
	for _, first := range r.text {
		if table.IsNumeric(r.Row.Cell(first.column)) {
			return r.BadCell(first.line, first.column, first.cell, fmt.Sprintf(
				"is not a number, but line %d has one in this column. Write a number or NA, or name the column in ignore_columns=.", r.Row.First))
		}
	}
	for _, place := range r.unnamed {
		if cell := r.Row.Cell(place); table.IsMeasurement(cell) {
			return r.BadCell(r.Row.First, place, cell, fmt.Sprintf("is in a column that has no name. Name it in the header, or give ignore_columns=%d.", place+1))
		}
	}
	for _, place := range r.blank {
		if cell := r.Row.Cell(place); table.IsNumeric(cell) {
			return r.BadCell(r.Row.First, place, cell, "is the first number in a column that is not named as the samples are. "+
				"Name the column in ignore_columns= if it is an annotation, or in keep_columns= if it is a sample.")
		}
	}
	return nil
}

func (r *wideReader) addRow(id string) error {
	r.rowIDs = append(r.rowIDs, id)
	r.symbols.add(r.Reader)
	if !r.samplesInRows {
		return checkSize(r.Limits, len(r.rowIDs), 0)
	}
	if other, seen := r.sampleLines[id]; seen {
		return ingest.InvalidFile("The sample %s is on both line %d and line %d. Give each sample its own name. "+
			"If the rows are features, leave out transpose and give feature_column=%d.", problem.Quote(id), other, r.Row.First, r.id+1)
	}
	r.sampleLines[id] = r.Row.First
	r.Use(table.MapEntryBytes)
	if len(r.rowIDs)*len(r.values) <= transposeValues+len(r.values) {
		r.Use(transposeBytes * len(r.values))
	}
	if r.Err != nil {
		return r.Err
	}
	return checkSize(r.Limits, 0, len(r.rowIDs))
}

func (r *wideReader) checkRows() error {
	switch {
	case r.headerless != nil && !r.isHTSeq:
		return r.headerless
	case len(r.rowIDs) == 0:
		return ingest.InvalidFile("The table is empty: none of its %d rows has a usable id in column %d. Check id_column= and sample_prefix=.", r.rows, r.id+1)
	case r.seemsLong():
		return askForLongColumns(r.Reader)
	}
	return r.checkEnd(r.Reader, r.rows)
}

// seemsLong reports whether a table whose names did not show it has a row for each value: most of
// its ids repeat, beside few columns of values and some other.
func (r *wideReader) seemsLong() bool {
	const fewValues = 2
	if len(r.values) > fewValues || r.Width == len(r.values)+1 || r.samplesInRows || r.options.IDColumn != "" {
		return false
	}
	r.Use(table.MapEntryBytes * len(r.rowIDs))
	return r.Err == nil && 2*len(setOf(r.rowIDs)) <= len(r.rowIDs)
}

func (r *wideReader) note() {
	r.marked.Note(&r.Notes, "decoys_and_contaminants", "Rows that "+r.format.name+" marks as decoys, contaminants, controls or unsure were left out.")
	r.withoutID.Note(&r.Notes, "rows_without_id", "Rows without an id were left out.")
	r.others.Note(&r.Notes, "other_rows", "Rows that hold totals, unassigned reads, annotations or a kit's controls were left out.")
	if r.headerless != nil {
		r.Notes.Add("no_header", "HTSeq names no samples, so they were numbered. Add a header to match them with other datasets.", namesOf(r.values))
	}
}
