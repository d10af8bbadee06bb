package runner

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/model"
)

// readEarlierRun reads the request and the job that a run left in its folder.
func readEarlierRun(dir string) (p *Plan, job model.Job, err error) {
	if err := readJSON(filepath.Join(dir, jobFile), &job); err != nil {
		return nil, job, fmt.Errorf("expected a job's id, or the --out folder of an earlier run: %w", err)
	}
	p, err = load(filepath.Join(dir, requestFile), "")
	return p, job, err
}

// recall returns the id of an earlier run's job. A server that lacks the job runs it again.
func (s *Session) recall(ctx context.Context, dir string) (string, error) {
	p, earlier, err := readEarlierRun(dir)
	if err != nil {
		return "", err
	}
	stored, err := get[model.Job](ctx, s, jobPath(earlier.ID))
	if err == nil {
		return stored.ID, nil
	}
	if slices.Contains(s.repeating, dir) {
		return "", fmt.Errorf("%s builds on itself", dir)
	}
	s.repeating = append(s.repeating, dir)
	defer func() { s.repeating = s.repeating[:len(s.repeating)-1] }()
	return s.repeat(ctx, dir, p, earlier)
}

// repeat refuses a job that need not give the results that its folder holds.
func (s *Session) repeat(ctx context.Context, dir string, p *Plan, earlier model.Job) (string, error) {
	if earlier.Version != s.version {
		return "", fmt.Errorf("%s is from Nacre %s, and this is %s: repeat that run first, with --request", dir, earlier.Version, s.version)
	}
	s.say("Repeating the job in %s, which this server lacks.", dir)
	if err := p.check(); err != nil {
		return "", fmt.Errorf("repeating %s: %w", dir, err)
	}
	job, err := s.Analyse(ctx, p)
	if err != nil {
		return "", fmt.Errorf("repeating %s: %w", dir, err)
	}
	sameContent := func(a, b model.Input) bool { return a.SHA256 == b.SHA256 }
	if !slices.EqualFunc(job.Inputs, earlier.Inputs, sameContent) || settingsOf(job) != settingsOf(earlier) {
		return "", fmt.Errorf("the files or the request of %s have changed since it ran: repeat that run first, with --request", dir)
	}
	return job.ID, nil
}

// settingsOf is a job's request without its ids, which differ between servers.
func settingsOf(job model.Job) string {
	request := string(model.Encode(job.Request))
	for _, in := range job.Inputs {
		request = strings.ReplaceAll(request, in.ID, "")
	}
	return request
}
