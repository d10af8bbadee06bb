package runner

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

func inFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		expect.OK(t, os.MkdirAll(filepath.Dir(name), 0o755))
		expect.OK(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

func TestSettingsHaveTheirFieldsTypes(t *testing.T) {
	inFolderWith(t, map[string]string{"a.tsv.gz": "", "k=v.tsv": ""})
	p, err := Arguments{Kind: model.HOPES, Layer: []string{"rna.v2=a.tsv.gz", "k=v.tsv"}, Set: []string{
		"name=2024", "clusters=4", "alpha=.25", "covariates=age, sex", `compare=["a,b"]`,
		"layers.standardize=FALSE", "layers.rna.v2.top_features=50",
	}}.Plan()
	expect.OK(t, err)
	r, err := model.Decode[model.HOPESRequest](model.Encode(p.request))
	expect.OK(t, err)
	expect.Equal(t, "fields", fmt.Sprintf("%q %d %g %q %q", r.Name, r.Clusters, r.Alpha, r.Covariates, r.Compare), `"2024" 4 0.25 ["age" "sex"] ["a,b"]`)
	for i, want := range []string{"rna.v2 50 false", "k=v 0 false"} {
		expect.Equal(t, "layer", fmt.Sprintf("%s %d %t", r.Layers[i].Name, r.Layers[i].TopFeatures, r.Layers[i].Standardize), want)
	}
}

func TestMistakesAreFoundWithoutAServer(t *testing.T) {
	inFolderWith(t, map[string]string{"a.tsv": "", "b/a.tsv": "", "null.json": "null", "odd.json": `{"layers": [{"dataset": {"path": "a"}}]}`})
	for words, a := range map[string]Arguments{
		`no field "cluster". The fields are`: {Set: []string{"cluster=3"}},
		`no field "top"`:                     {Set: []string{"layers.a.top=3"}},
		`is named "b"`:                       {Set: []string{"layers.b.top_features=3"}},
		"a whole number":                     {Set: []string{"clusters=many"}},
		"clusters: expected number >= 2":     {Set: []string{"clusters=1"}},
		"layers[0].transform":                {Set: []string{"layers.transform=log"}},
		"given twice":                        {Set: []string{"compare=x", "compare=y"}},
		"ignore_columns":                     {Upload: []string{"a.ignore=x"}},
		`no file is named "c"`:               {Upload: []string{"c.sheet=2"}},
		"two layers":                         {Layer: []string{"b/a.tsv"}},
		"no such file":                       {Clinical: []string{"absent.tsv"}},
		"a folder":                           {Clinical: []string{"b"}},
		"takes no --prior":                   {Prior: []string{"a.tsv"}},
		"holds no request":                   {Request: "null.json"},
		"an object with file":                {Request: "odd.json"},
	} {
		a.Kind, a.Layer = model.HOPES, append(a.Layer, "a.tsv")
		_, err := a.Plan()
		expect.Words(t, fmt.Sprint(err), words)
	}
}

func TestEveryFieldWithAnIDTakesAPath(t *testing.T) {
	var check func(reflect.Type)
	check = func(record reflect.Type) {
		for _, field := range result.Fields(record) {
			if holdsRecords(field.Type) {
				check(field.Type.Elem())
			}
			if strings.HasPrefix(field.Tag.Get("doc"), "The id") && references[field.Name] == "" {
				t.Errorf("%s.%s is not in references", record.Name(), field.Name)
			}
		}
	}
	for _, kind := range catalog.All().Jobs {
		check(kind.Request)
	}
}

func TestNamesStayInTheirFolderAndApart(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[./\\aA_2]{0,4}`), rapid.Just(strings.Repeat("é", 200)))
	rapid.Check(t, func(t *rapid.T) {
		seen := map[string]bool{}
		for _, name := range safeNames(rapid.SliceOf(text).Draw(t, "texts")) {
			if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) || name[0] == '.' || len(name) > 200 || seen[strings.ToLower(name)] {
				t.Fatalf("%q", name)
			}
			seen[strings.ToLower(name)] = true
		}
	})
}

func TestFindingsStayText(t *testing.T) {
	var out bytes.Buffer
	page := "<ul class='findings'><li>a &lt; <b>b</b>\x1b[2J</li></ul><ul><li>other</li></ul>"
	expect.OK(t, PrintFindings(&out, model.Job{Name: "x\r\n\u009b\u202e"}, strings.NewReader(page)))
	expect.Equal(t, "text", out.String(), "\nFindings of x� ��:\n  - a < b�[2J\n")
}

func TestAFileThatAppearsDuringTheJobIsKept(t *testing.T) {
	inFolderWith(t, nil)
	f, err := claimFolder("out", &Plan{}, []string{jobFile})
	expect.OK(t, err)
	expect.OK(t, addJSON(f, jobFile, "new"))
	expect.OK(t, os.WriteFile("out/job.json", []byte("mine"), 0o644))
	expect.Words(t, fmt.Sprint(f.publish()), "in the way", "The results are in out/unfinished-")
	f.close()
	drafts, _ := filepath.Glob("out/unfinished-*/job.json")
	mine, _ := os.ReadFile("out/job.json")
	expect.Equal(t, "drafts and own file", fmt.Sprint(len(drafts), " ", string(mine)), "1 mine")
}

func TestABusyServerIsAskedAgainUnderTheSameKey(t *testing.T) {
	keys := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		keys <- r.Header.Get("Idempotency-Key")
		if len(keys) == 1 {
			w.WriteHeader(http.StatusBadGateway)
		}
		fmt.Fprint(w, `{"id": "first"}`)
	}))
	defer server.Close()
	s := &Session{Client: client.Client{URL: server.URL}, progress: io.Discard}
	job, err := s.submit(t.Context(), &Plan{})
	expect.OK(t, err)
	first := <-keys
	if job.ID != "first" || first == "" || first != <-keys {
		t.Errorf("job %q, under the key %q", job.ID, first)
	}
}

func TestOnlyHugeSquaresAreLeftOut(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ids := model.MatrixIDs{Samples: make([]string, widestSquare+1)}
		if strings.HasSuffix(r.URL.Path, result.FeatureValues) {
			ids.Features = []string{"TP53"}
		}
		_, _ = w.Write(model.Encode(ids))
	}))
	defer server.Close()
	s := &Session{Client: client.Client{URL: server.URL}}
	p, err := load("", model.Joint)
	expect.OK(t, err)
	for name, want := range map[string]bool{result.Similarity: true, result.FeatureValues: false, string(result.Subtypes): false} {
		expect.Equal(t, name, s.isHugeSquare(t.Context(), p, model.Job{ID: "a"}, name), want)
	}
}
