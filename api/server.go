package api

import (
	"net/http"
	"sync"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/model"
)

// Health says that all is well.
type Health struct {
	Status string `json:"status" enum:"ok"`
}

// ServiceInfo describes the server.
type ServiceInfo struct {
	Name           string         `json:"name" example:"nacre"`
	Version        string         `json:"version" example:"0.1.0"`
	InstructionSet string         `json:"instruction_set" enum:"avx512,avx2,neon,portable" doc:"Of this process's inner loops."`
	Limits         service.Limits `json:"limits"`
}

func (a *API) serverRoutes() {
	get := func(path string, d doc, answer openapi.Payload, handle func(*call) error, problems ...int) {
		op := a.operation(tagServer, http.MethodGet, path, d, http.StatusOK, answer, problems...)
		route(a, op, func(c *call, _ struct{}) error { return handle(c) })
	}
	healthy := func(c *call) error { return answerJSON(c, http.StatusOK, Health{"ok"}) }
	get("/healthz", doc{"get-health", "Is the process alive?", "It does not ask the database."}, answerOf[Health](a, "Alive."), healthy)
	get("/readyz", doc{"get-readiness", "Can it take work?", "Not while the database is down, a disk is full, or it is shutting down."},
		answerOf[Health](a, "Ready."), func(c *call) error {
			if err := a.service.Ready(c.context()); err != nil {
				return err
			}
			return healthy(c)
		}, http.StatusServiceUnavailable)
	get("/service-info", doc{"get-service-info", "Version and limits", "Each limit has a flag."}, answerOf[ServiceInfo](a, "The server."), func(c *call) error {
		return answerJSON(c, http.StatusOK, ServiceInfo{"nacre", a.service.Version, kernel.InstructionSet(), a.service.Limits})
	})
	get("/v1/usage", doc{"get-usage", "What the workspace holds", "Its datasets and jobs, and their size against its limit."},
		answerOf[model.Usage](a, "The usage."), func(c *call) error {
			usage, err := c.workspace.Usage(c.context())
			if err != nil {
				return err
			}
			return answerJSON(c, http.StatusOK, usage)
		})
	get("/metrics", doc{"get-metrics", "Metrics for Prometheus", "The requests, jobs and storage of the key's workspace, and the resources of this process."},
		textAnswer("text/plain", "The metrics."), a.metrics.serve)

	describe := func(path, mediaType string, encode func() ([]byte, error)) {
		encode = sync.OnceValues(encode)
		a.router.Get(path, a.plain(func(c *call) error {
			text, err := encode()
			if err == nil {
				c.begin(http.StatusOK, mediaType)
				_, err = c.w.Write(text)
			}
			return err
		}))
	}
	describe("/openapi.yaml", "application/yaml", a.document.YAML)
	describe("/openapi.json", mediaTypes[formatJSON], a.document.JSON)
	a.docsRoutes()
}
