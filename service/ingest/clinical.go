package ingest

import (
	"bytes"
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
)

var (
	sampleNames  = words("sample sampleid samples samplename samplebarcode bcrsamplebarcode tumorsamplebarcode geoaccession")
	patientNames = words(`casesubmitterid casessubmitterid submitterid bcrpatientbarcode patientid patient patientbarcode patientidentifier
		participantid participant subjectid subject donorid icgcdonorid caseid`)
	clinicalIDNames = slices.Concat(sampleNames, patientNames, words("barcode id name"))
)

// Clinical reads a table with a row for each patient or sample.
func Clinical(ctx context.Context, source Source, options ClinicalOptions) (*dataset.Clinical, Report, error) {
	if err := options.check(); err != nil {
		return nil, Report{}, err
	}
	t, err := openTable(ctx, source, options.TableOptions, options.isHeader)
	if err != nil {
		return nil, Report{}, err
	}
	defer t.close()
	r := &clinicalReader{table: t, options: options}
	clinical, err := r.read()
	if err != nil {
		return nil, Report{}, err
	}
	return clinical, Report{Summary: summarizeClinical(clinical), Notes: t.allNotes()}, nil
}

func (o ClinicalOptions) check() error {
	if _, err := choose("survival", o.Survival, map[string]bool{"true": true, "false": false}); err != nil {
		return err
	}
	if o.TimeUnit != "" && !timeUnits.has(o.TimeUnit) {
		return invalidOption("time_unit is %s, but must be one of %s.", problem.Quote(o.TimeUnit), problem.List(timeUnits, len(timeUnits)))
	}
	if o.Survival == "false" && o.choosesSurvival() {
		return invalidOption("survival=false cannot go with time_column, event_column, event_value or time_unit.")
	}
	return nil
}

func (o ClinicalOptions) choosesSurvival() bool {
	return o.TimeColumn+o.EventColumn+o.EventValue+o.TimeUnit != ""
}

func (o ClinicalOptions) isHeader(cells []string) bool {
	return mentions(cells, o.IDColumn, o.TimeColumn, o.EventColumn) || slices.ContainsFunc(cells, func(cell string) bool {
		return clinicalIDNames.has(nameKey(cell)) || timeNames.has(timeKey(cell))
	})
}

// A clinicalReader holds a whole table, column by column.
type clinicalReader struct {
	*table
	options ClinicalOptions
	cells   [][]string
	lineOf  []int

	fileMark decimalMark
}

func (r *clinicalReader) read() (*dataset.Clinical, error) {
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

func (r *clinicalReader) load() error {
	if r.options.Transpose {
		if err := r.transpose(r.options.isHeader, false); err != nil {
			return err
		}
	}
	r.startBelow(r.findHeader(r.options.isHeader, true))
	if err := r.checkHead(); err != nil {
		return err
	}
	if err := r.checkShortHeader(clinicalIDNames); err != nil {
		return err
	}
	r.cells = make([][]string, r.width)
	for r.next() {
		const rowsPerID = 20 // GDC repeats a patient for each treatment
		if len(r.lineOf) == rowsPerID*r.limits.Samples {
			return tooMany("patients or samples", r.limits.Samples, "--max-samples")
		}
		// TCGA's Biotab files have two more header lines.
		if first := r.row.cell(0); len(r.lineOf) == 0 && (bytes.HasPrefix(first, []byte("CDE_ID:")) || bytes.HasPrefix(first, []byte("bcr_patient_"))) {
			r.skipped.addLine(r.row.first)
			continue
		}
		for column := range r.cells {
			r.cells[column] = append(r.cells[column], r.keep(r.row.cell(column)))
		}
		r.lineOf = append(r.lineOf, r.row.first)
	}
	return r.err
}

// findID returns the column with the most distinct values among those named like ids, so that
// samples win over their patients. Without any, it returns the first.
func (r *clinicalReader) findID(taken []int) (int, error) {
	best, err := r.column("id_column", r.options.IDColumn)
	if err != nil || best != noColumn {
		return best, err
	}
	keys, most := nameKeys(r.header), 0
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
	if r.header[0] == "" && !r.every(0, isInteger) { // R's row names
		consider(0)
	}
	for column := 0; best == noColumn && column < r.width; column++ {
		if slices.Contains(taken, column) {
			break
		}
		if isRowNumbers := r.header[column] == "" && r.isRowNumbers(column); !isRowNumbers || slices.Contains(taken, column+1) || r.width == column+2 {
			consider(column)
		}
	}
	if best == noColumn {
		return best, invalidFile("No column is named like patient or sample ids. Say which of %s holds them with id_column=.", problem.List(r.header, 20))
	}
	return best, nil
}

func distinctValues(cells []string) []string {
	values := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	slices.Sort(values)
	return slices.Compact(values)
}

func (r *clinicalReader) dropRowsWithoutID(id int) error {
	var kept []int
	var dropped tally
	for row, cell := range r.cells[id] {
		if cell == "" || cell == "NA" {
			dropped.addLine(r.lineOf[row])
		} else {
			kept = append(kept, row)
		}
	}
	if len(kept) == 0 {
		return invalidFile("The table is empty: no row has an id in column %d. Say which column holds the ids with id_column=.", id+1)
	}
	for column := range r.cells {
		r.cells[column] = pick(r.cells[column], kept)
	}
	r.lineOf = pick(r.lineOf, kept)
	dropped.note(&r.notes, "rows_without_id", "Rows without an id were left out.")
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

func summarizeClinical(c *dataset.Clinical) dataset.Summary {
	hadEvent := map[string]bool{}
	for row, patient := range ids.Patients(c) {
		hadEvent[patient] = hadEvent[patient] || c.Events != nil && c.Events[row] && !math.IsNaN(c.Times[row])
	}
	summary := dataset.Summary{
		Patients: new(len(hadEvent)), FirstSamples: preview(c.IDs),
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
