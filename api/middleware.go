package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"runtime/debug"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/cors"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/problem"
)

// An exchange is what the middleware and the handler of one request share.
type exchange struct {
	requestID string
	workspace *service.Workspace // nil on the open routes
	begun     bool               // the answer has started, so it is too late for a problem document
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

var plainRequestID = regexp.MustCompile(`^[\w.-]{1,64}$`)

// observe names, guards, counts and logs each request. The log shows the route's pattern and not
// the URL, which may hold a patient's id.
func (a *API) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(plain http.ResponseWriter, r *http.Request) {
		e, started := &exchange{requestID: r.Header.Get("X-Request-Id")}, time.Now()
		if !plainRequestID.MatchString(e.requestID) {
			e.requestID = rand.Text()
		}
		w := &guardedWriter{ResponseWriter: plain, timeout: a.StallTimeout}
		r = r.WithContext(context.WithValue(r.Context(), exchangeKey{}, e))
		r.Body = guardBody(plain, r, a.StallTimeout)
		r.URL.RawQuery = strings.ReplaceAll(r.URL.RawQuery, ";", "%3B") // as in delimiter=;
		w.Header().Set("X-Request-Id", e.requestID)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		defer func() {
			pattern := cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), noRoute)
			log := a.service.Log.With("request_id", e.requestID)
			if e.workspace != nil {
				a.metrics.count(e.workspace.Name, r.Method, pattern, w.status, time.Since(started))
				log = log.With("workspace", e.workspace.Name)
			}
			log.Info("request", "method", r.Method, "route", pattern, "status", w.status, "seconds", time.Since(started).Seconds())
		}()
		defer func() {
			if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so too
				panic(cause)
			} else if cause != nil {
				a.newCall(w, r).finish(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		next.ServeHTTP(w, r)
	})
}

// authenticate asks for a key by path, ahead of routing, so that no new route can forget to.
func (a *API) authenticate(next http.Handler) http.Handler {
	return a.plain(func(c *call) (err error) {
		if needsKey(c.r.URL.Path) {
			c.w.Header().Set("Cache-Control", "no-store")
			scheme, key, _ := strings.Cut(c.r.Header.Get("Authorization"), " ")
			if key = strings.TrimSpace(key); !strings.EqualFold(scheme, "Bearer") || key == "" {
				return problem.New(problem.Unauthorized, "Send an API key in the header Authorization: Bearer KEY.")
			}
			if c.workspace, err = a.service.Authenticate(c.context(), key); err != nil {
				return err
			}
			defer c.workspace.Release()
		}
		next.ServeHTTP(c.w, c.r)
		return nil
	})
}

func needsKey(path string) bool { return strings.HasPrefix(path, "/v1/") || path == "/metrics" }

func (a *API) allowOrigins(next http.Handler) http.Handler {
	if len(a.CORSOrigins) == 0 {
		return next // the library would allow all
	}
	return cors.Handler(cors.Options{
		AllowedOrigins: a.CORSOrigins,
		AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodDelete},
		AllowedHeaders: []string{"Authorization", "Content-Disposition", "Content-Type", "Idempotency-Key", "X-Request-Id"},
		ExposedHeaders: []string{"Location", "Retry-After", "X-Request-Id", "X-Total-Count"},
		MaxAge:         600,
	})(next)
}

func compress(next http.Handler) http.Handler {
	wrap, err := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed),
		gzhttp.ExceptContentTypes([]string{eventStream, mediaTypes[formatPNG], mediaTypes[formatNPY]}))
	if err != nil {
		panic(err) // the options are constants
	}
	return wrap(next)
}

// A guardedWriter cuts off a client that stops taking the answer, however long the whole takes.
type guardedWriter struct {
	http.ResponseWriter
	timeout time.Duration
	status  int
}

func (w *guardedWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *guardedWriter) Write(p []byte) (written int, err error) {
	const piece = 256 << 10
	w.status = cmp.Or(w.status, http.StatusOK)
	for n := 0; err == nil && written < len(p); written += n {
		if err = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(w.timeout)); err != nil {
			break
		}
		n, err = w.ResponseWriter.Write(p[written:min(len(p), written+piece)])
	}
	return written, err
}

func (w *guardedWriter) Flush() { _ = http.NewResponseController(w.ResponseWriter).Flush() }

// A guardedBody cuts off a client that stops sending, however long the whole takes.
type guardedBody struct {
	io.ReadCloser
	control *http.ResponseController
	timeout time.Duration
	err     error
}

func guardBody(w http.ResponseWriter, r *http.Request, timeout time.Duration) io.ReadCloser {
	if r.ContentLength == 0 {
		return r.Body
	}
	b := &guardedBody{ReadCloser: r.Body, control: http.NewResponseController(w), timeout: timeout}
	b.err = b.control.SetReadDeadline(time.Now().Add(timeout)) // net/http reads what a handler leaves
	return b
}

func (b *guardedBody) Read(p []byte) (n int, err error) {
	// At the end of the body net/http lifts the deadline, and a new one would cancel the request.
	if b.err == nil {
		b.err = b.control.SetReadDeadline(time.Now().Add(b.timeout))
	}
	if b.err == nil {
		n, err = b.ReadCloser.Read(p)
		b.err = explainRead(err, b.timeout)
	}
	return n, b.err
}
