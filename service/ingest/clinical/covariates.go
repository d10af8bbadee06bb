package clinical

import (
	"cmp"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

func isNumericColumn(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !table.IsMissing([]byte(cell)) && !table.IsNumeric([]byte(cell)) })
}

// readNumbers parses a column. Its own numbers decide its decimal mark, or else the other columns'.
func (r *reader) readNumbers(column int) ([]float64, error) {
	numbers := &r.Numbers
	if r.options.Decimal == "" {
		numbers.Mark = cmp.Or(markOf(r.cells[column]), r.fileMark)
	}
	values := make([]float64, len(r.lineOf))
	for row, cell := range r.cells[column] {
		var fault string
		if values[row], fault = numbers.Read([]byte(cell)); fault != "" {
			return nil, r.BadCell(r.lineOf[row], column, []byte(cell), fault)
		}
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
func sharedMark(columns [][]string) table.DecimalMark {
	shared := table.DecimalUnknown
	for _, cells := range columns {
		if mark := markOf(cells); mark != table.DecimalUnknown && isNumericColumn(cells) {
			if shared != table.DecimalUnknown && shared != mark {
				return table.DecimalUnknown
			}
			shared = mark
		}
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

func (r *reader) readCovariates(c *dataset.Clinical, columns []int) error {
	if c.Times == nil && columns == nil {
		return ingest.InvalidFile("The table has ids, but no named column of labels.")
	}
	var mixed []string
	for _, column := range columns {
		covariate, err := r.readCovariate(column)
		if err != nil {
			return err
		}
		c.Columns = append(c.Columns, covariate)
		if !covariate.Numeric && isMostlyNumeric(covariate.Values) {
			mixed = append(mixed, covariate.Name)
		}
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
	covariate := dataset.Column{Name: r.Header[column], Values: slices.Clone(r.cells[column]), Numeric: isNumericColumn(r.cells[column])}
	var numbers []float64
	if covariate.Numeric {
		var err error
		if numbers, err = r.readNumbers(column); err != nil {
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
