package clinical

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

func isNumericColumn(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !table.IsNumeric([]byte(cell)) && !table.IsMissing([]byte(cell)) })
}

// readNumbers parses a column. Its own numbers decide its decimal mark, or else the other columns'.
func (r *reader) readNumbers(column int, cells []string) ([]float64, error) {
	numbers := &r.Numbers
	if r.options.Decimal == "" {
		numbers.Reset(cmp.Or(markOf(cells), r.fileMark))
	}
	values := make([]float64, len(cells))
	for row, cell := range cells {
		var fault string
		values[row], fault = numbers.Read([]byte(cell))
		if fault == table.IsADate {
			fault += " Add a column of the days from the start to the end of follow-up, and name it with time_column=."
		}
		if fault != "" {
			return nil, r.BadCell(r.lineOf[row], column, []byte(cell), fault)
		}
	}
	if cell, fault := numbers.Doubt(); fault != "" {
		return nil, r.BadCell(r.lineOf[max(0, slices.Index(cells, cell))], column, []byte(cell), fault)
	}
	return values, nil
}

func markOf(cells []string) table.DecimalMark {
	var numbers table.NumberReader
	for _, cell := range cells {
		numbers.Observe([]byte(cell))
	}
	return numbers.Mark
}

// sharedMark returns the decimal mark that the numeric columns agree on, if they do.
func (r *reader) sharedMark(id int) table.DecimalMark {
	shared := table.DecimalUnknown
	if r.IsWorkbook() { // its text was typed by hand, and follows no one rule
		return shared
	}
	for column, packed := range r.columns {
		if column == id || !strings.ContainsAny(packed.text.String(), ".,") {
			continue
		}
		cells := r.cells(column)
		mark := markOf(cells)
		if mark == table.DecimalUnknown || mark == shared || !isNumericColumn(cells) {
			continue
		}
		if shared != table.DecimalUnknown {
			return table.DecimalUnknown
		}
		shared = mark
	}
	return shared
}

// findCovariates returns the other columns that have a name of their own.
func (r *reader) findCovariates(taken []int) []int {
	var covariates []int
	var setAside ingest.Tally
	seen := map[string]bool{}
	for column, name := range r.Header {
		switch {
		case slices.Contains(taken, column) || name == "" && r.IsEmpty(column):
		case name == "" || seen[name]:
			setAside.Add([]byte(cmp.Or(name, "(no name)")))
		default:
			seen[name], covariates = true, append(covariates, column)
		}
	}
	setAside.Note(&r.Notes, "unnamed_columns", "Columns without a name of their own were set aside.")
	return covariates
}

func (r *reader) readCovariates(c *Table, columns []int) error {
	if c.Times == nil && columns == nil {
		return ingest.InvalidFile("The table has ids, but no named column of labels.")
	}
	var mixed []string
	for _, column := range columns {
		covariate, err := r.readCovariate(column)
		if err != nil {
			return err
		}
		if !covariate.Numeric && isMostlyNumeric(covariate.Values) {
			mixed = append(mixed, covariate.Name)
		}
		r.replace(column, covariate.Values)
		covariate.Values = nil
		c.Columns, c.packed = append(c.Columns, covariate), append(c.packed, r.columns[column])
	}
	r.Notes.Add("text_among_numbers", "These columns hold mostly numbers but also text, so their values count as labels. Write NA in place of the text to use them as numbers.", mixed)
	return nil
}

func isMostlyNumeric(values []string) bool {
	lead := 0
	for _, value := range values {
		if table.IsNumeric([]byte(value)) {
			lead++
		} else if value != "" {
			lead--
		}
	}
	return lead > 0
}

// readCovariate spells each number one way, so that 1.0 and 1 are the same label.
func (r *reader) readCovariate(column int) (dataset.Column, error) {
	cells := r.cells(column)
	covariate := dataset.Column{Name: r.Header[column], Values: cells, Numeric: isNumericColumn(cells)}
	var numbers []float64
	if covariate.Numeric {
		var err error
		numbers, err = r.readNumbers(column, cells)
		if err != nil {
			return covariate, err
		}
	}
	for row, cell := range covariate.Values {
		switch {
		case table.IsMissing([]byte(cell)):
			covariate.Values[row] = ""
		case !covariate.Numeric:
			covariate.Values[row] = norm.NFC.String(cell)
		case !table.IsInteger([]byte(cell)): // which may be a code, with zeros in front or too many digits
			covariate.Values[row] = string(table.AppendNumber(nil, numbers[row]))
		}
	}
	return covariate, nil
}
