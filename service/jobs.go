package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/store"
)

// A Job is an analysis, queued, running or ended.
type Job struct {
	ID          string             `json:"id" format:"uuid"`
	Kind        analysis.Kind      `json:"kind" enum:"clam,hopes,snf,clam-sweep,evaluation,classify"`
	Name        string             `json:"name" example:"clam"`
	State       store.State        `json:"state" enum:"queued,running,succeeded,failed,canceled"`
	Progress    Progress           `json:"progress"`
	Request     json.RawMessage    `json:"request" doc:"With every default filled in. Posting it again gives the same results."`
	Inputs      []analysis.Input   `json:"inputs"`
	Version     string             `json:"version" doc:"Of the Nacre that ran it." example:"0.1.0"`
	MemoryBytes int64              `json:"memory_bytes" doc:"The memory set aside for it." example:"150000000"`
	Summary     *result.JobSummary `json:"summary" doc:"Null until it has succeeded."`
	Notes       result.Notes       `json:"notes"`
	Timings     map[string]float64 `json:"timings" doc:"Seconds by stage."`
	CreatedAt   time.Time          `json:"created_at"`
	StartedAt   *time.Time         `json:"started_at"`
	FinishedAt  *time.Time         `json:"finished_at"`

	Failure *problem.Error `json:"-"`
	Results []string       `json:"-"`
}

// Progress says how far a job has come.
type Progress struct {
	Stage    string  `json:"stage" example:"neighbors"`
	Fraction float64 `json:"fraction" doc:"Of the whole job, from 0 to 1." example:"0.4"`
}

// Succeeded reports whether the job's results are there.
func (j Job) Succeeded() bool { return j.State == store.Succeeded }

func jobOf(r store.Job) (Job, error) {
	j := Job{
		ID: r.ID.String(), Kind: analysis.Kind(r.Kind), Name: r.Name, State: r.State, Progress: Progress{r.Stage, r.Fraction},
		Request: r.Request, Version: r.Version, MemoryBytes: r.MemoryBytes, Timings: map[string]float64{}, Results: r.Results,
		CreatedAt: r.CreatedAt.UTC(), StartedAt: inUTC(r.StartedAt), FinishedAt: inUTC(r.FinishedAt),
	}
	return j, errors.Join(decode(r.Inputs, &j.Inputs), decode(r.Notes, &j.Notes), decode(r.Summary, &j.Summary),
		decode(r.Error, &j.Failure), decode(r.Timings, &j.Timings))
}

func inUTC(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(t.UTC())
}

func decode[T any](document json.RawMessage, into *T) error {
	if document == nil {
		return nil
	}
	return json.Unmarshal(document, into)
}

// A DryRun is what the checks at submission found.
type DryRun struct {
	Request     json.RawMessage `json:"request" doc:"With every default filled in."`
	Notes       result.Notes    `json:"notes"`
	MemoryBytes int64           `json:"memory_bytes" doc:"The memory that the job would have set aside." example:"150000000"`
}

// Check makes every check that ids and sizes allow, and queues nothing.
func (w *Workspace) Check(ctx context.Context, request analysis.Request) (DryRun, error) {
	study, plan, err := w.plan(ctx, request)
	if err != nil {
		return DryRun{}, err
	}
	return DryRun{Request: document(request), Notes: study.Notes, MemoryBytes: plan.MemoryBytes}, nil
}

func (w *Workspace) plan(ctx context.Context, request analysis.Request) (*analysis.Study, analysis.Plan, error) {
	var plan analysis.Plan
	study, err := w.Analyse(ctx, func(ctx context.Context, study *analysis.Study) (err error) {
		if plan, err = request.Plan(ctx, study); err != nil {
			return err
		}
		return w.service.checkMemory(plan.MemoryBytes)
	})
	return study, plan, err
}

