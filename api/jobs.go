package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

// A Job is a job as clients see it.
type Job struct {
	service.Job
	Error *Problem          `json:"error" doc:"Null unless it failed."`
	Links map[string]string `json:"links" doc:"The path of each result, by name."`
}

func jobOf(job service.Job) Job {
	links := map[string]string{}
	for _, name := range job.Results {
		links[name] = jobPath(job) + "/" + name
	}
	if job.Succeeded() && hasReport(job) {
		links["report"] = jobPath(job) + "/report"
	}
	return Job{Job: job, Error: problemOf(job.Failure), Links: links}
}

func jobPath(job service.Job) string { return "/v1/jobs/" + job.ID }

// Waiting holds a request until its job has ended.
type Waiting struct {
	Wait float64 `query:"wait" minimum:"0" maximum:"300" doc:"Seconds to wait for the job to end." example:"60"`
}

func (w Waiting) patience() time.Duration { return time.Duration(w.Wait * float64(time.Second)) }

func (a *API) jobRoutes() {
	const layers = `"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}]`
	submitRoute[analysis.CLAMRequest](a, analysis.KindCLAM, `{`+layers+`, "priors": ["PPI_ID"], "gene_sets": ["GO_ID"], "clinical": ["CLINICAL_ID"]}`,
		doc{"submit-clam", "Find gene modules (CLAM)", "Layers need share neither genes nor samples. With gene_sets and clinical, each module is tested for enrichment and survival."})
	submitRoute[analysis.HOPESRequest](a, analysis.KindHOPES, `{`+layers+`, "clinical": ["CLINICAL_ID"], "clusters": 3}`,
		doc{"submit-hopes", "Find patient subtypes (HOPES)", "Fuses the layers' patient similarities, clusters them, and finds markers. With clinical, the subtypes' survival is compared."})
	submitRoute[analysis.SNFRequest](a, analysis.KindSNF, `{`+layers+`, "clusters": 3}`,
		doc{"submit-snf", "Find patient subtypes (SNF)", "As HOPES, with similarity network fusion in its place."})
	submitRoute[analysis.SweepRequest](a, analysis.KindSweep, `{`+layers+`, "gene_sets": ["GO_ID"]}`,
		doc{"submit-clam-sweep", "Run CLAM at several k", "Finds the terms that stay enriched whatever the number of neighbours."})
	submitRoute[analysis.EvaluationRequest](a, analysis.KindEvaluation, `{"job": "CLAM_JOB_ID", "known": ["KEGG_ID"]}`,
		doc{"submit-evaluation", "Score modules against known ones", "The modules are a CLAM job's, or any other tool's as gene sets."})
	submitRoute[analysis.ClassifyRequest](a, analysis.KindClassify, `{"job": "HOPES_JOB_ID", "layers": [{"name": "mrna", "dataset": "NEW_MRNA_ID"}]}`,
		doc{"submit-classify", "Assign new patients to subtypes", "Uses a finished HOPES or SNF job, whose datasets must still exist."})

	route(a, operation(tagJobs, http.MethodGet, "/v1/jobs", doc{"list-jobs", "List jobs", "Newest first."},
		http.StatusOK, answerOf[List[Job]](a, "A page of jobs.")), listJobs)

	one := operationsOn(tagJobs, "/v1/jobs/{id}")
	route(a, one(http.MethodGet, "", doc{"get-job", "Get a job", "Its state, progress, summary, notes and links."},
		http.StatusOK, answerOf[Job](a, "The job.")), getJob)
	events := &huma.Response{Description: "The data of each event is the job.", Content: map[string]*huma.MediaType{eventStream: {Schema: &huma.Schema{Type: huma.TypeString}}}}
	route(a, one(http.MethodGet, "/events", doc{"follow-job", "Follow a job", "Server-sent events: one now and one for each change, until the job ends. Read them with fetch, since EventSource cannot send a key."},
		http.StatusOK, events), followJob)
	route(a, one(http.MethodPost, "/cancel", doc{"cancel-job", "Cancel a job", "A job that has ended stays as it is."},
		http.StatusOK, answerOf[Job](a, "The job.")), cancelJob)
	route(a, one(http.MethodDelete, "", doc{"delete-job", "Delete a job", "Cancels it if need be, and removes its results. Refused while an unfinished job builds on it."},
		http.StatusNoContent, &huma.Response{Description: "Deleted."}, http.StatusConflict), func(c *call, in *ByID) error {
		return c.noContent(c.workspace.DeleteJob(c.context(), in.ID))
	})
}

