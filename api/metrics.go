package api

import (
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.HistogramVec
}

func newMetrics() *metrics {
	m := &metrics{registry: prometheus.NewRegistry(), requests: prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "nacre_http_request_duration_seconds", Help: "The time to answer, waiting included.",
		Buckets: []float64{0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 300},
	}, []string{"method", "route", "status"})}
	m.registry.MustRegister(m.requests, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

const noRoute = "none"

func (m *metrics) count(method, route string, status int, took time.Duration) {
	if route == noRoute {
		method = "any" // clients must not be able to add labels without end
	}
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Observe(took.Seconds())
}

func (m *metrics) serve(c *call) error {
	counts, err := c.workspace.CountJobs(c.context())
	if err != nil {
		return err
	}
	own := prometheus.NewRegistry()
	jobs := prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: "nacre_jobs", Help: "The jobs of the key's workspace."}, []string{"state"})
	own.MustRegister(jobs)
	for state, count := range counts {
		jobs.WithLabelValues(string(state)).Set(float64(count))
	}
	promhttp.HandlerFor(prometheus.Gatherers{m.registry, own}, promhttp.HandlerOpts{DisableCompression: true}).ServeHTTP(c.w, c.r)
	return nil
}
