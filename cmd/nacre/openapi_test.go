package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

var update = flag.Bool("update", false, "rewrite openapi.yaml")

func TestOpenAPIFileIsCurrent(t *testing.T) {
	const path = "../../openapi.yaml"
	served := start(t).get("/openapi.yaml").want(http.StatusOK).body
	if *update {
		expect.OK(t, os.WriteFile(path, served, 0o644))
	}
	if studytest.Read(t, path) != string(served) {
		t.Error("openapi.yaml differs from what the server describes: run make generate")
	}
}

// A description is the OpenAPI document, as far as the tests read it.
type description struct {
	Paths    map[string]map[string]described
	compiler *jsonschema.Compiler
	mutex    sync.Mutex
}

type described struct {
	OperationID, Summary, Description string
	Security                          []map[string][]string
	Responses                         map[string]struct {
		Ref     string `json:"$ref"`
		Content map[string]json.RawMessage
	}
}

var (
	theDescription description
	loaded         sync.Once
)

func (s *server) description() *description {
	loaded.Do(func() {
		text, err := s.Call(s.t.Context(), http.MethodGet, "/openapi.json", nil)
		expect.OK(s.t, err)
		expect.OK(s.t, json.Unmarshal(text, &theDescription))
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		expect.OK(s.t, err)
		theDescription.compiler = jsonschema.NewCompiler()
		theDescription.compiler.AssertFormat()
		expect.OK(s.t, theDescription.compiler.AddResource("openapi.json", document))
	})
	return &theDescription
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// find prefers a literal path, as the router does.
func (d *description) find(method, path string) (pattern string, op described, found bool) {
	if op, found = d.Paths[path][method]; found {
		return path, op, true
	}
	parts := strings.Split(path, "/")
	for pattern, methods := range d.Paths {
		wanted := strings.Split(pattern, "/")
		op, found = methods[method]
		found = found && len(wanted) == len(parts)
		for i := 0; found && i < len(parts); i++ {
			found = wanted[i] == parts[i] || strings.HasPrefix(wanted[i], "{")
		}
		if found {
			return pattern, op, true
		}
	}
	return "", op, false
}

// checkAgainstDescription checks an answer's status, its media type and, with an independent validator, its JSON.
func (s *server) checkAgainstDescription(request *http.Request, a answer) {
	s.t.Helper()
	d, method := s.description(), strings.ToLower(request.Method)
	pattern, op, found := d.find(method, request.URL.Path)
	mediaType, _, _ := mime.ParseMediaType(a.header.Get("Content-Type"))
	location := "#/components/schemas/Problem"
	if a.status >= http.StatusBadRequest {
		expect.Equal(s.t, "the type of an error", mediaType, "application/problem+json")
	} else if found {
		response, listed := op.Responses[strconv.Itoa(a.status)]
		if _, offered := response.Content[mediaType]; !listed || len(a.body) > 0 && !offered {
			s.t.Fatalf("%s does not describe status %d with %q", op.OperationID, a.status, mediaType)
		}
		location = fmt.Sprintf("#/paths/%s/%s/responses/%d/content/application~1json/schema", url.PathEscape(strings.ReplaceAll(pattern, "/", "~1")), method, a.status)
	}
	const largest = 1 << 20 // the validator is slow
	if !strings.HasSuffix(mediaType, "json") || !found && a.status < http.StatusBadRequest || len(a.body) > largest || a.header.Get("Content-Encoding") != "" {
		return
	}
	d.mutex.Lock()
	schema, err := d.compiler.Compile("openapi.json" + location)
	d.mutex.Unlock()
	expect.OK(s.t, err)
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(a.body))
	expect.OK(s.t, err)
	if err := schema.Validate(value); err != nil {
		s.t.Fatalf("%s %s: %.1500s", method, pattern, err)
	}
}

func TestEveryOperationIsDescribed(t *testing.T) {
	ids := map[string]bool{}
	for path, methods := range start(t).description().Paths {
		for method, op := range methods {
			if op.OperationID == "" || ids[op.OperationID] || op.Summary == "" || op.Description == "" || op.Responses["default"].Ref == "" {
				t.Errorf("%s %s lacks an id of its own, a summary, a description or its errors", method, path)
			}
			ids[op.OperationID] = true
		}
	}
}
