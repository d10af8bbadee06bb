package input

import (
	"slices"

	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// SharedSamples counts the names that name one of the samples.
func SharedSamples(names, samples []string) int { return found(ids.MatchSamples(names, samples)) }

// selectSamples keeps the samples that are in the list, or else those that are not.
func selectSamples(s *study.Study, layers []Layer, field string, list []string, keepListed bool) ([]Layer, error) {
	if len(list) == 0 {
		return layers, nil
	}
	list = slices.Compact(slices.Sorted(slices.Values(list)))
	selected, known := make([]Layer, len(layers)), make([]bool, len(list))
	var leftOut, unknown []string
	for i, l := range layers {
		var kept []int
		for sample, listed := range findListed(l.Samples, list, known) {
			if listed == keepListed {
				kept = append(kept, sample)
			} else {
				leftOut = append(leftOut, l.Samples[sample])
			}
		}
		selected[i] = l.WithSamples(kept)
	}
	for entry, name := range list {
		if !known[entry] {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) == len(list) {
		return nil, problem.New(problem.UnmatchedIDs, "%s: no layer has any of these samples. The list has %s, and the layers have %s.",
			field, problem.Examples(list), problem.Examples(layers[0].Samples))
	}
	s.NoteSamples("unknown_samples", "No layer has these samples of "+field+".", unknown)
	s.NoteSamples("samples_not_selected", "These samples were left out by "+field+".", leftOut)
	return selected, nil
}

// findListed says which samples the list names, and marks the entries that name one as known.
func findListed(samples, list []string, known []bool) (listed []bool) {
	listed = make([]bool, len(samples))
	for sample, entry := range ids.MatchSamples(samples, list) {
		if entry >= 0 {
			listed[sample], known[entry] = true, true
		}
	}
	// A sample that the list spells in two ways matches neither uniquely, so look the other way too.
	for entry, sample := range ids.MatchSamples(list, samples) {
		if sample >= 0 && !known[entry] {
			listed[sample], known[entry] = true, true
		}
	}
	return listed
}
