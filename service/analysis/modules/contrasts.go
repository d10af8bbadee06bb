package modules

import (
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/correlate"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
)

// A contrast is a number, or one level of a trait against the rest, in the samples of one layer.
type contrast struct {
	trait string
	level result.Text
	correlate.Trait
	tooRare bool // one or two patients would decide its test
}

func subtypeContrasts(subtypes *input.Column, samples []string) []contrast {
	if subtypes == nil {
		return nil
	}
	return levelContrasts(subtypes.Name, subtypes.ValuesFor(samples))
}

// mutationContrasts leaves out the patients who were not sequenced.
func mutationContrasts(mutations *input.Mutations, samples []string, genes []int) (contrasts []contrast) {
	const unknown, wildType, mutated = -1, 0, 1
	if len(genes) == 0 {
		return nil
	}
	calls := mutations.Of(samples)
	for _, gene := range genes {
		places := slices.Repeat([]int{unknown}, len(samples))
		for patient, sequenced := range calls.Sequenced {
			if sequenced {
				places[patient] = wildType
			}
		}
		for _, carrier := range calls.Carriers[gene] {
			places[carrier.Patient] = mutated
		}
		contrasts = withLevel(contrasts, calls.Genes.Names[gene], "mutated", places, mutated)
	}
	return contrasts
}

// columnContrasts renames a column that is called like another trait, such as subtype.
func columnContrasts(column input.Column, samples []string, others []contrast) ([]contrast, error) {
	name, values := column.Name, column.ValuesFor(samples)
	if slices.ContainsFunc(others, func(c contrast) bool { return c.trait == name }) {
		name += " (clinical)"
	}
	if column.IsQuantity() {
		return withContrast(nil, contrast{trait: name}, input.Quantities(values)), nil
	}
	levels, _ := input.LevelsOf(values)
	if err := column.CheckGroups("traits", levels); err != nil {
		return nil, err
	}
	return levelContrasts(name, values), nil
}

func levelContrasts(trait string, values []string) (contrasts []contrast) {
	levels, places := input.LevelsOf(values)
	for level, name := range levels {
		contrasts = withLevel(contrasts, trait, name, places, level)
	}
	return contrasts
}

// withLevel adds one level against the rest, given each patient's level, or −1 if it is unknown.
func withLevel(contrasts []contrast, trait, name string, places []int, level int) []contrast {
	const fewestPatients = 3
	indicator, inside, outside := make([]float64, len(places)), 0, 0
	for patient, place := range places {
		switch place {
		case -1:
			indicator[patient] = math.NaN()
		case level:
			indicator[patient] = 1
			inside++
		default:
			outside++
		}
	}
	c := contrast{trait: trait, level: result.Text(name), tooRare: min(inside, outside) < fewestPatients}
	return withContrast(contrasts, c, indicator)
}

// withContrast adds a contrast, if its values can be tested.
func withContrast(contrasts []contrast, c contrast, values []float64) []contrast {
	var testable bool
	c.Trait, testable = correlate.NewTrait(values)
	if !testable {
		return contrasts
	}
	return append(contrasts, c)
}
