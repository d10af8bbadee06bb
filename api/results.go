package api

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/report"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

func (a *API) resultRoutes() {
	tableRoute(a, result.Modules, "Gene modules", "CLAM. Largest first.", extras[result.Module]{gmt: writeGMT})
	tableRoute(a, result.Genes, "Each gene's module", "CLAM. Every analysed gene, in order of id.", extras[result.Gene]{})
	tableRoute(a, result.Network, "The neighbour graph within modules", "CLAM. It loads in Cytoscape. The figure shows one module: the first that the filters leave.",
		extras[result.Edge]{draw: drawNetwork})
	tableRoute(a, result.ModuleScores, "Module activity in each sample", "CLAM. For each layer that measures at least three of a module's genes.", extras[result.ModuleScore]{})
	tableRoute(a, result.GeneSurvivals, "Survival by single genes", "CLAM with a clinical table. A median split for each gene in a module.", extras[result.GeneSurvival]{})

	tableRoute(a, result.Subtypes, "Each patient's subtype", "HOPES and SNF. In order of id. The figure is the patient scatter.", drawn(figure.Patients))
	tableRoute(a, result.ClusterCounts, "The evidence for each number of subtypes", "HOPES and SNF.", drawn(figure.ClusterCounts))
	tableRoute(a, result.Agreements, "Agreement with layers and clinical columns", "HOPES and SNF. The columns are those in compare.", extras[result.Agreement]{})
	tableRoute(a, result.Markers, "Marker features", "HOPES and SNF. Chosen by MCFS.", extras[result.Marker]{})
	tableRoute(a, result.CoreGenes, "The genes behind the markers", "HOPES and SNF.", extras[result.CoreGene]{})
	a.matrixRoutes()

	tableRoute(a, result.Enrichments, "Enriched terms", "For each module, or for the core genes. Rows with p ≤ 0.05.", drawn(figure.Enrichment))
	tableRoute(a, result.SurvivalTests, "Survival tests", "For subtypes and markers, or for modules. Each row's curves are at survival/{comparison}.", extras[result.SurvivalTest]{})
	resultRoute(a, "survival/{comparison}", doc{"get-comparison", "One survival comparison", "Kaplan-Meier curves, pairwise tests and Cox terms. As TSV or CSV, the curves."},
		answerOf[result.Comparison](a, "The comparison.", comparisonFormats...), comparisonFormats, nil, getComparison)
	resultRoute(a, "report", doc{"get-report", "A report", "CLAM, HOPES and SNF. One self-contained page with findings, figures and a methods paragraph."},
		answerOf[string](a, "The page.", formatHTML), []format{formatHTML}, nil, getReport)

	tableRoute(a, result.SweepRuns, "The modules at each k", "Sweep.", extras[result.SweepRun]{})
	tableRoute(a, result.SweepGenes, "Each gene's module at each k", "Sweep.", extras[result.SweepGene]{})
	tableRoute(a, result.SweepTerms, "Terms and the k at which they are enriched", "Sweep with gene sets. Stable terms come first.", extras[result.SweepTerm]{})
	tableRoute(a, result.Evaluations, "Scores against known modules", "Evaluation.", extras[result.Evaluation]{})
	tableRoute(a, result.Predictions, "The subtypes of new patients", "Classify.", extras[result.Prediction]{})
}

func (in OfJob) ofJob() OfJob { return in }

// resultRoute serves a result once its job has succeeded.
func resultRoute[In interface{ ofJob() OfJob }](a *API, name string, d doc, answer *huma.Response, formats []format, parameters []*huma.Param,
	handle func(c *call, in *In, f format, results *service.Results) error) {
	op := operationsOn(tagResults, "/v1/jobs/{id}/")(http.MethodGet, name, d, http.StatusOK, answer, http.StatusConflict)
	op.Parameters = append([]*huma.Param{formatParameter(formats)}, parameters...)
	route(a, op, func(c *call, in *In) error {
		f, err := c.chooseFormat(formats)
		if err != nil {
			return err
		}
		job := (*in).ofJob()
		results, err := c.workspace.Results(c.context(), job.ID, job.patience())
		if err != nil {
			return err
		}
		defer results.Close()
		return handle(c, in, f, results)
	})
}

