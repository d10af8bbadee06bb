package api

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

const problemJSON = "application/problem+json"

// finish answers with a problem document if the handler failed.
func (c *call) finish(err error) {
	if err == nil {
		return
	}
	p := model.ProblemOf(c.api.service.Explain(err))
	if failed, ok := errors.AsType[*service.FailedJobError](err); ok {
		p.Cause = failed.Job.Error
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
