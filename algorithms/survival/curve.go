package survival

import (
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// z95 is the standard normal's 97.5% quantile, for 95% limits.
const z95 = 1.959963984540054

// An Estimate is a value with its 95% limits.
type Estimate struct{ Value, Lower, Upper float64 }

// A Curve is the Kaplan-Meier estimate for one group.
type Curve struct {
	Patients, Events int
	Points           []Point  // one for each distinct time in the group, earliest first
	Median           Estimate // each part is NaN if its curve stays above one half
}

// A Point is a curve just after one time.
type Point struct {
	Time                     float64
	AtRisk, Events, Censored int
	Survival                 Estimate // limits on the log scale, by Greenwood's variance; NaN once Value is 0
}

// Curve returns the Kaplan-Meier curve of one of the groups.
func (c *Cohort) Curve(groups []int, group int) Curve {
	var curve Curve
	for _, m := range c.moments {
		point := Point{Time: m.time}
		for position := m.from; position < m.to; position++ {
			if groups[c.patientAt[position]] == group {
				point.Events += order.OneIf(c.hadEventAt(position))
				point.Censored += order.OneIf(!c.hadEventAt(position))
			}
		}
		if leaving := point.Events + point.Censored; leaving > 0 {
			curve.Patients += leaving
			curve.Events += point.Events
			point.AtRisk = curve.Patients
			curve.Points = append(curve.Points, point)
		}
	}
	slices.Reverse(curve.Points)
	estimateSurvival(curve.Points)
	curve.Median = Estimate{
		Value: halfTime(curve.Points, func(p Point) float64 { return p.Survival.Value }),
		Lower: halfTime(curve.Points, func(p Point) float64 { return p.Survival.Lower }),
		Upper: halfTime(curve.Points, func(p Point) float64 { return p.Survival.Upper }),
	}
	return curve
}

// estimateSurvival fills in S = Π (n − d) / n, where log S has the variance Σ d / (n (n − d)).
func estimateSurvival(points []Point) {
	survival, variance := 1.0, 0.0
	for i, point := range points {
		n, d := float64(point.AtRisk), float64(point.Events)
		if n == d {
			points[i].Survival = Estimate{0, math.NaN(), math.NaN()}
			continue
		}
		survival *= (n - d) / n
		variance += d / (n * (n - d))
		spread := math.Exp(z95 * math.Sqrt(variance))
		points[i].Survival = Estimate{survival, survival / spread, min(1, survival*spread)}
	}
}

// halfTime returns when a curve first reaches one half, as R prints it for a survfit. If the curve
// rests at exactly one half and later falls, that is the middle of the plateau.
func halfTime(points []Point, height func(Point) float64) float64 {
	first := slices.IndexFunc(points, func(p Point) bool { return height(p) < 0.5+tolerance })
	if first < 0 {
		return math.NaN()
	}
	reached := points[first]
	if height(reached) > 0.5-tolerance {
		for _, later := range points[first:] {
			if height(later) < height(reached) {
				return (reached.Time + later.Time) / 2
			}
		}
	}
	return reached.Time
}
