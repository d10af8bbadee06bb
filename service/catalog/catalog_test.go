package catalog_test

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/api"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/study/expect"
)

func TestOneLineGivesRoutesAndSchemas(t *testing.T) {
	kinds := catalog.All()
	kinds.Jobs = append(kinds.Jobs, Means)
	server := httptest.NewServer(api.New(service.New(nil, service.Config{Catalog: kinds, Threads: 1, Log: slog.New(slog.DiscardHandler)}), api.Config{StallTimeout: time.Minute}))
	defer server.Close()
	response, err := http.Get(server.URL + "/openapi.json")
	expect.OK(t, err)
	defer response.Body.Close()
	described, err := io.ReadAll(response.Body)
	expect.OK(t, err)
	expect.Words(t, string(described), `"/v1/jobs/means"`, `"/v1/jobs/{id}/means"`, `"MeansRequest"`, `"TableMean"`, `,"means"`)
}

func TestKindsThatShareAResultAgreeOnIt(t *testing.T) {
	first := map[string]jobkind.Result{}
	for _, kind := range catalog.All().Jobs {
		if !json.Valid([]byte(kind.Example)) {
			t.Errorf("the example of %s is not JSON", kind.Name)
		}
		for _, declared := range kind.Results {
			if other, shared := first[declared.Name]; shared && (other.Row != declared.Row || (other.Layer == "") != (declared.Layer == "")) {
				t.Errorf("%s declares %s in its own way", kind.Name, declared.Name)
			}
			first[declared.Name] = declared
		}
	}
}
