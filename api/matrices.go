package api

import (
	"io"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// A Matrix is a matrix in JSON.
type Matrix struct {
	table.MatrixIDs
	Values [][]result.Number `json:"values" doc:"Row by row, to about 7 digits."`
}

type matrixInput struct {
	OfJob
	Order string `query:"order" enum:"id,subtype" doc:"The order of the samples: that of the subtypes table (id, the default), or that table sorted by subtype."`
	Paging
}

var matrixFormats = []format{formatJSON, formatTSV, formatCSV, formatNPY, formatSVG, formatPNG}

func (a *API) matrixRoutes() {
	byLayer := func(description string) []*huma.Param {
		return []*huma.Param{{Name: "layer", In: "query", Description: description, Schema: &huma.Schema{Type: huma.TypeString}}}
	}
	matrixRoute := func(name, summary, description string, parameters []*huma.Param) {
		resultRoute(a, name, doc{"get-" + name, summary, description + " The figure is a heatmap. An npy file holds the values alone; limit=0 gives the samples in its order."},
			answerOf[Matrix](a, summary+".", matrixFormats...), matrixFormats, parameters,
			func(c *call, in *matrixInput, f format, results *service.Results) error {
				return getMatrix(c, in, f, results, name)
			})
	}
	matrixRoute(result.Similarity, "Patient similarity", "HOPES and SNF.", byLayer("One layer's own affinities, in place of the fused ones."))
	matrixRoute(result.Consensus, "How often patients cluster together", "HOPES and SNF, with resamples.", nil)
	matrixRoute(result.FeatureValues, "The markers' z-scores", "HOPES and SNF. The rows are those of features.", byLayer("Only this layer's markers."))
}

func getMatrix(c *call, in *matrixInput, f format, results *service.Results, name string) error {
	patients, err := service.ReadTable(c.context(), results, result.Subtypes)
	if err != nil {
		return err
	}
	layer, stored := c.r.URL.Query().Get("layer"), name
	if layer != "" {
		place, err := findLayer(results.Job, layer)
		if err != nil {
			return err
		}
		if name == result.Similarity {
			stored = result.LayerSimilarity(place)
		}
	}
	m, err := results.Matrix(c.context(), stored)
	if err != nil {
		return err
	}
	if layer != "" && m.Features != nil {
		m = m.OfLayer(layer)
	}
	return c.answer(http.StatusOK, f, func(w io.Writer) error {
		if f == formatSVG || f == formatPNG {
			return writeFigure(w, f, drawMatrix(name, layer, m, patients))
		}
		v := arrange(m, patients, in.Order == "subtype")
		switch v.Rows = page(c, in.Paging, v.Rows); f {
		case formatJSON:
			return v.WriteJSON(w)
		case formatNPY:
			return v.WriteNPY(w)
		}
		return v.WriteDelimited(w, f.separator())
	})
}

func findLayer(job service.Job, name string) (int, error) {
	var names []string
	for _, layer := range job.Summary.Layers {
		names = append(names, layer.Name)
	}
	if place := slices.Index(names, name); place >= 0 {
		return place, nil
	}
	return 0, problem.New(problem.InvalidRequest, "layer: the job has no layer %s. It has %s.", problem.Quote(name), problem.List(names, len(names)))
}

func arrange(m result.Matrix, patients []result.Patient, bySubtype bool) table.View {
	v := table.View{Matrix: m, Rows: sequence(len(m.RowIDs())), Columns: sequence(len(m.Samples))}
	if bySubtype {
		subtypes := make(map[string]int, len(patients))
		for _, p := range patients {
			subtypes[p.Sample] = p.Subtype
		}
		slices.SortStableFunc(v.Columns, func(a, b int) int { return subtypes[m.Samples[a]] - subtypes[m.Samples[b]] })
	}
	if m.Features == nil {
		v.Rows = v.Columns
	}
	return v
}

func sequence(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func drawMatrix(name, layer string, m result.Matrix, patients []result.Patient) figure.Figure {
	switch {
	case name == result.Consensus:
		return figure.Consensus(m, patients)
	case name == result.FeatureValues:
		return figure.Markers(m, patients)
	case layer != "":
		return figure.Similarity(m, patients, "Patient similarity in "+layer)
	}
	return figure.Similarity(m, patients, "Fused patient similarity")
}
