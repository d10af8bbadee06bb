package api

import (
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/prose"
)

// missed answers a request that no route takes, with what was probably meant.
func (a *API) missed(c *call) error {
	parts := strings.Split(strings.TrimPrefix(c.r.URL.Path, "/v1/"), "/")
	namesAKind := len(parts) == 2 && c.r.Method == http.MethodPost && uuid.Validate(parts[1]) != nil
	allowed := a.methodsOf(c.r.URL.Path)
	switch {
	case namesAKind && parts[0] == "jobs":
		return problem.New(problem.NotFound, "There is no job kind %s. The kinds are: %s.", problem.Quote(parts[1]), a.jobKinds())
	case namesAKind && parts[0] == "datasets":
		return problem.New(problem.NotFound, "There is no dataset kind %s. The kinds are: %s.", problem.Quote(parts[1]), a.datasetKinds())
	case allowed != nil:
		c.w.Header().Set("Allow", strings.Join(allowed, ", "))
		return problem.New(problem.MethodNotAllowed, "This route takes %s. /docs lists them all.", strings.Join(allowed, " or "))
	case len(parts) == 3 && parts[0] == "jobs" && c.workspace != nil:
		return unknownResult(c, parts[1], parts[2])
	}
	return problem.New(problem.NotFound, "There is no such route. /docs lists them all.")
}

func (a *API) methodsOf(path string) (allowed []string) {
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		if !a.router.Match(chi.NewRouteContext(), method, path) {
			continue
		}
		allowed = append(allowed, method)
		if method == http.MethodGet {
			allowed = append(allowed, http.MethodHead)
		}
	}
	return allowed
}

func (a *API) jobKinds() string { return a.kindsThat(func(jobkind.Kind) bool { return true }) }

func (a *API) datasetKinds() string {
	var names []string
	for _, kind := range a.service.Catalog.Datasets {
		names = append(names, string(kind.Name))
	}
	return prose.Series(names)
}

// unknownResult lists the job's results, if it has any.
func unknownResult(c *call, job, name string) error {
	results, err := c.workspace.Results(c.context(), job, 0)
	if err == nil {
		_, err = results.Find(name)
	}
	if problem.CodeOf(err) != problem.NotFound {
		return problem.New(problem.NotFound, "No job has a result %s. /docs lists them all.", problem.Quote(name))
	}
	return err
}
