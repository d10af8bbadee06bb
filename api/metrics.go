package api

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	dto "github.com/prometheus/client_model/go"
)

// metrics keeps each workspace's requests apart, so that a key shows nothing of another's traffic.
type metrics struct {
	process *prometheus.Registry

	mutex    sync.Mutex
	requests map[string]*prometheus.HistogramVec // by workspace
}

func newMetrics() *metrics {
	m := &metrics{process: prometheus.NewRegistry(), requests: map[string]*prometheus.HistogramVec{}}
	m.process.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) requestsOf(workspace string) *prometheus.HistogramVec {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.requests[workspace] == nil {
		m.requests[workspace] = prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "nacre_http_request_duration_seconds", Help: "The time to answer the key's workspace, waiting included.",
			Buckets: []float64{0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 300},
		}, []string{"method", "route", "status"})
	}
	return m.requests[workspace]
}

const noRoute = "none"

func (m *metrics) count(workspace, method, route string, status int, took time.Duration) {
	if route == noRoute {
		method = "any" // clients must not be able to add labels without end
	}
	m.requestsOf(workspace).WithLabelValues(method, route, strconv.Itoa(status)).Observe(took.Seconds())
}

// resources are the process's own metrics, but for its network traffic, which is everyone's.
func (m *metrics) resources() ([]*dto.MetricFamily, error) {
	all, err := m.process.Gather()
	return slices.DeleteFunc(all, func(f *dto.MetricFamily) bool { return strings.HasPrefix(f.GetName(), "process_network_") }), err
}

func (m *metrics) serve(c *call) error {
	usage, err := c.workspace.Usage(c.context())
	if err != nil {
		return err
	}
	jobs := prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: "nacre_jobs", Help: "The jobs of the key's workspace."}, []string{"state"})
	for state, count := range usage.Jobs {
		jobs.WithLabelValues(string(state)).Set(float64(count))
	}
	stored := prometheus.NewGauge(prometheus.GaugeOpts{Name: "nacre_stored_bytes", Help: "What the key's workspace stores."})
	stored.Set(float64(usage.StoredBytes))
	own := prometheus.NewRegistry()
	own.MustRegister(jobs, stored, m.requestsOf(c.workspace.Name))
	gatherers := prometheus.Gatherers{prometheus.GathererFunc(m.resources), own}
	promhttp.HandlerFor(gatherers, promhttp.HandlerOpts{DisableCompression: true}).ServeHTTP(c.w, c.r)
	return nil
}
