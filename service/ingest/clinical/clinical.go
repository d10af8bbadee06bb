// Package clinical reads and writes clinical tables.
package clinical

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/guess"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

var (
	sampleNames  = table.Words("sample sampleid samples samplename samplebarcode bcrsamplebarcode tumorsamplebarcode geoaccession")
	patientNames = table.Words(`casesubmitterid casessubmitterid submitterid bcrpatientbarcode patientbcrpatientbarcode patientid patient
		patientbarcode patientidentifier participantid participant subjectid subject donorid icgcdonorid caseid`)
	clinicalIDNames = slices.Concat(sampleNames, patientNames, table.Words("barcode id name hybridizationref"))

	// geneNames head the ids of a matrix, which could otherwise pass for a table of numeric labels.
	geneNames = table.Words("feature gene geneid genesymbol hugosymbol idref probe protein mirna")
)

// A Table is a clinical dataset whose covariates are still packed.
type Table struct {
	dataset.Clinical // its columns have no values
	packed           []*packedColumn
}

// Column unpacks one of the columns.
func (t *Table) Column(i int) dataset.Column {
	column := t.Columns[i]
	column.Values = t.packed[i].unpack()
	return column
}

// Unpacked returns the whole dataset.
func (t *Table) Unpacked() *dataset.Clinical {
	c := t.Clinical
	c.Columns = slices.Clone(c.Columns)
	for i := range c.Columns {
		c.Columns[i] = t.Column(i)
	}
	return &c
}

// Read reads a table with a row for each patient or sample.
func Read(ctx context.Context, source ingest.Source, options Options) (*Table, ingest.Report[dataset.ClinicalSummary], error) {
	var report ingest.Report[dataset.ClinicalSummary]
	if err := options.check(); err != nil {
		return nil, report, err
	}
	t, err := table.Open(ctx, source, options.TableOptions, options.isHeader)
	if err != nil {
		return nil, report, err
	}
	defer t.Close()
	r := &reader{Reader: t, options: options}
	if !options.Transpose && options.IDColumn == "" {
		r.kind = guess.Of(t)
	}
	content, err := r.read()
	if err != nil {
		return nil, report, r.kind.Explain(err, "id_column=", guess.Clinical, guess.Matrix)
	}
	report.Summary, report.Notes = summarize(&content.Clinical), t.AllNotes()
	return content, report, nil
}

// A reader holds a whole table, column by column.
type reader struct {
	*table.Reader
	options Options
	kind    guess.Kind

	columns []*packedColumn
	rows    []int // that are still in the table
	lineOf  []int // of each of those

	fileMark table.DecimalMark
}

func (r *reader) read() (*Table, error) {
	if err := r.start(); err != nil {
		return nil, err
	}
	if err := r.load(); err != nil {
		return nil, err
	}
	survival, err := r.findSurvival()
	if err != nil {
		return nil, err
	}
	id, err := r.findID(survival.used())
	if err != nil {
		return nil, err
	}
	if err := r.dropRowsWithoutID(id); err != nil {
		return nil, err
	}
	r.fileMark = r.sharedMark(id)
	content := &Table{Clinical: dataset.Clinical{IDs: r.cells(id)}}
	c := &content.Clinical
	if survival.found {
		if err := r.readSurvival(c, survival); err != nil {
			return nil, err
		}
	}
	covariates := r.findCovariates(append(survival.used(), id))
	if err := r.mergeRepeats(c, covariates); err != nil {
		return nil, err
	}
	if err := r.readCovariates(content, covariates); err != nil {
		return nil, err
	}
	c.Patients = statedPatients(content)
	r.noteMissingOutcomes(c)
	if r.Err != nil {
		return nil, r.Err
	}
	return content, r.checkOutcomes(c, ids.Patients(c))
}

// start finds the header, and turns a table that has a column for each patient, as Firehose's have.
func (r *reader) start() error {
	isTurned := !r.options.Transpose && r.hasVariablesInRows()
	if isTurned {
		r.kind = guess.Clinical
		r.Notes.AddCount("transposed", "The rows are named like clinical variables, so the columns were read as patients.", 1, nil)
	}
	if isTurned || r.options.Transpose {
		if err := r.Transpose(r.options.isHeader, false); err != nil {
			return err
		}
	}
	r.StartBelow(r.FindHeader(r.options.isHeader, true))
	isOfGenes := r.kind == guess.Matrix && r.Width > 0 && geneNames.Has(table.NameKey(r.Header[0]))
	if isOfGenes || r.kind == guess.Mutations {
		return r.kind.Refusal("id_column=")
	}
	if err := r.CheckHead(); err != nil {
		return err
	}
	return r.CheckShortHeader(clinicalIDNames)
}

