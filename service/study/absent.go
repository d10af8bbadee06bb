package study

import (
	"errors"

	"github.com/nacre-omics/nacre/service/result"
)

// ErrPlanAgain ends a run which found that some samples lack a layer. That shows only in the values,
// but changes the cohort, the defaults and the checks. So the job starts over, without those samples.
var ErrPlanAgain = errors.New("some samples lack a layer, so the job must be planned again")

type layerKey struct{ dataset, name string }

// MarkAbsent records samples that lack a layer.
func (s *Study) MarkAbsent(dataset, layer string, samples []string) {
	if s.absent == nil {
		s.absent = map[layerKey][]string{}
	}
	key := layerKey{dataset, layer}
	s.absent[key] = append(s.absent[key], samples...)
}

// Absent returns the samples that were found to lack a layer.
func (s *Study) Absent(dataset, layer string) []string { return s.absent[layerKey{dataset, layer}] }

// StartOver forgets what planning made, after [ErrPlanAgain]. Nothing may have been published.
func (s *Study) StartOver() { s.Notes, s.maps = result.Notes{}, idMaps{} }
