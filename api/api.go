// Package api is Nacre's HTTP interface: routes, keys, errors as statuses, and output formats.
package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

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
	service *service.Service
	router  *chi.Mux
	huma    huma.API
	metrics *metrics
}

// New returns the handler of every route.
func New(s *service.Service, config Config) *API {
	a := &API{Config: config, service: s, router: chi.NewRouter(), metrics: newMetrics()}
	a.router.Use(a.observe, a.allowOrigins, compress, a.authenticate)
	a.router.NotFound(a.plain(a.notFound))
	a.router.MethodNotAllowed(a.plain(a.methodNotAllowed))
	a.huma = humachi.New(a.router, specification())
	a.uploadRoutes()
	a.datasetRoutes()
	a.jobRoutes()
	a.resultRoutes()
	a.directRoutes()
	a.serverRoutes()
	a.finishSpecification()
	return a
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.router.ServeHTTP(w, r) }

// A call is one request and its answer.
type call struct {
	api *API
	w   http.ResponseWriter
	r   *http.Request
	*exchange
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

// route documents an operation and serves it. Huma parses and checks the parameters that In
// declares. The handler reads the body and writes the answer, so that both can stream.
func route[In any](a *API, op huma.Operation, handle func(*call, *In) error) {
	addProblems(a, &op)
	// Huma would buffer a body that it knows of, so that is described only after registering.
	body := op.RequestBody
	op.RequestBody = nil
	defer func() {
		if body != nil {
			item := a.huma.OpenAPI().Paths[op.Path]
			described := *item.Post
			described.RequestBody, item.Post = body, &described
		}
	}()
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		r, w := humachi.Unwrap(ctx)
		if err := checkQuery(r, ctx.Operation()); err != nil {
			a.newCall(w, r).finish(err)
			return
		}
		next(ctx)
	}}
	huma.Register(a.huma, op, func(_ context.Context, in *In) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			r, w := humachi.Unwrap(ctx)
			c := a.newCall(w, r)
			c.finish(handle(c, in))
		}}, nil
	})
}
