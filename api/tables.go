package api

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// Paging picks some rows of a table or a matrix.
type Paging struct {
	Limit  int `query:"limit" minimum:"0" doc:"At most so many rows. By default, all."`
	Offset int `query:"offset" minimum:"0" doc:"Skip so many rows."`
}

func page[Row any](c *call, p Paging, rows []Row) []Row {
	c.w.Header().Set("X-Total-Count", strconv.Itoa(len(rows)))
	if c.r.URL.Query().Get("limit") == "" {
		p.Limit = -1
	}
	return table.Page(rows, p.Offset, p.Limit)
}

// TableQuery holds the parameters that all tables share. Their filters depend on the row type.
type TableQuery struct {
	Sort string `query:"sort" doc:"Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last."`
	Paging
}

// A Table is rows of one type.
type Table[Row any] struct {
	Items []Row        `json:"items"`
	Total int          `json:"total" doc:"The rows that pass the filters, before limit and offset."`
	Notes result.Notes `json:"notes,omitzero" doc:"Only from a direct analysis."`
}

// A view is the ways to show rows, beyond JSON, TSV and CSV.
type view[Row any] struct {
	draw func(rows []Row) (figure.Figure, error)
	gmt  func(w io.Writer, rows []Row) error
}

func formatsOf(figures, gmt bool) []format {
	formats := []format{formatJSON, formatTSV, formatCSV}
	if gmt {
		formats = append(formats, formatGMT)
	}
	if figures {
		formats = append(formats, formatSVG, formatPNG)
	}
	return formats
}

// filterParameters describes the filters of a row type.
func filterParameters[Row any]() (parameters []*huma.Param) {
	for _, column := range table.Columns[Row]() {
		if !column.Filter {
			continue
		}
		item := &huma.Schema{Type: huma.TypeString}
		switch column.Type.Kind() {
		case reflect.Int:
			item.Type = huma.TypeInteger
		case reflect.Bool:
			item.Type = huma.TypeBoolean
		}
		parameters = append(parameters, &huma.Param{
			Name: column.Name, In: "query", Explode: new(true), Schema: &huma.Schema{Type: huma.TypeArray, Items: item},
			Description: "Only rows with this " + column.Name + ". Repeat it to allow several.",
		})
	}
	if _, tested := table.Find[Row](table.QValue); tested {
		parameters = append(parameters, &huma.Param{
			Name: "max_q", In: "query", Schema: &huma.Schema{Type: huma.TypeNumber, Minimum: new(0.0)}, Description: "Only rows whose q_value is at most this.",
		})
	}
	return parameters
}

// answerTable filters, sorts, pages and writes any table.
func answerTable[Row any](c *call, f format, in TableQuery, t Table[Row], v view[Row]) (err error) {
	query := table.Query{Equal: c.r.URL.Query(), Sort: in.Sort, MaxQ: math.NaN()}
	if text := c.r.URL.Query().Get("max_q"); text != "" {
		if query.MaxQ, err = strconv.ParseFloat(text, 64); err != nil || !(query.MaxQ >= 0) {
			return problem.New(problem.InvalidRequest, "max_q: expected a number such as 0.05, got %s.", problem.Quote(text))
		}
	}
	selected, err := table.Select(t.Items, query)
	if err != nil {
		return err
	}
	t.Items, t.Total = page(c, in.Paging, selected), len(selected)
	return c.answer(http.StatusOK, f, func(w io.Writer) error {
		switch f {
		case formatJSON:
			return t.writeJSON(w)
		case formatGMT:
			return v.gmt(w, t.Items)
		case formatSVG, formatPNG:
			drawing, err := v.draw(t.Items)
			if err != nil {
				return err
			}
			return writeFigure(w, f, drawing)
		}
		return table.WriteDelimited(w, f.separator(), t.Items)
	})
}

// writeJSON never holds the text of all rows at once.
func (t Table[Row]) writeJSON(w io.Writer) error {
	head := fmt.Appendf(nil, `{"total":%d,`, t.Total)
	if t.Notes != nil {
		notes, err := json.Marshal(t.Notes)
		if err != nil {
			return err
		}
		head = fmt.Appendf(head, `"notes":%s,`, notes)
	}
	_, err := fmt.Fprintf(w, `%s"items":`, head)
	if err == nil {
		err = table.WriteJSON(w, t.Items)
	}
	if err == nil {
		_, err = io.WriteString(w, "}\n")
	}
	return err
}

func writeFigure(w io.Writer, f format, drawing figure.Figure) error {
	if f == formatPNG {
		return drawing.PNG(w)
	}
	return drawing.SVG(w)
}

var comparisonFormats = formatsOf(true, false)

// curveRow is a comparison as a table: its curves, one after another.
type curveRow struct {
	Group string `json:"group"`
	result.CurvePoint
}

// answerComparison writes whole, which holds the comparison, as JSON; or else the comparison's curves.
func answerComparison[Whole any](c *call, f format, comparison result.Comparison, whole Whole) error {
	return c.answer(http.StatusOK, f, func(w io.Writer) error {
		switch f {
		case formatJSON:
			table.FillLists(&whole)
			return json.NewEncoder(w).Encode(whole)
		case formatSVG, formatPNG:
			return writeFigure(w, f, figure.KaplanMeier(comparison))
		}
		var rows []curveRow
		for _, group := range comparison.Groups {
			for _, point := range group.Curve {
				rows = append(rows, curveRow{group.Name, point})
			}
		}
		return table.WriteDelimited(w, f.separator(), rows)
	})
}
