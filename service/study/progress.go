package study

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/model"
)

// progress follows a study through its stages.
type progress struct {
	mutex   sync.Mutex
	now     model.Progress
	until   float64 // the fraction at the end of this stage
	since   time.Time
	timings map[string]float64
}

// Stage starts a stage, at whose end the fraction until of the job is done. Work under the
// context that it returns reports its progress.
func (p *progress) Stage(ctx context.Context, name string, until float64) context.Context {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stopClock()
	from := p.until
	p.now, p.until = model.Progress{Stage: name, Fraction: max(p.now.Fraction, from)}, until
	return parallel.WithProgress(ctx, func(fraction float64) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.now.Fraction = max(p.now.Fraction, from+fraction*(until-from))
	})
}

func (p *progress) stopClock() {
	if p.timings == nil {
		p.timings = map[string]float64{}
	}
	if p.now.Stage != "" {
		p.timings[p.now.Stage] += time.Since(p.since).Seconds()
	}
	p.since = time.Now()
}

// Progress returns the stage, and the fraction of the job that is done. It never goes back.
func (p *progress) Progress() model.Progress {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.now
}

// Timings returns the seconds spent in each stage so far.
func (p *progress) Timings() map[string]float64 {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stopClock()
	return maps.Clone(p.timings)
}

// Quiet returns a context for work that does not count towards the stage's progress.
func Quiet(ctx context.Context) context.Context { return parallel.WithProgress(ctx, nil) }