// extras are the ways to show a job's table, beyond JSON, TSV and CSV.
type extras[Row any] struct {
	draw func(context.Context, *service.Results, []Row) (figure.Figure, error)
	gmt  func(io.Writer, []Row) error
}

func drawn[Row any](draw func([]Row) figure.Figure) extras[Row] {
	return extras[Row]{draw: func(_ context.Context, _ *service.Results, rows []Row) (figure.Figure, error) { return draw(rows), nil }}
}

type tableInput struct {
	OfJob
	TableQuery
}

func tableRoute[Row any](a *API, name result.Table[Row], summary, description string, more extras[Row]) {
	formats := formatsOf(more.draw != nil, more.gmt != nil)
	resultRoute(a, string(name), doc{"get-" + string(name), summary, description}, answerOf[Table[Row]](a, summary+".", formats...), formats, filterParameters[Row](),
		func(c *call, in *tableInput, f format, results *service.Results) error {
			rows, err := service.ReadTable(c.context(), results, name)
			if err != nil {
				return err
			}
			return answerTable(c, f, in.TableQuery, Table[Row]{Items: rows}, view[Row]{
				gmt:  more.gmt,
				draw: func(rows []Row) (figure.Figure, error) { return more.draw(c.context(), results, rows) },
			})
		})
}

// GMT has no quoting, so its separators cannot stay in an id.
var gmtSeparators = strings.NewReplacer("\t", " ", "\r", " ", "\n", " ")

func writeGMT(w io.Writer, modules []result.Module) error {
	for _, m := range modules {
		fields := slices.Concat([]string{fmt.Sprint("module_", m.Module), "center " + m.Center}, m.Genes)
		for i, field := range fields {
			fields[i] = gmtSeparators.Replace(field)
		}
		if _, err := fmt.Fprintln(w, strings.Join(fields, "\t")); err != nil {
			return err
		}
	}
	return nil
}

func drawNetwork(ctx context.Context, results *service.Results, edges []result.Edge) (figure.Figure, error) {
	modules, err := service.ReadTable(ctx, results, result.Modules)
	if err != nil || len(edges) == 0 {
		return figure.Network(result.Module{}, nil), err
	}
	number := edges[0].Module
	return figure.Network(modules[number-1], slices.DeleteFunc(edges, func(e result.Edge) bool { return e.Module != number })), nil
}

type comparisonInput struct {
	OfJob
	Comparison string `path:"comparison" doc:"The id of a row in survival." example:"subtypes"`
}

func getComparison(c *call, in *comparisonInput, f format, results *service.Results) error {
	rows, err := service.ReadTable(c.context(), results, result.ComparisonTable(in.Comparison))
	if problem.CodeOf(err) == problem.NotFound {
		return problem.New(problem.NotFound, "The job has no comparison %s. If it had a clinical table with outcomes, their ids are in its result survival.", problem.Quote(in.Comparison))
	}
	if err != nil {
		return err
	}
	return answerComparison(c, f, rows[0], rows[0])
}

func hasReport(job service.Job) bool {
	return job.Kind == analysis.KindCLAM || job.Kind == analysis.KindHOPES || job.Kind == analysis.KindSNF
}

func getReport(c *call, _ *OfJob, f format, results *service.Results) error {
	if !hasReport(results.Job) {
		return problem.New(problem.NotFound, "Only clam, hopes and snf jobs have a report.")
	}
	c.w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'")
	return c.answer(http.StatusOK, f, func(w io.Writer) error { return report.Write(c.context(), w, results) })
}
