package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
)

// A SampleMode says which patients take part in fusion.
type SampleMode string

// The sample modes.
const (
	SharedSamples SampleMode = "shared" // those in every layer
	AllSamples    SampleMode = "all"    // those in any
)

// A cohort is patients, joined across layers by id.
type cohort struct {
	layers   []*layer
	patients []string // in order of id
	members  [][]int  // for each layer, the patient in each of its columns
}

// join narrows and orders each layer's samples to follow the patients. It returns those left out.
func join(layers []*layer, mode SampleMode) (c cohort, leftOut []string) {
	lists := make([][]string, len(layers))
	for i, l := range layers {
		lists[i] = l.samples
	}
	names, places := ids.JoinSamples(lists)
	c = cohort{layers: layers, members: make([][]int, len(layers))}
	kept := make([][]int, len(layers))
	for i, name := range names {
		if mode == SharedSamples && slices.ContainsFunc(places, func(layer []int) bool { return layer[i] < 0 }) {
			leftOut = append(leftOut, name)
			continue
		}
		for l := range layers {
			if place := places[l][i]; place >= 0 {
				kept[l], c.members[l] = append(kept[l], place), append(c.members[l], len(c.patients))
			}
		}
		c.patients = append(c.patients, name)
	}
	for i, l := range layers {
		l.keepSamples(kept[i])
	}
	return c, leftOut
}

// joinForFusion refuses layers that too few patients tie together.
func (s *Study) joinForFusion(layers []*layer, mode SampleMode) (cohort, error) {
	c, leftOut := join(layers, mode)
	if len(c.patients) < minSamples {
		return c, unjoinable(layers, fmt.Sprintf("The layers have %d samples in common, but need at least %d.", len(c.patients), minSamples))
	}
	if apart := c.unconnectedLayer(); apart != nil {
		return c, unjoinable(layers, fmt.Sprintf("No shared patient connects layer %s with layer %s, directly or through other layers.", problem.Quote(apart.Name), problem.Quote(layers[0].Name)))
	}
	s.noteSamples("samples_not_shared", "These samples are not in every layer, and were left out. sample_mode all would keep them.", leftOut)
	var partial []string
	for patient, has := range c.layersOf() {
		if len(has) < len(layers) {
			partial = append(partial, c.patients[patient])
		}
	}
	s.noteSamples("missing_layers", "These patients lack a layer. Their affinities there were filled from the other layers.", partial)
	return c, nil
}

func unjoinable(layers []*layer, cause string) error {
	var sides []string
	for _, l := range layers {
		sides = append(sides, fmt.Sprintf("%s has %s.", l, examples(l.matrix.Samples)))
	}
	return problem.New(problem.UnmatchedIDs, "%s %s%s", cause, strings.Join(sides, " "), transposeHint(layers, func(l *layer) bool {
		return slices.ContainsFunc(layers, func(other *layer) bool {
			return other != l && sharedSamples(l.features.names, other.matrix.Samples) >= minSamples
		})
	}))
}

// unconnectedLayer returns a layer that no chain of shared patients ties to the first, if there is one.
func (c cohort) unconnectedLayer() *layer {
	connected, reached := make([]bool, len(c.layers)), make([]bool, len(c.patients))
	for range c.layers {
		for l, members := range c.members {
			if connected[l] = l == 0 || slices.ContainsFunc(members, func(patient int) bool { return reached[patient] }); connected[l] {
				for _, patient := range members {
					reached[patient] = true
				}
			}
		}
	}
	if apart := slices.Index(connected, false); apart >= 0 {
		return c.layers[apart]
	}
	return nil
}

// layersOf names the layers that each patient has.
func (c cohort) layersOf() [][]string {
	names := make([][]string, len(c.patients))
	for l, members := range c.members {
		for _, patient := range members {
			names[patient] = append(names[patient], c.layers[l].Name)
		}
	}
	return names
}

// fusionLayer presents a prepared layer to the fusion package.
func (c cohort) fusionLayer(l int) fusion.Layer {
	return fusion.Layer{Values: c.layers[l].prepared.Values, Patients: c.members[l], Standardize: c.layers[l].Standardize}
}