// Analyse runs a small analysis at once, on the workspace's data.
func (w *Workspace) Analyse(ctx context.Context, run func(context.Context, *analysis.Study) error) (*analysis.Study, error) {
	leave, err := w.service.analyses.enter(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer leave()
	const longest = time.Minute // others wait at the gate meanwhile
	bounded, cancel := context.WithTimeout(parallel.WithPool(ctx, w.service.pool), longest)
	defer cancel()
	study := w.service.study(w.data)
	if err = run(bounded, study); err != nil && errors.Is(bounded.Err(), context.DeadlineExceeded) {
		err = problem.New(problem.LimitExceeded, "A direct analysis, or the checks of a job, may take %.0f seconds. Use fewer permutations, groups or libraries.", longest.Seconds())
	}
	return study, err
}

func (s *Service) checkMemory(needed int64) error {
	if needed <= s.Limits.JobMemory {
		return nil
	}
	return problem.New(problem.LimitExceeded, "This job needs about %s of memory, past the limit of %s (--job-memory). Use fewer samples, or top_features.",
		humanize.IBytes(uint64(needed)), humanize.IBytes(uint64(s.Limits.JobMemory)))
}

// Submit checks a job and queues it.
func (w *Workspace) Submit(ctx context.Context, kind analysis.Kind, request analysis.Request, idempotencyKey string) (Job, error) {
	submitted := document(request)
	retry := newRetry(idempotencyKey, string(kind), string(submitted))
	record, err := w.data.RetriedJob(ctx, retry)
	if err == nil {
		return jobOf(record)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return Job{}, err
	}
	study, plan, err := w.plan(ctx, request)
	if err != nil {
		return Job{}, err
	}
	record, err = w.data.AddJob(ctx, store.Submission{
		Job: store.Job{
			Kind: string(kind), Name: cmp.Or(plan.Name, string(kind)), Version: w.service.Version, MemoryBytes: plan.MemoryBytes,
			Request: document(request), Inputs: document(study.Inputs), Notes: document(study.Notes),
		},
		Submitted: submitted, Uses: study.Uses, Retry: retry, MaxQueued: w.service.Limits.QueuedJobs,
	})
	switch {
	case errors.Is(err, store.ErrQueueFull):
		return Job{}, problem.New(problem.QueueFull, "This workspace is at its limit of %d queued jobs (--max-queued-jobs). Let some start, or cancel some.", w.service.Limits.QueuedJobs)
	case errors.Is(err, store.ErrNotFound):
		return Job{}, problem.New(problem.NotFound, "One of the job's inputs has just been deleted.")
	case err != nil:
		return Job{}, err
	}
	return jobOf(record)
}

// Jobs lists jobs, newest first. The cursor of the next page is empty after the last.
func (w *Workspace) Jobs(ctx context.Context, s Selection) (jobs []Job, next string, err error) {
	return list(ctx, s, w.data.Jobs, jobOf, func(j Job) string { return j.ID })
}

// CountJobs counts the workspace's jobs in each state.
func (w *Workspace) CountJobs(ctx context.Context) (map[store.State]int, error) {
	return w.data.CountJobs(ctx)
}

// CancelJob stops a job. One that has ended stays as it is.
func (w *Workspace) CancelJob(ctx context.Context, id string) (Job, error) {
	record, err := w.data.CancelJob(ctx, parseID(id))
	if err != nil {
		return Job{}, missing(err, "job", id)
	}
	return jobOf(record)
}

// DeleteJob cancels a job, and removes it with its results.
func (w *Workspace) DeleteJob(ctx context.Context, id string) error {
	return missing(w.data.DeleteJob(ctx, parseID(id)), "job", id)
}

// Job finds a job, and waits up to wait for it to end.
func (w *Workspace) Job(ctx context.Context, id string, wait time.Duration) (job Job, err error) {
	err = w.Follow(ctx, id, wait, func(latest Job) error { job = latest; return nil })
	return job, err
}

// Follow calls see with the job now, after each change, and at least once a second, until the job
// ends, the time is up or the server shuts down.
func (w *Workspace) Follow(ctx context.Context, id string, limit time.Duration, see func(Job) error) error {
	changed, stop := w.service.store.Watch(parseID(id))
	defer stop()
	timeUp := time.After(limit)
	for last := limit == 0; ; {
		record, err := w.data.Job(ctx, parseID(id))
		if err != nil {
			return missing(err, "job", id)
		}
		job, err := jobOf(record)
		if err == nil {
			err = see(job)
		}
		if err != nil || last || job.State.Ended() {
			return err
		}
		select {
		case <-changed:
		case <-time.After(time.Second):
		case <-timeUp:
			last = true
		case <-w.service.draining:
			last = true
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := w.stillAllowed(ctx); err != nil {
			return err
		}
	}
}
