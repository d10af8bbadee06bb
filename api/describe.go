package api

import (
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

const description = `Gene modules (CLAM), patient subtypes (HOPES, SNF), enrichment and survival from multi-omics data.

1. Upload each file as a **dataset**.

2. Queue a **job** on those datasets.

3. Read its **results**. Add ` + "`wait=60`" + ` to wait for them, and ` + "`format=tsv`" + ` or ` + "`format=svg`" + ` for a file or a figure.

Every /v1 route needs an API key, and sees only that key's workspace. Errors are RFC 9457 problem documents.`

const (
	tagDatasets = "Datasets"
	tagJobs     = "Jobs"
	tagResults  = "Results"
	tagDirect   = "Direct analyses"
	tagServer   = "Server"
)

// newDocument starts the API's description with what the catalog says of jobs and datasets.
func newDocument(kinds catalog.Catalog) *openapi.Document {
	d := openapi.New(openapi.Info{
		Title: "Nacre", Version: "1", Description: description, License: "MIT", Key: "From nacre keys create.",
		Tags: []openapi.Tag{
			{Name: tagDatasets, Description: "Uploads. They never change."},
			{Name: tagJobs, Description: "Analyses, which run on a worker."},
			{Name: tagResults, Description: "What a job computed."},
			{Name: tagDirect, Description: "Small analyses that answer at once."},
			{Name: tagServer, Description: "Health and limits."},
		},
	})
	var jobKinds []model.JobKind
	var datasetKinds []dataset.Kind
	var inputKinds []model.InputKind
	var requests []openapi.Schema
	var jobSummaries, datasetSummaries []reflect.Type
	for _, kind := range kinds.Datasets {
		datasetKinds, inputKinds = append(datasetKinds, kind.Name), append(inputKinds, model.InputKind(kind.Name))
		datasetSummaries = append(datasetSummaries, kind.Summary)
	}
	for _, kind := range kinds.Jobs {
		jobKinds, inputKinds = append(jobKinds, kind.Name), append(inputKinds, model.InputKind(kind.Name))
		requests, jobSummaries = append(requests, d.SchemaOf(kind.Request)), append(jobSummaries, kind.Summary)
	}
	openapi.Enumerate(d, jobKinds)
	openapi.Enumerate(d, datasetKinds)
	openapi.Enumerate(d, inputKinds)
	openapi.Enumerate(d, model.States)
	openapi.Enumerate(d, problem.Codes())

	job := reflect.TypeFor[model.Job]()
	d.SetField(job, "request", openapi.AnyOf(requests...))
	d.SetField(job, "summary", openapi.AnyOf(d.Merged("JobSummary", jobSummaries), openapi.Null()))
	d.SetField(job, "error", openapi.AnyOf(d.SchemaOf(reflect.TypeFor[model.Problem]()), openapi.Null()))
	d.SetField(reflect.TypeFor[model.DryRun](), "request", openapi.AnyOf(requests...))
	d.SetField(reflect.TypeFor[model.Dataset](), "summary", d.Merged("Summary", datasetSummaries))
	return d
}

func schemaOf[T any](a *API) openapi.Schema { return a.document.SchemaOf(reflect.TypeFor[T]()) }

// A doc is the words that describe an operation.
type doc struct{ id, summary, description string }

// operation starts the description of a route whose usual answer has that status.
func (a *API) operation(tag, method, path string, d doc, status int, answer openapi.Payload, problems ...int) openapi.Operation {
	op := openapi.Operation{
		Tag: tag, Method: method, Path: path, ID: d.id, Summary: d.summary, Description: d.description,
		NeedsKey: needsKey(path), Answers: map[int]openapi.Payload{status: answer},
	}
	if op.NeedsKey {
		problems = append(problems, http.StatusUnauthorized, http.StatusUnprocessableEntity, http.StatusServiceUnavailable)
	}
	if strings.Contains(path, "{id}") {
		problems = append(problems, http.StatusNotFound)
	}
	for _, status := range problems {
		op.Answers[status] = a.problemAnswer(status, "Problem"+strconv.Itoa(status))
	}
	op.Answers[openapi.Otherwise] = a.problemAnswer(openapi.Otherwise, "Problem")
	return op
}

func (a *API) problemAnswer(status int, name string) openapi.Payload {
	described := problemDescriptions[status]
	example := model.ProblemOf(&problem.Error{Code: described.code, Detail: described.detail})
	return openapi.Payload{
		Description: described.when, SharedAs: name, Example: string(model.Encode(example)),
		Content: map[string]openapi.Schema{problemJSON: schemaOf[model.Problem](a)},
	}
}

// problemDescriptions say when each status comes, and give an example of it.
var problemDescriptions = map[int]struct {
	when   string
	code   problem.Code
	detail string
}{
	http.StatusUnauthorized: {
		"The key is missing, unknown or revoked.",
		problem.Unauthorized, "Send an API key in the header Authorization: Bearer KEY.",
	},
	http.StatusNotFound: {
		"It does not exist, or it belongs to another workspace.",
		problem.NotFound, `This workspace has no job "01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47".`,
	},
	http.StatusConflict: {
		"The job is unfinished (job_pending) or has no results (job_failed), or an unfinished job needs this (conflict).",
		problem.JobPending, "The job is still running. Add wait=60 to wait for it.",
	},
	http.StatusRequestEntityTooLarge: {
		"Past a limit in /service-info.",
		problem.LimitExceeded, "The upload is past the limit of 8.0 GiB (--max-upload).",
	},
	http.StatusUnprocessableEntity: {
		"A parameter, a field or the file is wrong. The detail says where, and how to mend it.",
		problem.InvalidFile, `Line 7, column 3: "high" is not a number.`,
	},
	http.StatusTooManyRequests: {
		"The workspace has too many queued jobs. See Retry-After.",
		problem.QueueFull, "This workspace is at its limit of 1000 queued jobs (--max-queued-jobs). Let some start, or cancel some.",
	},
	http.StatusServiceUnavailable: {
		"The server is busy, its database is down, or its disk is full. See Retry-After.",
		problem.Unavailable, "The database is not available.",
	},
	openapi.Otherwise: {
		"Any other problem.",
		problem.BadRequest, "The request's body was cut short or is malformed. Nothing was stored.",
	},
}

// answerIn describes an answer that has a schema in JSON, and is a file in any other format.
func answerIn(formats []format, schema openapi.Schema, description string) openapi.Payload {
	answer := openapi.Payload{Description: description, Content: map[string]openapi.Schema{}}
	for _, f := range formats {
		switch f {
		case formatJSON:
			answer.Content[mediaTypes[f]] = schema
		case formatPNG, formatNPY:
			answer.Content[mediaTypes[f]] = openapi.File()
		default:
			answer.Content[mediaTypes[f]] = openapi.Text()
		}
	}
	return answer
}

// answerOf describes an answer in JSON.
func answerOf[T any](a *API, description string) openapi.Payload {
	return answerIn([]format{formatJSON}, schemaOf[T](a), description)
}

func textAnswer(mediaType, description string) openapi.Payload {
	return openapi.Payload{Description: description, Content: map[string]openapi.Schema{mediaType: openapi.Text()}}
}

func (a *API) jsonBody(request reflect.Type, example string) *openapi.Payload {
	return &openapi.Payload{Example: example, Content: map[string]openapi.Schema{mediaTypes[formatJSON]: a.document.SchemaOf(request)}}
}

func formatParameter(offered []format) openapi.Parameter {
	return openapi.Query("format", reflect.TypeFor[string](), "Without it, Accept decides, and else the first of these.",
		`enum:"`+strings.Join(namesOf(offered), ",")+`"`)
}
