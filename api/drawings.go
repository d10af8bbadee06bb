package api

import (
	"context"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/writeup"
)

// A result has a figure if its name is in one of these two lists.
var (
	tableDrawers = map[string]tableDrawer{
		string(result.Subtypes):      drawNamed(drawPatients),
		string(result.ClusterCounts): cautious(drawAll(figure.ClusterCounts)),
		string(result.Factors):       drawAll(figure.Factors),
		string(result.Enrichments):   drawEach(figure.Enrichment),
		string(result.Network):       drawNetwork,

		string(result.Differentials): drawNamed(figure.Volcanoes),
		string(result.Pathways):      drawNamed(figure.Pathways),
		string(result.Mutations):     drawOncoprint,

		string(result.SampleQualities): drawAll(figure.SampleQuality),
		string(result.LayerAgreements): drawAll(figure.LayerAgreement),
		string(result.ComponentTraits): drawAll(figure.ComponentTraits),
		string(result.ModuleTraits):    drawEach(figure.ModuleTraits),
		string(result.Preservations):   drawAll(figure.Preservation),
	}
	matrixDrawers = map[string]matrixDrawer{
		result.Similarity:    drawSimilarity,
		result.Consensus:     bySubtype(figure.Consensus),
		result.FeatureValues: bySubtype(figure.Markers),
	}
)

// A subject is what a drawer may consult, beside the result that it draws.
type subject struct {
	job   *study.Results // nil for a direct analysis
	query url.Values
}

type (
	tableDrawer  func(context.Context, subject, *table.Selection) (figure.Figure, error)
	matrixDrawer func(context.Context, subject, result.Matrix) (figure.Figure, error)
)

// draw draws one of a report's figures, as the route of its result would.
func (c *call) draw(results service.Results, f writeup.Figure) (none figure.Figure, err error) {
	ctx := c.context()
	if id, is := strings.CutPrefix(f.Result, string(result.ComparisonTable(""))); is {
		return c.drawSurvival(results, id, f.Query)
	}
	declared, err := results.Find(f.Result)
	if err != nil {
		return none, err
	}
	about := subject{results.Results, f.Query}
	if declared.Row == nil {
		m, err := c.openMatrix(declared, results.Results, f.Query.Get("layer"), formatSVG)
		if err != nil {
			return none, err
		}
		return matrixDrawers[f.Result](ctx, about, m)
	}
	stream, err := results.Open(ctx, f.Result)
	if err != nil {
		return none, err
	}
	if err := c.needOnly(figureBytes(formatSVG, drawnTableBytes(stream, f.Query))); err != nil {
		return none, err
	}
	rows, err := table.Select(stream, declared.Row, f.Query)
	if err != nil {
		return none, err
	}
	return tableDrawers[f.Result](ctx, about, rows)
}

func (c *call) answerFigure(f format, drawing figure.Figure, err error) error {
	if err != nil {
		return err
	}
	if f == formatSVG {
		return c.answer(http.StatusOK, f, drawing.SVG)
	}
	if err := c.need(drawingBytes + drawing.PNGBytes()); err != nil {
		return err
	}
	return c.answer(http.StatusOK, f, drawing.PNG)
}

// drawAll suits a table with a row for each patient, or fewer.
func drawAll[Row any](draw func([]Row) figure.Figure) tableDrawer {
	return func(_ context.Context, _ subject, rows *table.Selection) (figure.Figure, error) {
		drawing := draw(slices.Collect(table.Rows[Row](rows)))
		return drawing, rows.Err()
	}
}

// cautious suits a figure of subtypes, which must say first if the data show none.
func cautious(draw tableDrawer) tableDrawer {
	return func(ctx context.Context, about subject, rows *table.Selection) (figure.Figure, error) {
		drawing, err := draw(ctx, about, rows)
		return drawing.Under(subtypes.Caution(about.job.Job)), err
	}
}

// drawEach suits a table that may be too large to hold.
func drawEach[Row any](draw func(iter.Seq[Row]) figure.Figure) tableDrawer {
	return func(_ context.Context, _ subject, rows *table.Selection) (figure.Figure, error) {
		drawing := draw(table.Rows[Row](rows))
		return drawing, rows.Err()
	}
}

// patientsOf returns nothing for a job without subtypes.
func patientsOf(ctx context.Context, job *study.Results) ([]result.Patient, error) {
	if !job.Has(string(result.Subtypes)) {
		return nil, nil
	}
	return study.ReadTable(ctx, job, result.Subtypes)
}

func bySubtype(draw func(result.Matrix, figure.Subtypes) (figure.Figure, error)) matrixDrawer {
	return func(ctx context.Context, about subject, m result.Matrix) (figure.Figure, error) {
		shown, err := about.subtypes(ctx, m.Samples)
		if err != nil {
			return figure.Figure{}, err
		}
		drawing, err := draw(m, shown)
		return drawing.Under(subtypes.Caution(about.job.Job)), err
	}
}

func drawSimilarity(ctx context.Context, about subject, m result.Matrix) (figure.Figure, error) {
	title := "Fused patient similarity"
	if layer := about.query.Get("layer"); layer != "" {
		title = "Patient similarity in " + layer
	}
	return bySubtype(func(m result.Matrix, shown figure.Subtypes) (figure.Figure, error) {
		return figure.Similarity(m, shown, title)
	})(ctx, about, m)
}
