package api

import (
	"io"
	"net/http"
	"reflect"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

func tableFormats(declared jobkind.Result) []format {
	formats := []format{formatJSON, formatTSV, formatCSV}
	if declared.Name == string(result.Modules) {
		formats = append(formats, formatGMT)
	}
	if declared.Name == string(result.Network) {
		formats = append(formats, formatGraphML)
	}
	if tableDrawers[declared.Name] != nil {
		formats = append(formats, formatSVG, formatPNG)
	}
	return formats
}

// pagingParameters pick some rows of a table or a matrix.
var pagingParameters = []openapi.Parameter{
	openapi.Query("limit", reflect.TypeFor[int](), "At most so many rows. By default, all.", `minimum:"0"`),
	openapi.Query("offset", reflect.TypeFor[int](), "Skip so many rows.", `minimum:"0"`),
}

var filterTypes = map[reflect.Kind]reflect.Type{
	reflect.String: reflect.TypeFor[[]string](), reflect.Int: reflect.TypeFor[[]int](), reflect.Bool: reflect.TypeFor[[]bool](),
}

// tableParameters describes what [table.Select] reads.
func tableParameters(declared jobkind.Result) []openapi.Parameter {
	parameters := []openapi.Parameter{formatParameter(tableFormats(declared))}
	for _, column := range table.Filters(declared.Row) {
		description := "Only rows with this " + column.Name + ". Repeat it to allow several."
		if column.Type.Kind() == reflect.Pointer {
			column.Type = column.Type.Elem()
		}
		parameters = append(parameters, openapi.Query(column.Name, filterTypes[column.Type.Kind()], description, `split:"false"`))
	}
	if _, tested := result.FieldNamed(declared.Row, table.QValue); tested {
		parameters = append(parameters, openapi.Query("max_q", reflect.TypeFor[float64](), "Only rows whose q_value is at most this.", `minimum:"0"`))
	}
	if declared.Name == string(result.Network) {
		parameters = append(parameters, undirectedParameter)
	}
	parameters = append(parameters, openapi.Query("sort", reflect.TypeFor[string](),
		"Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.", ""))
	return slices.Concat(parameters, pagingParameters, figureParameters(declared.Name))
}

func (a *API) tableRoute(declared jobkind.Result, d doc) {
	answer := answerIn(tableFormats(declared), a.document.SchemaOf(declared.Page), declared.Title+".")
	resultRoute(a, declared.Name, d, answer, func(c *call, _ ofJob, results service.Results) error {
		if _, err := results.Find(declared.Name); err != nil {
			return err
		}
		rows, err := results.Open(c.context(), declared.Name)
		if err != nil {
			return err
		}
		stored := storedTable{Result: declared, rows: rows, job: results.Results}
		if declared.Name == string(result.Network) && isUndirected(c.r.URL.Query()) {
			return c.answerUndirected(stored)
		}
		return c.answerTable(stored)
	}, tableParameters(declared)...)
}

// A storedTable is a job's, or a direct analysis's with its notes.
type storedTable struct {
	jobkind.Result
	rows  codec.Stream
	job   *study.Results
	notes result.Notes
}

// answerTable filters, sorts, pages and writes any table.
func (c *call) answerTable(t storedTable) error {
	f, query := c.chooseFormat(tableFormats(t.Result)), c.r.URL.Query()
	bytes := table.Bytes(t.rows, query)
	if f.isFigure() {
		bytes = figureBytes(f, drawnTableBytes(t.rows, query))
	}
	if err := c.needOnly(bytes); err != nil {
		return err
	}
	rows, err := table.Select(t.rows, t.Row, query)
	if err != nil {
		return err
	}
	c.setTotal(rows.Total)
	if f.isFigure() {
		drawing, err := tableDrawers[t.Name](c.context(), subject{t.job, query}, rows)
		return c.answerFigure(f, drawing, err)
	}
	return c.answer(http.StatusOK, f, func(w io.Writer) error {
		switch f {
		case formatJSON:
			return rows.WriteJSON(w, t.notes)
		case formatGMT:
			return rows.WriteGMT(w)
		case formatGraphML:
			return writeGraphML(c.context(), w, subject{t.job, query}, rows)
		}
		return rows.WriteDelimited(w, f.separator())
	})
}

func (c *call) setTotal(rows int) { c.w.Header().Set("X-Total-Count", strconv.Itoa(rows)) }
