package api

import (
	"io"
	"net/http"
	"reflect"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

type ofMatrix struct {
	ofJob
	Order string `query:"order" enum:"id,subtype" doc:"The order of the samples: that of the subtypes table (id, the default), or that table sorted by subtype."`
}

func matrixFormats(name string) []format {
	formats := []format{formatJSON, formatTSV, formatCSV, formatNPY}
	if matrixDrawers[name] != nil {
		formats = append(formats, formatSVG, formatPNG)
	}
	return formats
}

func (a *API) matrixRoute(declared jobkind.Result, d doc) {
	formats := matrixFormats(declared.Name)
	parameters := []openapi.Parameter{formatParameter(formats)}
	if declared.Layer != "" {
		parameters = append(parameters, openapi.Query("layer", reflect.TypeFor[string](), declared.Layer, ""))
	}
	d.description += " An npy file holds the values alone; limit=0 gives the samples in its order."
	resultRoute(a, declared.Name, d, answerIn(formats, schemaOf[model.Matrix](a), declared.Title+"."),
		func(c *call, in ofMatrix, results service.Results) error {
			return getMatrix(c, in, results, declared.Name)
		},
		slices.Concat(parameters, pagingParameters, figureParameters(declared.Name))...)
}

func getMatrix(c *call, in ofMatrix, results service.Results, name string) error {
	declared, err := results.Find(name) // each kind opens a matrix in its own way
	if err != nil {
		return err
	}
	f, query := c.chooseFormat(matrixFormats(name)), c.r.URL.Query()
	m, err := c.openMatrix(declared, results.Results, query.Get("layer"), f)
	if err != nil {
		return err
	}
	if f.isFigure() {
		drawing, err := matrixDrawers[name](c.context(), subject{results.Results, query}, m)
		return c.answerFigure(f, drawing, err)
	}
	v := table.View{Matrix: m, Rows: order.Places(len(m.RowIDs())), Columns: order.Places(len(m.Samples))}
	if in.Order == "subtype" {
		if v, err = c.sortBySubtype(v, results); err != nil {
			return err
		}
	}
	c.setTotal(len(v.Rows))
	from, to := table.PageOf(query).Within(len(v.Rows))
	v.Rows = v.Rows[from:to]
	return c.answer(http.StatusOK, f, func(w io.Writer) error {
		switch f {
		case formatJSON:
			return v.WriteJSON(w)
		case formatNPY:
			return v.WriteNPY(w)
		}
		return v.WriteDelimited(w, f.separator())
	})
}

func (c *call) sortBySubtype(v table.View, results service.Results) (table.View, error) {
	if !results.Has(string(result.Subtypes)) {
		return v, problem.Invalid("order: this %s job has no subtypes.", results.Job.Kind)
	}
	patients, err := patientsOf(c.context(), results.Results)
	subtypes := make(map[string]int, len(patients))
	for _, p := range patients {
		subtypes[p.Sample] = p.Subtype
	}
	slices.SortStableFunc(v.Columns, func(a, b int) int { return subtypes[v.Samples[a]] - subtypes[v.Samples[b]] })
	if v.Symmetric() {
		v.Rows = v.Columns
	}
	return v, err
}
