// Package api is Nacre's HTTP interface: routes, keys, errors as statuses, and output formats.
package api

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service"
)

// Config sets up an [API].
type Config struct {
	CORSOrigins  []string      // the web pages that may call it
	StallTimeout time.Duration // how long a client may send or take nothing
}

// An API serves one [service.Service].
type API struct {
	Config
	service  *service.Service
	router   *chi.Mux
	document *openapi.Document
	metrics  *metrics
}

// New returns the handler of every route.
func New(s *service.Service, config Config) *API {
	a := &API{Config: config, service: s, router: chi.NewRouter(), document: newDocument(s.Catalog), metrics: newMetrics()}
	a.router.Use(a.observe, a.allowOrigins, compress, a.authenticate, middleware.GetHead)
	a.router.NotFound(a.plain(a.missed))
	a.router.MethodNotAllowed(a.plain(a.missed))
	a.uploadRoutes()
	a.datasetRoutes()
	a.jobRoutes()
	a.resultRoutes()
	a.directRoutes()
	a.serverRoutes()
	a.document.Finish()
	return a
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.router.ServeHTTP(w, r) }

// A call is one request and its answer.
type call struct {
	api *API
	w   http.ResponseWriter
	r   *http.Request
	*exchange
	parameters openapi.Values
}

func (c *call) context() context.Context { return c.r.Context() }

func (a *API) newCall(w http.ResponseWriter, r *http.Request) *call {
	return &call{api: a, w: w, r: r, exchange: exchangeOf(r.Context())}
}

// plain makes a handler of a function that may fail.
func (a *API) plain(handle func(*call) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := a.newCall(w, r)
		c.finish(handle(c))
	}
}

// route describes an operation and serves it. Its parameters are those that In declares, and any more.
// The handler reads the body and writes the answer, so that both can stream.
func route[In any](a *API, op openapi.Operation, handle func(*call, In) error, more ...openapi.Parameter) {
	op.Parameters = append(openapi.ParametersOf(reflect.TypeFor[In]()), more...)
	binder := a.document.Add(op)
	a.router.Method(op.Method, op.Path, a.plain(func(c *call) (err error) {
		if c.parameters, err = binder.Check(c.r); err != nil {
			return err
		}
		in, err := c.parameters.Bind(reflect.TypeFor[In]())
		if err != nil {
			return err
		}
		return handle(c, in.Interface().(In))
	}))
}
