package api

import (
	"io"
	"net/http"
	"slices"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/api/report"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/writeup"
)

// resultRoutes gives a route to each result in the catalog.
func (a *API) resultRoutes() {
	var served []string
	for _, kind := range a.service.Catalog.Jobs {
		for _, declared := range kind.Results {
			if slices.Contains(served, declared.Name) {
				continue
			}
			served = append(served, declared.Name)
			from := a.kindsThat(func(k jobkind.Kind) bool { _, has := k.Result(declared.Name); return has })
			d := doc{"get-" + declared.Name, declared.Title, "From " + from + " jobs. " + declared.Description}
			if declared.Row != nil {
				a.tableRoute(declared, d)
			} else {
				a.matrixRoute(declared, d)
			}
		}
	}
	a.comparisonRoute()
	formats := []format{formatHTML}
	d := doc{"get-report", "A report", "From " + a.kindsThat(hasReport) + " jobs. One self-contained page with findings, figures and a methods paragraph."}
	resultRoute(a, "report", d, answerIn(formats, openapi.Text(), "The page."), getReport, formatParameter(formats))
}

// kindsThat names the kinds of job that pass a test.
func (a *API) kindsThat(passes func(jobkind.Kind) bool) string {
	var names []string
	for _, kind := range a.service.Catalog.Jobs {
		if passes(kind) {
			names = append(names, string(kind.Name))
		}
	}
	return prose.Series(names)
}

func (in ofJob) job() ofJob { return in }

// resultRoute serves a result once its job has succeeded.
func resultRoute[In interface{ job() ofJob }](a *API, path string, d doc, answer openapi.Payload,
	handle func(*call, In, service.Results) error, more ...openapi.Parameter,
) {
	op := a.operation(tagResults, http.MethodGet, "/v1/jobs/{id}/"+path, d, http.StatusOK, answer, http.StatusConflict)
	route(a, op, func(c *call, in In) error {
		results, err := c.workspace.Results(c.context(), in.job().ID, in.job().patience())
		if err != nil {
			return err
		}
		return handle(c, in, results)
	}, more...)
}

func hasReport(kind jobkind.Kind) bool { return kind.Report != nil }

func getReport(c *call, _ ofJob, results service.Results) error {
	if !hasReport(results.Kind) {
		return problem.New(problem.NotFound, "Only %s jobs have a report.", c.api.kindsThat(hasReport))
	}
	if err := c.need(drawingBytes); err != nil {
		return err
	}
	written, err := results.Kind.Report(c.context(), results.Results)
	if err != nil {
		return err
	}
	c.w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'")
	return c.answer(http.StatusOK, formatHTML, func(w io.Writer) error {
		return report.Write(w, written, func(f writeup.Figure) (figure.Figure, error) { return c.draw(results, f) })
	})
}
