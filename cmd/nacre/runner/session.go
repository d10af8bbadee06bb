package runner

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

// A Session is some work with one server.
type Session struct {
	client.Client
	version   string // the server's
	routes    routes
	cache     string                   // the folder that remembers uploads, or ""
	uploaded  map[string]model.Dataset // by fingerprint
	repeating []string                 // the folders of the earlier runs under way
	progress  io.Writer
}

// Connect asks a server what it can do. Uploads are remembered in the folder cache, unless that is "".
func Connect(ctx context.Context, server client.Client, cache string, progress io.Writer) (*Session, error) {
	type serviceInfo struct{ Version string }
	info, err := client.JSON[serviceInfo](ctx, server, http.MethodGet, "/service-info", nil)
	if err != nil {
		return nil, fmt.Errorf("no Nacre answers at %s (unset NACRE_URL to use a throwaway server): %w", server.URL, err)
	}
	s := &Session{Client: server, version: info.Version, cache: cache, uploaded: map[string]model.Dataset{}, progress: progress}
	if _, err := server.Call(ctx, http.MethodGet, "/v1/jobs?limit=1", nil); err != nil {
		return nil, fmt.Errorf("%s: %w", server.URL, err)
	}
	s.routes, err = get[routes](ctx, s, "/openapi.json")
	return s, err
}

// Run analyses the plan's files, saves the results in dir, and prints the findings and notes.
func (s *Session) Run(ctx context.Context, p *Plan, dir string, out io.Writer) error {
	folder, err := claimFolder(dir, p, s.routes.fileNames(p.kind))
	if err != nil {
		return err
	}
	defer folder.close()
	job, err := s.Analyse(ctx, p)
	if err != nil {
		return err
	}
	s.say("Fetching the results of job %s.", job.ID)
	missing := s.download(ctx, p, job, folder)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	request, err := p.record(job, dir)
	if err != nil {
		return err
	}
	if err := errors.Join(addJSON(folder, requestFile, request), addJSON(folder, jobFile, job)); err != nil {
		return err
	}
	if err := folder.publish(); err != nil {
		return err
	}
	return errors.Join(printOutcome(out, job, folder), missing)
}

// Analyse uploads the plan's files, and waits for its job to succeed. If ctx ends first, it cancels the job.
func (s *Session) Analyse(ctx context.Context, p *Plan) (job model.Job, err error) {
	for _, in := range p.inputs {
		if in.kind() == earlierRun {
			in.id, err = s.recall(ctx, in.File)
		} else {
			in.id, err = s.upload(ctx, in)
		}
		if err != nil {
			return job, err
		}
	}
	lasting, stop := withGrace(ctx) // or an interruption could lose the id of a job that was accepted
	defer stop()
	job, err = s.submit(lasting, p)
	if err != nil {
		return job, err
	}
	path := jobPath(job.ID)
	job, err = s.follow(ctx, job)
	switch {
	case ctx.Err() != nil:
		s.cancel(lasting, path)
		return job, ctx.Err()
	case err != nil:
		return job, fmt.Errorf("lost sight of %s, which may still be running: %w", path, err)
	case job.Error != nil:
		return job, fmt.Errorf("the job failed: %w", job.Error)
	case !job.Succeeded():
		return job, errors.New("the job was canceled on the server")
	}
	return job, nil
}

func jobPath(id string) string { return "/v1/jobs/" + url.PathEscape(id) }

// withGrace returns a context that ends some seconds after ctx.
func withGrace(ctx context.Context) (context.Context, func()) {
	lasting, end := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(10*time.Second, end) })
	return lasting, func() { stop(); end() }
}

func (s *Session) submit(ctx context.Context, p *Plan) (model.Job, error) {
	key, body := rand.Text(), model.Encode(p.request)
	return ask[model.Job](ctx, s, func() (*http.Request, error) {
		return s.post(ctx, "/v1/jobs/"+string(p.kind.Name), key, bytes.NewReader(body))
	})
}

// follow shows each stage that it sees, until the job ends.
func (s *Session) follow(ctx context.Context, job model.Job) (_ model.Job, err error) {
	shown := ""
	for err == nil && !job.State.Ended() {
		line := fmt.Sprintf("%s: %s", job.Kind, job.State)
		if job.Progress.Stage != "" && job.State == model.Running {
			line = fmt.Sprintf("%s: %3d%% %s", job.Kind, int(job.Progress.Fraction*20)*5, job.Progress.Stage)
		}
		if line != shown {
			s.say("%s", line)
			shown = line
		}
		job, err = get[model.Job](ctx, s, jobPath(job.ID)+"?wait=0.5")
	}
	return job, err
}

func (s *Session) cancel(ctx context.Context, path string) {
	job, err := client.JSON[model.Job](ctx, s.Client, http.MethodPost, path+"/cancel", nil)
	if err != nil {
		s.say("Could not cancel %s, which may still be running: %v", path, err)
		return
	}
	s.say("Job %s: %s.", job.ID, job.State)
}

func (s *Session) say(format string, args ...any) { printLine(s.progress, format, args...) }

// post makes a request that is safe to repeat.
func (s *Session) post(ctx context.Context, path, key string, body io.Reader) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+path, body)
	if err == nil {
		request.Header.Set("Idempotency-Key", key)
	}
	return request, err
}

func get[T any](ctx context.Context, s *Session, path string) (T, error) {
	return ask[T](ctx, s, func() (*http.Request, error) { return http.NewRequestWithContext(ctx, http.MethodGet, s.URL+path, nil) })
}

// ask reads an answer in JSON. It calls build for each try.
func ask[T any](ctx context.Context, s *Session, build func() (*http.Request, error)) (value T, err error) {
	err = s.patiently(ctx, func() error {
		request, err := build()
		if err != nil {
			return err
		}
		var answer bytes.Buffer
		if err := s.Copy(&answer, request); err != nil {
			return err
		}
		return json.Unmarshal(answer.Bytes(), &value)
	})
	return value, err
}

// patiently tries again for about a minute, while the server is busy or out of reach.
func (s *Session) patiently(ctx context.Context, try func() error) error {
	for pause := time.Second / 4; ; pause *= 2 {
		err := try()
		if !mayPass(err) || pause > time.Minute || ctx.Err() != nil {
			return err
		}
		s.say("Trying again in %s: %v", pause, err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

var busy = []int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}

func mayPass(err error) bool {
	refusal, refused := errors.AsType[*model.Problem](err)
	if refused {
		return slices.Contains(busy, refusal.Status) && refusal.Code != problem.StorageFull
	}
	_, unreachable := errors.AsType[*net.OpError](err)
	return unreachable || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
