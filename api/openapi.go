package api

import (
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

const description = `Gene modules (CLAM), patient subtypes (HOPES, SNF), enrichment and survival from multi-omics data.

1. Upload each file as a **dataset**.

2. Queue a **job** on those datasets.

3. Read its **results**. Add ` + "`wait=60`" + ` to wait for them, and ` + "`format=tsv`" + ` or ` + "`format=svg`" + ` for a file or a figure.

Every /v1 route needs an API key, and sees only that key's workspace. Errors are RFC 9457 problem documents.`

func specification() huma.Config {
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info:    &huma.Info{Title: "Nacre", Version: "1", Description: description, License: &huma.License{Name: "MIT", Identifier: "MIT"}},
			Servers: []*huma.Server{{URL: "."}},
			Components: &huma.Components{
				Schemas:         huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer),
				SecuritySchemes: map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer", Description: "From nacre keys create."}},
				Responses:       map[string]*huma.Response{},
			},
			Tags: []*huma.Tag{
				{Name: tagDatasets, Description: "Uploads. They never change."},
				{Name: tagJobs, Description: "Analyses, which run on a worker."},
				{Name: tagResults, Description: "What a job computed. Reading a result computes nothing."},
				{Name: tagDirect, Description: "Small analyses that answer at once."},
				{Name: tagServer, Description: "Health and limits."},
			},
		},
		Formats:       huma.DefaultFormats,
		DefaultFormat: mediaTypes[formatJSON],
	}
}

const (
	tagDatasets = "Datasets"
	tagJobs     = "Jobs"
	tagResults  = "Results"
	tagDirect   = "Direct analyses"
	tagServer   = "Server"
)

func (a *API) schemas() huma.Registry { return a.huma.OpenAPI().Components.Schemas }

func schemaOf[T any](a *API) *huma.Schema { return a.schemas().Schema(reflect.TypeFor[T](), true, "") }

// A doc is the words that describe an operation.
type doc struct{ id, summary, description string }

// operation starts the description of a route whose usual answer has that status.
func operation(tag, method, path string, d doc, status int, answer *huma.Response) huma.Operation {
	return huma.Operation{
		Tags: []string{tag}, Method: method, Path: path, OperationID: d.id, Summary: d.summary, Description: d.description,
		DefaultStatus: status, Responses: map[string]*huma.Response{strconv.Itoa(status): answer},
	}
}

// operationsOn is [operation] for the routes under one dataset or job, which may not exist.
func operationsOn(tag, prefix string) func(method, path string, d doc, status int, answer *huma.Response, problems ...int) huma.Operation {
	return func(method, path string, d doc, status int, answer *huma.Response, problems ...int) huma.Operation {
		op := operation(tag, method, prefix+path, d, status, answer)
		op.Errors = append([]int{http.StatusNotFound}, problems...)
		return op
	}
}

// answerOf describes an answer that is a T in JSON, and a file in any other format.
func answerOf[T any](a *API, description string, formats ...format) *huma.Response {
	answer := &huma.Response{Description: description, Content: map[string]*huma.MediaType{}}
	if formats == nil {
		formats = []format{formatJSON}
	}
	for _, f := range formats {
		schema := &huma.Schema{Type: huma.TypeString}
		switch f {
		case formatJSON:
			schema = schemaOf[T](a)
		case formatPNG, formatNPY:
			schema.Format = "binary"
		}
		answer.Content[mediaTypes[f]] = &huma.MediaType{Schema: schema}
	}
	return answer
}

func jsonBody[T any](a *API, example string) *huma.RequestBody {
	return &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		mediaTypes[formatJSON]: {Schema: schemaOf[T](a), Example: rawJSON(example)},
	}}
}

type rawJSON string

func (r rawJSON) MarshalJSON() ([]byte, error) { return []byte(r), nil }

func formatParameter(offered []format) *huma.Param {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, f := range offered {
		schema.Enum = append(schema.Enum, string(f))
	}
	return &huma.Param{Name: "format", In: "query", Schema: schema, Description: "Without it, Accept decides, and else the first of these."}
}

var problemDescriptions = map[int]string{
	http.StatusUnauthorized:          "The key is missing, unknown or revoked.",
	http.StatusNotFound:              "It does not exist, or it belongs to another workspace.",
	http.StatusConflict:              "The job is unfinished (job_pending) or has no results (job_failed), or an unfinished job needs this (conflict).",
	http.StatusRequestEntityTooLarge: "Past a limit in /service-info.",
	http.StatusUnprocessableEntity:   "A parameter, a field or the file is wrong. The detail says where, and how to mend it.",
	http.StatusTooManyRequests:       "The workspace has too many queued jobs. See Retry-After.",
	http.StatusServiceUnavailable:    "The server is busy, its database is down, or its disk is full. See Retry-After.",
}

// addProblems describes the operation's own errors, and those that any may give.
func addProblems(a *API, op *huma.Operation) {
	content := map[string]*huma.MediaType{problemJSON: {Schema: schemaOf[Problem](a)}}
	if needsKey(op.Path) {
		op.Security = []map[string][]string{{"key": {}}}
		op.Errors = append(op.Errors, http.StatusUnauthorized, http.StatusUnprocessableEntity, http.StatusServiceUnavailable)
	}
	shared := a.huma.OpenAPI().Components.Responses
	for _, status := range op.Errors {
		name := "Problem" + strconv.Itoa(status)
		shared[name] = &huma.Response{Description: problemDescriptions[status], Content: content}
		op.Responses[strconv.Itoa(status)] = &huma.Response{Ref: "#/components/responses/" + name}
	}
	shared["Problem"] = &huma.Response{Description: "Any other problem.", Content: content}
	op.Responses["default"], op.Errors = &huma.Response{Ref: "#/components/responses/Problem"}, nil
}

// finishSpecification says what struct tags cannot.
func (a *API) finishSpecification() {
	schemas := a.schemas().Map()
	var requests []*huma.Schema
	for _, kind := range slices.Sorted(maps.Keys(analysis.Kinds)) {
		requests = append(requests, a.schemas().Schema(reflect.TypeOf(analysis.Kinds[kind]()), true, ""))
	}
	for _, holder := range []*huma.Schema{schemas["Job"], schemas["DryRun"]} {
		holder.Properties["request"].AnyOf = requests
	}
	orNull := func(field string, schema *huma.Schema) {
		job := schemas["Job"].Properties
		job[field] = &huma.Schema{Description: job[field].Description, AnyOf: []*huma.Schema{schema, {Type: "null"}}}
	}
	orNull("summary", schemaOf[result.JobSummary](a))
	orNull("error", schemaOf[Problem](a))
	for _, code := range slices.Sorted(maps.Keys(statuses)) {
		schemas["Problem"].Properties["code"].Enum = append(schemas["Problem"].Properties["code"].Enum, string(code))
	}
}
