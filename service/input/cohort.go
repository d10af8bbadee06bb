package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// A Cohort is patients, joined across layers by id.
type Cohort struct {
	Layers   []Layer  // whose samples follow the patients
	Patients []string // in order of id
	Members  [][]int  // for each layer, the patient in each of its columns
}

// Join matches the layers' samples. It also returns those left out.
func Join(layers []Layer, mode model.SampleMode) (c Cohort, leftOut []string) {
	lists := make([][]string, len(layers))
	for i, l := range layers {
		lists[i] = l.Samples
	}
	names, places := ids.JoinSamples(lists)
	c.Members = make([][]int, len(layers))
	kept := make([][]int, len(layers))
	for i, name := range names {
		if mode == model.SharedSamples && slices.ContainsFunc(places, func(layer []int) bool { return layer[i] < 0 }) {
			leftOut = append(leftOut, name)
			continue
		}
		for l := range layers {
			if place := places[l][i]; place >= 0 {
				kept[l] = append(kept[l], place)
				c.Members[l] = append(c.Members[l], len(c.Patients))
			}
		}
		c.Patients = append(c.Patients, name)
	}
	for i, l := range layers {
		c.Layers = append(c.Layers, l.WithSamples(kept[i]))
	}
	return c, leftOut
}

// JoinTo matches the layers' samples, by id, to patients that are given: those of an earlier job.
// It leaves out any other sample.
func JoinTo(layers []Layer, patients []string) Cohort {
	c, _ := Join(layers, model.AllSamples) // so that each patient has the spelling that the job gave it
	placeOf := make(map[string]int, len(patients))
	for place, patient := range patients {
		placeOf[patient] = place
	}
	for l, members := range c.Members {
		var kept []int
		c.Members[l] = nil
		for column, member := range members {
			if place, given := placeOf[c.Patients[member]]; given {
				kept, c.Members[l] = append(kept, column), append(c.Members[l], place)
			}
		}
		c.Layers[l] = c.Layers[l].WithSamples(kept)
	}
	c.Patients = patients
	return c
}

// JoinForFusion is [Join] with notes. It refuses layers that too few patients tie together.
func JoinForFusion(s *study.Study, layers []Layer, mode model.SampleMode) (Cohort, error) {
	c, leftOut := Join(layers, mode)
	if len(c.Patients) < MinSamples {
		return c, unjoinable(layers, fmt.Sprintf("The layers have %d samples in common, but need at least %d.", len(c.Patients), MinSamples))
	}
	if apart := c.unconnectedLayer(); apart >= 0 {
		return c, unjoinable(layers, fmt.Sprintf("No shared patient connects layer %s with layer %s, directly or through other layers.",
			problem.Quote(layers[apart].Name), problem.Quote(layers[0].Name)))
	}
	s.NoteSamples("samples_not_shared", "These samples are not in every layer, and were left out. sample_mode all would keep them.", leftOut)
	var partial []string
	for patient, has := range c.LayersOf() {
		if len(has) < len(layers) {
			partial = append(partial, c.Patients[patient])
		}
	}
	s.NoteSamples("missing_layers", "These patients lack a layer. They were placed by the layers that they have.", partial)
	return c, nil
}

func unjoinable(layers []Layer, cause string) error {
	var sides []string
	for _, l := range layers {
		sides = append(sides, fmt.Sprintf("%s has %s.", l, problem.Examples(l.AllSamples())))
	}
	hint := TransposeHint(layers, func(l Layer) bool {
		return slices.ContainsFunc(layers, func(other Layer) bool {
			return other.Name != l.Name && SharedSamples(l.Features.Names, other.AllSamples()) >= MinSamples
		})
	})
	return problem.New(problem.UnmatchedIDs, "%s %s%s", cause, strings.Join(sides, " "), hint)
}

// unconnectedLayer returns a layer that no chain of shared patients ties to the first, or else −1.
func (c Cohort) unconnectedLayer() int {
	connected, reached := make([]bool, len(c.Layers)), make([]bool, len(c.Patients))
	for range c.Layers {
		for l, members := range c.Members {
			connected[l] = l == 0 || slices.ContainsFunc(members, func(patient int) bool { return reached[patient] })
			for _, patient := range members {
				reached[patient] = reached[patient] || connected[l]
			}
		}
	}
	return slices.Index(connected, false)
}

// LayersOf names the layers that each patient has.
func (c Cohort) LayersOf() [][]string {
	names := make([][]string, len(c.Patients))
	for l, members := range c.Members {
		for _, patient := range members {
			names[patient] = append(names[patient], c.Layers[l].Name)
		}
	}
	return names
}

// Complete reports whether every patient has every layer.
func (c Cohort) Complete() bool {
	return !slices.ContainsFunc(c.Members, func(members []int) bool { return len(members) < len(c.Patients) })
}
