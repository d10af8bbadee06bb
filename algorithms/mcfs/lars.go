package mcfs

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

const rowsPerTask = 256

// A design is the rows of a matrix that take part. Features are numbered by their place in rows.
type design struct {
	matrix kernel.Matrix[float64]
	rows   []int
}

func (d design) feature(j int) []float64 { return d.matrix.Row(d.rows[j]) }

// followPaths follows each target's lasso path to its first knot with count non-zero coefficients,
// or to its end. The paths move in step, so that one pass over the features serves them all.
func followPaths(ctx context.Context, d design, targets [][]float64, count int) ([]*path, error) {
	paths := make([]*path, len(targets))
	for i, target := range targets {
		paths[i] = &path{design: d, direction: slices.Clone(target), slopes: make([]float64, len(d.rows))}
	}
	// A path has few more knots than coefficients. The bound only stops ties from cycling for ever.
	knotsLeft := 100 * (1 + min(count, d.matrix.Columns))
	for moving := slices.Clone(paths); len(moving) > 0 && knotsLeft > 0; knotsLeft-- {
		if err := measureSlopes(ctx, d, moving); err != nil {
			return nil, err
		}
		if err := parallel.For(ctx, len(moving), func(_, i int) error { moving[i].advance(); return nil }); err != nil {
			return nil, err
		}
		moving = slices.DeleteFunc(moving, func(p *path) bool { return p.ended() || p.nonZero() >= count })
	}
	return paths, nil
}

func measureSlopes(ctx context.Context, d design, paths []*path) error {
	return parallel.Ranges(ctx, len(d.rows), rowsPerTask, func(_, from, to int) error {
		for j := from; j < to; j++ {
			feature := d.feature(j)
			for _, p := range paths {
				p.slopes[j] = kernel.Dot(feature, p.direction)
			}
		}
		return nil
	})
}

// A path is least angle regression with the lasso's rule (Efron et al. 2004), for one target.
//
// A feature's correlation is its product with the residual. The active features all have the same
// absolute correlation, the level, and no other has more. A step of length γ lowers the level by γ.
type path struct {
	design       design
	level        float64
	correlations []float64 // by feature; nil before the first knot
	direction    []float64 // by patient: how fast the fit changes. At first, the target
	slopes       []float64 // by feature: its product with direction, or how fast its correlation falls
	active       []activeFeature
	barred       []bool   // by feature: it is active, or a combination of those that are
	gram         cholesky // of the active features
}

type activeFeature struct {
	feature                  int
	sign, coefficient, speed float64
}

// ended is scikit-learn's rule: the penalty for each patient is down to float32's epsilon.
func (p *path) ended() bool { return p.level <= 0x1p-23*float64(len(p.direction)) }

func (p *path) nonZero() (count int) {
	for _, a := range p.active {
		if kernel.Round12(a.coefficient) != 0 {
			count++
		}
	}
	return count
}

// advance moves to the next knot, where a feature joins or leaves, and sets the new direction.
func (p *path) advance() {
	if p.correlations == nil {
		p.correlations, p.barred = slices.Clone(p.slopes), make([]bool, len(p.slopes))
		p.level = floats.Norm(p.correlations, math.Inf(1))
		clear(p.slopes)
	}
	joiner, joinStep := p.nextToJoin()
	leaver, leaveStep := p.nextToLeave()
	step := min(joinStep, leaveStep)

	p.level -= step
	floats.AddScaled(p.correlations, -step, p.slopes)
	for i, a := range p.active {
		p.active[i].coefficient += step * a.speed
	}
	switch {
	case leaveStep <= joinStep:
		p.leave(leaver)
	case !p.ended():
		p.join(activeFeature{feature: joiner, sign: math.Copysign(1, p.correlations[joiner])})
	}
	p.aim()
}

// nextToJoin returns the feature whose correlation c, falling at the slope a, first meets the level:
// c − γ a = ±(level − γ). If none does, the step is the one that ends the path.
func (p *path) nextToJoin() (feature int, step float64) {
	const parallelWithin = 1e-9
	feature, step = -1, p.level
	bar, tie := step, 1e-12*p.level // a later feature must win by more than rounding
	for j, c := range p.correlations {
		for _, sign := range [2]float64{1, -1} {
			gap, closing := p.level-sign*c, 1-sign*p.slopes[j]
			if gap < bar*closing && closing > parallelWithin && !p.barred[j] {
				feature, step = j, max(gap/closing, 0)
				bar = step - tie
			}
		}
	}
	return feature, step
}

// nextToLeave returns the place of the active feature whose coefficient first returns to zero.
func (p *path) nextToLeave() (place int, step float64) {
	step = math.Inf(1)
	for i, a := range p.active {
		if toZero := math.Abs(a.coefficient / a.speed); a.sign*a.speed < 0 && toZero < step {
			place, step = i, toZero
		}
	}
	return place, step
}

func (p *path) join(joiner activeFeature) {
	values := p.design.feature(joiner.feature)
	products := make([]float64, 0, len(p.active)+1)
	for _, a := range p.active {
		products = append(products, kernel.Dot(values, p.design.feature(a.feature)))
	}
	p.barred[joiner.feature] = true
	if p.gram.extend(append(products, kernel.Dot(values, values))) {
		p.active = append(p.active, joiner)
	}
}

// leave removes an active feature. The factor's rows before it stand, and the rest are made again.
func (p *path) leave(place int) {
	later := slices.Clone(p.active[place+1:])
	p.active, p.gram = p.active[:place], p.gram[:place]
	clear(p.barred)
	for _, a := range p.active {
		p.barred[a.feature] = true
	}
	for _, a := range later {
		p.join(a)
	}
}

// aim finds the speeds at which all active correlations shrink at the rate 1: Gram · speeds = signs.
func (p *path) aim() {
	speeds := make([]float64, len(p.active))
	for i, a := range p.active {
		speeds[i] = a.sign
	}
	p.gram.solve(speeds)
	clear(p.direction)
	for i, speed := range speeds {
		p.active[i].speed = speed
		floats.AddScaled(p.direction, speed, p.design.feature(p.active[i].feature))
	}
}
