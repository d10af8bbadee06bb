package api

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/problem"
)

var statuses = map[problem.Code]int{
	problem.BadRequest:       http.StatusBadRequest,
	problem.Unauthorized:     http.StatusUnauthorized,
	problem.NotFound:         http.StatusNotFound,
	problem.MethodNotAllowed: http.StatusMethodNotAllowed,
	problem.Timeout:          http.StatusRequestTimeout,
	problem.Conflict:         http.StatusConflict,
	problem.JobPending:       http.StatusConflict,
	problem.JobFailed:        http.StatusConflict,
	problem.LimitExceeded:    http.StatusRequestEntityTooLarge,
	problem.InvalidFile:      http.StatusUnprocessableEntity,
	problem.InvalidRequest:   http.StatusUnprocessableEntity,
	problem.UnmatchedIDs:     http.StatusUnprocessableEntity,
	problem.UnusableData:     http.StatusUnprocessableEntity,
	problem.QueueFull:        http.StatusTooManyRequests,
	problem.Internal:         http.StatusInternalServerError,
	problem.Interrupted:      http.StatusServiceUnavailable,
	problem.Unavailable:      http.StatusServiceUnavailable,
	problem.StorageFull:      http.StatusServiceUnavailable,
}

const problemJSON = "application/problem+json"

// A Problem is an error, as RFC 9457 describes it.
type Problem struct {
	Type   string       `json:"type" example:"about:blank"`
	Title  string       `json:"title" example:"Unprocessable Entity"`
	Status int          `json:"status" example:"422"`
	Code   problem.Code `json:"code" doc:"A stable name for this kind of problem." example:"invalid_file"`
	Detail string       `json:"detail" doc:"The cause, its place and the fix." example:"Line 7, column 3: \"high\" is not a number."`
	Cause  *Problem     `json:"error,omitempty" doc:"With job_failed, the job's own error."`
}

func problemOf(e *problem.Error) *Problem {
	if e == nil {
		return nil
	}
	status := statuses[e.Code]
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Code: e.Code, Detail: e.Detail}
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements [huma.StatusError].
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements [huma.ContentTypeFilter].
func (*Problem) ContentType(string) string { return problemJSON }

// Huma is configured through package variables. It raises errors only about parameters.
func init() {
	huma.DefaultArrayNullable = false
	huma.ValidateStrictCasing = true
	huma.NewError = func(_ int, _ string, faults ...error) huma.StatusError {
		return problemOf(&problem.Error{Code: problem.InvalidRequest, Detail: describeFaults(faults)})
	}
}

// finish answers with a problem document if the handler failed.
func (c *call) finish(err error) {
	if err == nil {
		return
	}
	p := problemOf(c.api.service.Explain(err))
	if failed, ok := errors.AsType[*service.FailedJobError](err); ok {
		p.Cause = problemOf(failed.Job.Failure)
	}
	gone := c.context().Err() != nil && p.Status >= http.StatusInternalServerError
	if p.Status >= http.StatusInternalServerError && !gone {
		c.api.service.Log.Error("request failed", "request_id", c.requestID, "error", err)
	}
	if c.begun || gone {
		panic(http.ErrAbortHandler) // a broken connection shows that the answer is incomplete
	}
	switch p.Status {
	case http.StatusUnauthorized:
		c.w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.w.Header().Set("Retry-After", "5")
	}
	c.w.Header().Set("Content-Type", problemJSON)
	c.w.WriteHeader(p.Status)
	encoder := json.NewEncoder(c.w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(p) // the client may have gone
}

// explainRead keeps a fault in the client's connection from looking like one in the server's.
func explainRead(err error, timeout time.Duration) error {
	switch {
	case err == nil || err == io.EOF: //nolint:errorlint // a Reader returns EOF itself
		return err
	case problem.CodeOf(err) != problem.Internal:
		return err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return problem.New(problem.Timeout, "The request's body stalled for %s (--stall-timeout). Nothing was stored.", timeout)
	}
	return problem.New(problem.BadRequest, "The request's body was cut short or is malformed. Nothing was stored.")
}

func (a *API) notFound(*call) error {
	return problem.New(problem.NotFound, "There is no such route. /docs lists them all.")
}

func (a *API) methodNotAllowed(c *call) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		if a.router.Match(chi.NewRouteContext(), method, c.r.URL.Path) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return a.notFound(c)
	}
	c.w.Header().Set("Allow", strings.Join(allowed, ", "))
	return problem.New(problem.MethodNotAllowed, "This route takes %s. /docs lists them all.", strings.Join(allowed, " or "))
}
