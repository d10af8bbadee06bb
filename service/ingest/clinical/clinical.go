// Package clinical reads and writes clinical tables.
package clinical

import (
	"bytes"
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

var (
	sampleNames  = table.Words("sample sampleid samples samplename samplebarcode bcrsamplebarcode tumorsamplebarcode geoaccession")
	patientNames = table.Words(`casesubmitterid casessubmitterid submitterid bcrpatientbarcode patientid patient patientbarcode patientidentifier
		participantid participant subjectid subject donorid icgcdonorid caseid`)
	clinicalIDNames = slices.Concat(sampleNames, patientNames, table.Words("barcode id name"))
)

// Read reads a table with a row for each patient or sample.
func Read(ctx context.Context, source ingest.Source, options Options) (*dataset.Clinical, ingest.Report[dataset.ClinicalSummary], error) {
	if err := options.check(); err != nil {
		return nil, ingest.Report[dataset.ClinicalSummary]{}, err
	}
	t, err := table.Open(ctx, source, options.TableOptions, options.isHeader)
	if err != nil {
		return nil, ingest.Report[dataset.ClinicalSummary]{}, err
	}
	defer t.Close()
	r := &reader{Reader: t, options: options}
	content, err := r.read()
	if err != nil {
		return nil, ingest.Report[dataset.ClinicalSummary]{}, err
	}
	return content, ingest.Report[dataset.ClinicalSummary]{Summary: summarize(content), Notes: t.AllNotes()}, nil
}

// A reader holds a whole table, column by column.
type reader struct {
	*table.Reader
	options Options
	cells   [][]string
	lineOf  []int

	fileMark table.DecimalMark
}

func (r *reader) read() (*dataset.Clinical, error) {
	if err := r.load(); err != nil {
		return nil, err
	}
	var columns survivalColumns
	if r.options.Survival != "false" {
		var err error
		if columns, err = r.findSurvival(); err != nil {
			return nil, err
		}
	}
	id, err := r.findID(columns.used())
	if err != nil {
		return nil, err
	}
	if err := r.dropRowsWithoutID(id); err != nil {
		return nil, err
	}
	r.fileMark = sharedMark(slices.Delete(slices.Clone(r.cells), id, id+1))
	c := &dataset.Clinical{IDs: r.cells[id]}
	if r.options.Survival != "false" {
		if err := r.readSurvival(c, columns); err != nil {
			return nil, err
		}
	}
	covariates := r.findCovariates(append(columns.used(), id))
	if err := r.mergeRepeats(c, covariates); err != nil {
		return nil, err
	}
	if err := r.readCovariates(c, covariates); err != nil {
		return nil, err
	}
	c.Patients = statedPatients(c)
	r.noteMissingOutcomes(c)
	return c, r.checkOutcomes(c, ids.Patients(c))
}

func (r *reader) load() error {
	if r.options.Transpose {
		if err := r.Transpose(r.options.isHeader, false); err != nil {
			return err
		}
	}
	r.StartBelow(r.FindHeader(r.options.isHeader, true))
	if err := r.CheckHead(); err != nil {
		return err
	}
	if err := r.CheckShortHeader(clinicalIDNames); err != nil {
		return err
	}
	r.cells = make([][]string, r.Width)
	for r.Next() {
		const rowsPerID = 20 // GDC repeats a patient for each treatment
		if len(r.lineOf) == rowsPerID*r.Limits.Samples {
			return ingest.TooMany("patients or samples", r.Limits.Samples, "--max-samples")
		}
		// TCGA's Biotab files have two more header lines.
		if first := r.Row.Cell(0); len(r.lineOf) == 0 && (bytes.HasPrefix(first, []byte("CDE_ID:")) || bytes.HasPrefix(first, []byte("bcr_patient_"))) {
			r.Skipped.AddLine(r.Row.First)
			continue
		}
		for column := range r.cells {
			r.cells[column] = append(r.cells[column], r.Keep(r.Row.Cell(column)))
		}
		r.lineOf = append(r.lineOf, r.Row.First)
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
		if distinct := len(distinctValues(r.cells[column])); distinct > most && !slices.Contains(taken, column) {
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
		if isRowNumbers := r.Header[column] == "" && r.IsRowNumbers(column); !isRowNumbers || slices.Contains(taken, column+1) || r.Width == column+2 {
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
	for row, cell := range r.cells[id] {
		if cell == "" || cell == "NA" {
			dropped.AddLine(r.lineOf[row])
		} else {
			kept = append(kept, row)
		}
	}
	if len(kept) == 0 {
		return ingest.InvalidFile("The table is empty: no row has an id in column %d. Say which column holds the ids with id_column=.", id+1)
	}
	for column := range r.cells {
		r.cells[column] = pick(r.cells[column], kept)
	}
	r.lineOf = pick(r.lineOf, kept)
	dropped.Note(&r.Notes, "rows_without_id", "Rows without an id were left out.")
	return nil
}

func pick[T any](values []T, rows []int) []T {
	if values == nil || len(rows) == len(values) {
		return values
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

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
