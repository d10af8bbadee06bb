// Package simulate makes a cohort whose modules and subtypes are known.
//
// It follows the design in the HOPES paper: four subtypes and three layers, each of which is blind
// to the split between two of the subtypes.
package simulate

import (
	"math"
	"math/rand/v2"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// The shape of a cohort.
const (
	Subtypes   = 4
	Modules    = 12
	ModuleSize = 40
	Genes      = Modules*ModuleSize + 120 // the rest are noise
	sites      = 300
)

// Options size a cohort.
type Options struct {
	Patients int
	Noise    float64 // the standard deviation of measurement error; a module's activity has about 1
	Seed     uint64
}

// A Layer has features in rows.
type Layer struct {
	Values kernel.Matrix[float64]
	Genes  []int // the gene in each row; nil if the features are not genes
}

// A Cohort is the data and the truth behind it. Gene g is in module g / ModuleSize, if there is one.
type Cohort struct {
	MRNA, Protein, Methylation Layer
	Patients                   []Patient
	Regulators, Pathways       [][]int // one of each for each module, with some stray genes; then random pathways
	Pairs                      [][2]int
}

// A Patient has a subtype and an outcome. Later subtypes and older patients die sooner.
type Patient struct {
	Subtype, Age, Days int
	Died, Female       bool
}

// New draws a cohort.
func New(opts Options) Cohort {
	r := random.Stream(opts.Seed, "simulation", 0)
	var c Cohort
	for i := range opts.Patients {
		p := Patient{Subtype: i % Subtypes, Age: 40 + r.IntN(40), Female: r.IntN(2) == 0}
		death := r.ExpFloat64() * 2500 / math.Exp(0.6*float64(p.Subtype)+0.02*float64(p.Age-60))
		followUp := 500 + 2500*r.Float64()
		p.Days, p.Died = int(math.Ceil(min(death, followUp))), death <= followUp
		c.Patients = append(c.Patients, p)
	}
	c.MRNA = c.measure(r, 0, Genes, 1, opts.Noise)
	c.Protein = c.measure(r, 1, Genes, 2, opts.Noise)
	c.Methylation = c.measure(r, 2, Genes, Genes/sites, opts.Noise)
	c.Methylation.Genes = nil
	for i, v := range c.Methylation.Values.Data {
		c.Methylation.Values.Data[i] = 1 / (1 + math.Exp((baseline-v)/(1+opts.Noise)))
	}
	for module := range Modules {
		c.Regulators, c.Pathways = append(c.Regulators, geneSet(r, module, 20, 10)), append(c.Pathways, geneSet(r, module, 28, 12))
		for range 2 * ModuleSize {
			c.Pairs = append(c.Pairs, [2]int{module*ModuleSize + r.IntN(ModuleSize), module*ModuleSize + r.IntN(ModuleSize)})
		}
	}
	for range Modules {
		c.Pathways = append(c.Pathways, geneSet(r, 0, 0, 40))
	}
	return c
}

const baseline = 8

// measure draws every step'th gene of a layer that cannot tell subtype blind from the next.
func (c *Cohort) measure(r *rand.Rand, blind, genes, step int, noise float64) Layer {
	activity := kernel.NewMatrix[float64](Modules, len(c.Patients))
	for module := range Modules {
		for i, p := range c.Patients {
			group := p.Subtype
			if group > blind {
				group--
			}
			// Each visible group raises a third of the modules.
			if activity.Row(module)[i] = 0.7 * r.NormFloat64(); module%(Subtypes-1) == group {
				activity.Row(module)[i] += 1.6
			}
		}
	}
	layer := Layer{Values: kernel.NewMatrix[float64](genes/step, len(c.Patients))}
	for row := range layer.Values.Rows {
		gene := row * step
		layer.Genes = append(layer.Genes, gene)
		// Loadings fall away from a module's first gene, which gives it one center.
		loading := 1.4 - 0.8*math.Sqrt(float64(gene%ModuleSize)/ModuleSize)
		for i := range c.Patients {
			value := baseline + noise*r.NormFloat64()
			if module := gene / ModuleSize; module < Modules {
				value += loading * activity.Row(module)[i]
			}
			layer.Values.Row(row)[i] = value
		}
	}
	return layer
}

func geneSet(r *rand.Rand, module, members, strays int) []int {
	var genes []int
	for _, place := range r.Perm(ModuleSize)[:members] {
		genes = append(genes, module*ModuleSize+place)
	}
	for _, gene := range r.Perm(Genes) {
		if len(genes) < members+strays && (members == 0 || gene/ModuleSize != module) {
			genes = append(genes, gene)
		}
	}
	return genes
}