func (r *reader) hasVariablesInRows() bool {
	rows := table.WithoutComments(r.Head)
	namesTime := func(name string) bool { return timeNames.Has(timeKey(name)) || deathTimes.Has(fieldKey(name)) }
	if slices.ContainsFunc(r.FirstWideRow().Strings(), namesTime) {
		return false
	}
	namesSurvival := func(row *table.Row) bool {
		name := string(row.Cell(0))
		return row.Size() > 1 && (namesTime(name) || followUpTimes.Has(fieldKey(name)) || plainEvents.Has(fieldKey(name)) || overallEvents.Has(fieldKey(name)))
	}
	return r.options.Survival != "false" && table.CountRows(rows, namesSurvival) >= 2
}

func (r *reader) load() error {
	const (
		rowsPerID = 20  // GDC repeats a patient for each treatment
		rowBytes  = 640 // a few unpacked columns, the outcomes, and the maps that find repeats
	)
	r.columns = make([]*packedColumn, r.Width)
	for column := range r.columns {
		r.columns[column] = new(packedColumn)
	}
	for r.Next() {
		if len(r.rows) == rowsPerID*r.Limits.Samples {
			return ingest.TooMany("patients or samples", r.Limits.Samples, "--max-samples")
		}
		// TCGA's Biotab files have two more header lines.
		first := r.Row.Cell(0)
		if len(r.rows) == 0 && (bytes.HasPrefix(first, []byte("CDE_ID:")) || bytes.HasPrefix(first, []byte("bcr_patient_"))) {
			r.Skipped.AddLine(r.Row.First)
			continue
		}
		r.Use(rowBytes)
		for column, packed := range r.columns {
			cell := r.Row.Cell(column)
			if r.Row.IsNumber(column) {
				cell = table.Unambiguous(cell)
			}
			packed.add(r.Reader, cell)
		}
		r.rows, r.lineOf = append(r.rows, len(r.rows)), append(r.lineOf, r.Row.First)
	}
	return r.Err
}

// findID returns the column with the most distinct values among those named like ids, so that
// samples win over their patients. Without any, it returns the first.
func (r *reader) findID(taken []int) (int, error) {
	best, err := r.Column("id_column", r.options.IDColumn)
	if err != nil || best != table.NoColumn {
		return best, err
	}
	keys, most := table.NameKeys(r.Header), 0
	consider := func(column int) {
		distinct := len(distinctValues(r.cells(column)))
		if distinct > most && !slices.Contains(taken, column) {
			best, most = column, distinct
		}
	}
	for _, name := range clinicalIDNames {
		if column := slices.Index(keys, name); column >= 0 {
			consider(column)
		}
	}
	if r.Header[0] == "" && !r.Every(0, table.IsInteger) { // R's row names
		consider(0)
	}
	for column := 0; best == table.NoColumn && column < r.Width; column++ {
		if slices.Contains(taken, column) {
			break
		}
		isRowNumbers := r.Header[column] == "" && r.IsRowNumbers(column)
		if !isRowNumbers || slices.Contains(taken, column+1) || r.Width == column+2 {
			consider(column)
		}
	}
	if best == table.NoColumn {
		return best, ingest.InvalidFile("No column is named like patient or sample ids. Say which of %s holds them with id_column=.", problem.List(r.Header, 20))
	}
	return best, nil
}

func distinctValues(cells []string) []string {
	values := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	slices.Sort(values)
	return slices.Compact(values)
}

func (r *reader) dropRowsWithoutID(id int) error {
	var kept []int
	var dropped ingest.Tally
	for row, cell := range r.cells(id) {
		switch {
		case cell == "" || cell == "NA":
			dropped.AddLine(r.lineOf[row])
		case strings.EqualFold(cell, "total"):
			r.Notes.Add("other_rows", "A row of totals was left out.", []string{cell})
		default:
			kept = append(kept, row)
		}
	}
	if len(kept) == 0 {
		return ingest.InvalidFile("The table is empty: no row has an id in column %d. Say which column holds the ids with id_column=.", id+1)
	}
	r.keepRows(kept)
	dropped.Note(&r.Notes, "rows_without_id", "Rows without an id were left out.")
	return nil
}

func (r *reader) keepRows(kept []int) { r.rows, r.lineOf = pick(r.rows, kept), pick(r.lineOf, kept) }

func summarize(c *dataset.Clinical) dataset.ClinicalSummary {
	hadEvent := map[string]bool{}
	for row, patient := range ids.Patients(c) {
		hadEvent[patient] = hadEvent[patient] || c.Events != nil && c.Events[row] && !math.IsNaN(c.Times[row])
	}
	summary := dataset.ClinicalSummary{
		Patients: len(hadEvent), FirstSamples: ingest.Preview(c.IDs),
		TimeColumn: c.TimeColumn, EventColumn: c.EventColumn, TimeUnit: c.TimeUnit,
	}
	if c.Events != nil {
		summary.Events = new(0)
		for _, event := range hadEvent {
			if event {
				*summary.Events++
			}
		}
	}
	for _, column := range c.Columns {
		summary.Columns = append(summary.Columns, column.Name)
	}
	return summary
}