type submitInput struct {
	Waiting
	DryRun bool `query:"dry_run" doc:"Make the checks, and queue nothing."`
	Retry
}

func submitRoute[T any, Request interface {
	*T
	analysis.Request
}](a *API, kind analysis.Kind, example string, d doc) {
	op := operation(tagJobs, http.MethodPost, "/v1/jobs/"+string(kind), d, http.StatusAccepted, answerOf[Job](a, "The job is queued or running. Location has its path."))
	op.RequestBody = jsonBody[T](a, example)
	op.Errors = []int{http.StatusNotFound, http.StatusRequestEntityTooLarge, http.StatusTooManyRequests}
	op.Responses["200"] = &huma.Response{Description: "The job has ended within wait, or this was a dry run.", Content: map[string]*huma.MediaType{
		mediaTypes[formatJSON]: {Schema: &huma.Schema{OneOf: []*huma.Schema{schemaOf[Job](a), schemaOf[service.DryRun](a)}}},
	}}
	route(a, op, func(c *call, in *submitInput) error {
		request, err := readJSON[T](c)
		if err != nil {
			return err
		}
		if !in.DryRun {
			return c.submit(kind, Request(request), in)
		}
		checked, err := c.workspace.Check(c.context(), Request(request))
		if err != nil {
			return err
		}
		return answerJSON(c, http.StatusOK, checked)
	})
}

func (c *call) submit(kind analysis.Kind, request analysis.Request, in *submitInput) error {
	job, err := c.workspace.Submit(c.context(), kind, request, in.IdempotencyKey)
	if err != nil {
		return err
	}
	c.w.Header().Set("Location", jobPath(job))
	status := http.StatusAccepted
	if in.Wait > 0 {
		// The job is accepted whatever happens now, and the client must learn its id.
		if latest, err := c.workspace.Job(c.context(), job.ID, in.patience()); err == nil {
			job = latest
		}
		if job.State.Ended() {
			status = http.StatusOK
		}
	}
	return answerJSON(c, status, jobOf(job))
}

func listJobs(c *call, in *struct {
	Kind  string `query:"kind" enum:"clam,hopes,snf,clam-sweep,evaluation,classify"`
	State string `query:"state" enum:"queued,running,succeeded,failed,canceled"`
	Listing
}) error {
	jobs, next, err := c.workspace.Jobs(c.context(), service.Selection{Cursor: in.Cursor, Limit: in.Limit, Kind: in.Kind, State: in.State, SHA256: in.SHA256})
	if err != nil {
		return err
	}
	page := List[Job]{make([]Job, len(jobs)), result.Text(next)}
	for i, job := range jobs {
		page.Items[i] = jobOf(job)
	}
	return answerJSON(c, http.StatusOK, page)
}

// OfJob names a job, and says how long to wait for it.
type OfJob struct {
	ByID
	Waiting
}

func getJob(c *call, in *OfJob) error {
	job, err := c.workspace.Job(c.context(), in.ID, in.patience())
	if err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, jobOf(job))
}

func cancelJob(c *call, in *ByID) error {
	job, err := c.workspace.CancelJob(c.context(), in.ID)
	if err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, jobOf(job))
}

func followJob(c *call, in *ByID) error {
	var sent []byte
	var sentAt time.Time
	return c.workspace.Follow(c.context(), in.ID, math.MaxInt64, func(job service.Job) error {
		c.w.Header().Set("X-Accel-Buffering", "no") // for nginx
		c.begin(http.StatusOK, eventStream)
		event, err := json.Marshal(jobOf(job))
		switch {
		case err != nil:
			return err
		case !bytes.Equal(event, sent):
			_, err = fmt.Fprintf(c.w, "data: %s\n\n", event)
		case time.Since(sentAt) > 15*time.Second:
			_, err = io.WriteString(c.w, ": still here\n\n") // or a proxy would close the connection
		default:
			return nil
		}
		if sent, sentAt = event, time.Now(); err != nil {
			return err
		}
		return http.NewResponseController(c.w).Flush()
	})
}
