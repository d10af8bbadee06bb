// Package differential finds the features and the gene sets that set each group apart from the
// others. It follows limma: lmFit, eBayes and cameraPR (Smyth 2004; Wu and Smyth 2012).
package differential

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// ErrNoResidual means that the model has as many terms as there are samples.
var ErrNoResidual = errors.New("the groups and the covariates leave no samples from which to estimate the variance")

// A ConfoundedError names a covariate whose effect cannot be told from that of the groups.
type ConfoundedError struct{ Covariate int }

func (e *ConfoundedError) Error() string {
	return fmt.Sprintf("covariate %d is confounded with the groups", e.Covariate)
}

// A Design is the model ~ 0 + group + covariates, with a contrast for each group: its mean, less the
// mean of the other groups' means.
//
// The samples are held group by group. The covariates are made orthonormal within the groups, so a
// feature's fit takes its groups' means and one dot product for each covariate.
type Design struct {
	samples []int // the columns in use
	starts  []int // group g has samples[starts[g]:starts[g+1]]
	basis   []covariate
}

// A covariate is split into its mean in each group, and the rest.
type covariate struct{ means, within []float64 }

// NewDesign takes each sample's group, numbered from 0, or −1 to leave it out. There must be two
// groups, and none may be empty. A covariate that only repeats earlier ones is dropped.
func NewDesign(groups []int, covariates [][]float64) (*Design, error) {
	d := &Design{starts: []int{0}}
	for group := range slices.Max(groups) + 1 {
		for sample, g := range groups {
			if g == group {
				d.samples = append(d.samples, sample)
			}
		}
		d.starts = append(d.starts, len(d.samples))
	}
	for i, values := range covariates {
		if confounded := d.add(values); confounded {
			return nil, &ConfoundedError{i}
		}
	}
	if d.residualDF() < 1 {
		return nil, ErrNoResidual
	}
	return d, nil
}

// add is one step of Gram-Schmidt.
func (d *Design) add(values []float64) (confounded bool) {
	const tolerance = 1e-7 // R's, for a linear model's rank
	c := covariate{make([]float64, d.groups()), make([]float64, len(d.samples))}
	d.gather(c.within, values)
	low, high := floats.Min(c.within), floats.Max(c.within)
	if low == high {
		return false
	}
	for i, v := range c.within {
		c.within[i] = (v - low) / (high - low)
	}
	size := floats.Norm(c.within, 2)
	d.centre(c.within, c.means)
	for _, earlier := range d.basis {
		share := kernel.Dot(c.within, earlier.within)
		floats.AddScaled(c.within, -share, earlier.within)
		floats.AddScaled(c.means, -share, earlier.means)
	}
	left := floats.Norm(c.within, 2)
	if left <= tolerance*size {
		// What remains is constant within each group. It is harmless only if it is the same in all.
		return floats.Max(c.means)-floats.Min(c.means) > tolerance*size
	}
	floats.Scale(1/left, c.within)
	floats.Scale(1/left, c.means)
	d.basis = append(d.basis, c)
	return false
}

func (d *Design) groups() int { return len(d.starts) - 1 }

func (d *Design) size(group int) float64 { return float64(d.starts[group+1] - d.starts[group]) }

func (d *Design) residualDF() float64 { return float64(len(d.samples) - d.groups() - len(d.basis)) }

func (d *Design) gather(dst, row []float64) {
	for i, sample := range d.samples {
		dst[i] = row[sample]
	}
}

// centre takes each group's mean out of its values.
func (d *Design) centre(values, means []float64) {
	for g := range means {
		own := values[d.starts[g]:d.starts[g+1]]
		means[g] = kernel.Sum(own) / d.size(g)
		floats.AddConst(-means[g], own)
	}
}

// fit sets each group's effect, and returns the residual variance. It overwrites the values.
func (d *Design) fit(values, effects []float64) (variance float64) {
	d.centre(values, effects)
	for _, c := range d.basis {
		slope := kernel.Dot(values, c.within)
		floats.AddScaled(values, -slope, c.within)
		floats.AddScaled(effects, -slope, c.means)
	}
	contrast(effects)
	return kernel.Dot(values, values) / d.residualDF()
}

// contrast replaces each mean by its difference from the mean of the others.
func contrast(means []float64) {
	sum := kernel.Sum(means)
	for g, mean := range means {
		means[g] = mean - (sum-mean)/float64(len(means)-1)
	}
}

// unscaledErrors returns each effect's standard error for a residual variance of 1.
func (d *Design) unscaledErrors() []float64 {
	variances, others := make([]float64, d.groups()), float64(d.groups()-1)
	for g := range variances {
		for h := range variances {
			if h == g {
				variances[g] += 1 / d.size(h)
			} else {
				variances[g] += 1 / (others * others * d.size(h))
			}
		}
	}
	for _, c := range d.basis {
		imbalance := slices.Clone(c.means)
		contrast(imbalance)
		for g, v := range imbalance {
			variances[g] += v * v
		}
	}
	for g, v := range variances {
		variances[g] = math.Sqrt(v)
	}
	return variances
}
