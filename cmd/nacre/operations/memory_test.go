//go:build linux

package operations

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

// A load is one heavy request, and how many of it come at once.
type load struct {
	name, method, path string
	body               []byte
	callers            int
}

// heavyLoads stores what the loads need. The quick form is a tenth to a fifth of the size.
func (p *process) heavyLoads() []load {
	genes := sized(4000, 20_000)
	wide := wideClinical(sized(2000, 10_000), 1000)
	data, clinical := p.uploadCohort(60, genes), p.upload("clinical", wide)
	huge := p.upload("gene-sets", randomSets(sized(20_000, 100_000), genes, 0))
	var libraries, universe []string
	for seed := range sized(8, 40) {
		libraries = append(libraries, p.upload("gene-sets", randomSets(5000, genes, seed)))
	}
	for gene := range genes {
		universe = append(universe, fmt.Sprintf("GENE%03d", gene+1))
	}
	enrichment := model.Default[model.EnrichmentRequest]()
	enrichment.Genes, enrichment.Universe, enrichment.GeneSets = universe[:300], universe, libraries
	clam := fmt.Appendf(nil, `{%s, "gene_sets": [%q]}`, client.Layers(data["mrna"]), huge)
	withClinical := fmt.Appendf(nil, `{%s, "gene_sets": %s, "clinical": [%q]}`,
		client.Layers(data["mrna"]), model.Encode(libraries[:len(libraries)/4]), clinical)

	modules := p.awaitSuccess(p.submit(request{model.CLAM, string(clam)}))
	subtypes := p.awaitSuccess(p.submit(p.uploadCohort(sized(500, 2000), 20).bare()))
	large := request{model.Evaluation, fmt.Sprintf(`{"modules": %q, "known": [%[1]q], "universe": %s}`, data["true_modules"], model.Encode(universe))}
	for range sized(100, 1000) {
		p.cancel(p.submit(large))
	}
	return []load{
		{"modules with a huge library", http.MethodPost, "/v1/jobs/clam?wait=300", clam, 1},
		{"uploads of a wide clinical table", http.MethodPost, "/v1/datasets/clinical", wide, 4},
		{"direct enrichments", http.MethodPost, "/v1/enrichment?limit=10", model.Encode(enrichment), sized(4, 12)},
		{"dry runs", http.MethodPost, "/v1/jobs/clam?dry_run=true", withClinical, 4},
		{"PNGs", http.MethodGet, subtypes.Links["similarity"] + "?format=png", nil, sized(16, 64)},
		{"a page of large jobs", http.MethodGet, "/v1/jobs?limit=1000", nil, 1},
		{"a large table, sorted", http.MethodGet, modules.Links["enrichment"] + "?sort=term&format=tsv", nil, 2},
		{"a body of wrong items", http.MethodPost, "/v1/enrichment", []byte(`{"genes": [` + strings.Repeat("1,", 4*mebibyte) + `1]}`), 2},
	}
}

func wideClinical(patients, columns int) []byte {
	table := []byte("sample\tdays\tevent")
	for column := range columns {
		table = fmt.Appendf(table, "\tc%d", column)
	}
	for i := range patients {
		table = fmt.Appendf(table, "\nP%03d\t%d\t%d", i+1, 1+i%900, i%2)
		for column := range columns {
			table = append(table, '\t', byte('a'+(i+column)%7))
		}
	}
	return table
}

func randomSets(sets, genes, seed int) (gmt []byte) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for set := range sets {
		gmt = fmt.Appendf(gmt, "set%d\t-", set)
		for range 5 + random.IntN(50) {
			gmt = fmt.Appendf(gmt, "\tGENE%03d", 1+random.IntN(genes))
		}
		gmt = append(gmt, '\n')
	}
	return gmt
}

// bear sends the loads together, each so many times over. Every request must succeed, or be told at once that the server is busy.
func (p *process) bear(times int, loads ...load) (sent int, refusals []time.Duration) {
	var callers sync.WaitGroup
	var mutex sync.Mutex
	for _, l := range loads {
		for range times * l.callers {
			sent++
			callers.Go(func() {
				started := time.Now()
				refused, err := p.send(l)
				if err != nil {
					p.t.Errorf("%s: %v", l.name, err)
				}
				if !refused {
					return
				}
				mutex.Lock()
				defer mutex.Unlock()
				refusals = append(refusals, time.Since(started))
				if time.Since(started) > sized(25*time.Second, 5*time.Second) { // only the soak has the machine to itself
					p.t.Errorf("%s: refused only after %s", l.name, time.Since(started))
				}
			})
		}
	}
	callers.Wait()
	return sent, refusals
}

func (p *process) send(l load) (refused bool, err error) {
	response, err := p.Do(must(http.NewRequestWithContext(p.t.Context(), l.method, p.URL+l.path, bytes.NewReader(l.body))))
	if err != nil && len(l.body) > mebibyte { // the refusal came before the end of the body
		return true, nil
	}
	if err != nil {
		return false, err
	}
	defer response.Body.Close()
	if response.StatusCode < http.StatusBadRequest {
		_, err := io.Copy(io.Discard, response.Body)
		return false, err
	}
	refusal, err := model.Decode[model.Problem](must(io.ReadAll(response.Body)))
	switch {
	case err != nil:
		return false, err
	case refusal.Code == problem.Unavailable:
		return true, nil
	case strings.HasPrefix(refusal.Detail, "genes[0]"): // the body of wrong items
		return false, nil
	}
	return false, &refusal
}

func TestMemoryStaysWithinThePromise(t *testing.T) {
	jobMemory := sized(320, 768) * mebibyte
	s, flags := newSharedSite(t), []string{"serve", "--workers=2", "--threads=2", "--job-memory", fmt.Sprint(jobMemory)}
	first := s.start(flags...)
	loads := first.heavyLoads()
	first.stop()
	try := func(name string, times int, loads ...load) {
		server, started := s.start(flags...), time.Now()
		defer server.stop()
		sent, refusals := server.bear(times, loads...)
		t.Logf("%s, %d×: %d requests, %d refused within %s, in %s; at most %d MiB",
			name, times, sent, len(refusals), slices.Max(append(refusals, 0)).Round(time.Millisecond),
			time.Since(started).Round(100*time.Millisecond), server.peakMemory()/mebibyte)
		if server.peakMemory() > int64(jobMemory+service.OwnBytes) || len(refusals) == sent {
			t.Errorf("that is more than %d MiB, or nothing was done", (jobMemory+service.OwnBytes)/mebibyte)
		}
	}
	for _, times := range sized([]int{1}, []int{1, 10}) {
		for _, l := range sized(nil, loads) {
			try(l.name, times, l)
		}
		try("all at once", times, loads...)
	}
}
