package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"time"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
)

// withLinks returns the job as clients see it.
func (a *API) withLinks(job model.Job) model.Job {
	job.Links = map[string]string{}
	for _, name := range job.Results {
		job.Links[name] = jobPath(job) + "/" + name
	}
	kind, err := a.service.Catalog.Job(job.Kind)
	if err == nil && job.Succeeded() && hasReport(kind) {
		job.Links["report"] = jobPath(job) + "/report"
	}
	return job
}

func jobPath(job model.Job) string { return "/v1/jobs/" + job.ID }

// waiting holds a request until its job has ended.
type waiting struct {
	Wait float64 `query:"wait" minimum:"0" maximum:"300" doc:"Seconds to wait for the job to end." example:"60"`
}

func (w waiting) patience() time.Duration { return time.Duration(w.Wait * float64(time.Second)) }

// ofJob names a job, and says how long to wait for it.
type ofJob struct {
	byID
	waiting
}

func (a *API) jobRoutes() {
	for _, kind := range a.service.Catalog.Jobs {
		a.submitRoute(kind)
	}
	const one = "/v1/jobs/{id}"
	job := answerOf[model.Job](a, "The job.")
	route(a, a.operation(tagJobs, http.MethodGet, "/v1/jobs", doc{"list-jobs", "List jobs", "Newest first."},
		http.StatusOK, answerOf[model.List[model.Job]](a, "A page of jobs.")), listJobs)
	route(a, a.operation(tagJobs, http.MethodGet, one, doc{"get-job", "Get a job", "Its state, progress, summary, notes and links."},
		http.StatusOK, job), getJob)
	route(a, a.operation(tagJobs, http.MethodGet, one+"/events", doc{"follow-job", "Follow a job",
		"Server-sent events: one now and one for each change, until the job ends. Read them with fetch, since EventSource cannot send a key."},
		http.StatusOK, textAnswer(eventStream, "The data of each event is the job.")), followJob)
	route(a, a.operation(tagJobs, http.MethodPost, one+"/cancel", doc{"cancel-job", "Cancel a job", "A job that has ended stays as it is."},
		http.StatusOK, job), cancelJob)
	route(a, a.operation(tagJobs, http.MethodDelete, one, doc{"delete-job", "Delete a job",
		"Cancels it if need be, and removes its results. Refused while an unfinished job builds on it."},
		http.StatusNoContent, openapi.Payload{Description: "Deleted."}, http.StatusConflict), deleteJob)
}

type submission struct {
	waiting
	DryRun bool `query:"dry_run" doc:"Make the checks, and queue nothing."`
	retry
}

func (a *API) submitRoute(kind jobkind.Kind) {
	op := a.operation(tagJobs, http.MethodPost, "/v1/jobs/"+string(kind.Name), doc{"submit-" + string(kind.Name), kind.Title, kind.Description},
		http.StatusAccepted, answerOf[model.Job](a, "The job is queued or running. Location has its path."),
		http.StatusNotFound, http.StatusRequestEntityTooLarge, http.StatusTooManyRequests)
	op.Body = a.jsonBody(kind.Request, kind.Example)
	op.Answers[http.StatusOK] = answerIn([]format{formatJSON}, openapi.OneOf(schemaOf[model.Job](a), schemaOf[model.DryRun](a)),
		"The job has ended within wait, or this was a dry run.")
	route(a, op, func(c *call, in submission) error {
		request, err := c.readBody(kind.Request)
		if err != nil {
			return err
		}
		if !in.DryRun {
			return c.submit(kind, request, in)
		}
		checked, err := c.workspace.Check(c.context(), kind, request)
		if err != nil {
			return err
		}
		return answerJSON(c, http.StatusOK, checked)
	})
}

func (c *call) submit(kind jobkind.Kind, request json.RawMessage, in submission) error {
	job, err := c.workspace.Submit(c.context(), kind, request, in.IdempotencyKey)
	if err != nil {
		return err
	}
	c.w.Header().Set("Location", jobPath(job))
	status := http.StatusAccepted
	if in.Wait > 0 {
		c.workspace.Release()
		// The job is accepted whatever happens now, and the client must learn its id.
		if latest, err := c.workspace.Job(c.context(), job.ID, in.patience()); err == nil {
			job = latest
		}
		if job.State.Ended() {
			status = http.StatusOK
		}
	}
	return answerJSON(c, status, c.api.withLinks(job))
}

type jobListing struct {
	Kind  model.JobKind `query:"kind"`
	State model.State   `query:"state"`
	listing
}

func listJobs(c *call, in jobListing) error {
	selection := service.Selection{Cursor: in.Cursor, Limit: in.Limit, Kind: string(in.Kind), State: string(in.State), SHA256: in.SHA256}
	return answerList(c, func(add func(model.Job) error) (string, error) {
		return c.workspace.Jobs(c.context(), selection, func(job model.Job) error { return add(c.api.withLinks(job)) })
	})
}

func (c *call) answerJob(job model.Job, err error) error {
	if err != nil {
		return err
	}
	if err := c.needFor(job); err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, c.api.withLinks(job))
}

func getJob(c *call, in ofJob) error {
	return c.answerJob(c.workspace.Job(c.context(), in.ID, in.patience()))
}

func cancelJob(c *call, in byID) error { return c.answerJob(c.workspace.CancelJob(c.context(), in.ID)) }

func deleteJob(c *call, in byID) error { return c.noContent(c.workspace.DeleteJob(c.context(), in.ID)) }

func followJob(c *call, in byID) error {
	var sent []byte
	var sentAt time.Time
	limit := time.Duration(math.MaxInt64)
	if c.r.Method == http.MethodHead {
		limit = 0
	}
	return c.workspace.Follow(c.context(), in.ID, limit, func(job model.Job) error {
		c.w.Header().Set("X-Accel-Buffering", "no") // for nginx
		c.begin(http.StatusOK, eventStream)
		event, err := json.Marshal(c.api.withLinks(job))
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
