package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

const (
	maxCurves      = 50
	maxBands       = 10 // more would only be mud
	groupNameWidth = 120
)

// A curve is a group as it is drawn.
type curve struct {
	name     string
	color    color.NRGBA
	patients int
	points   []result.CurvePoint
}

// KaplanMeier draws survival curves with their confidence bands, censor marks, numbers at risk and
// log-rank test.
func KaplanMeier(c result.Comparison) Figure {
	s := newSheet(survivalTitle(c))
	s.paragraph(bodyText, testSummary(c.SurvivalTest))
	curves := curvesOf(c)
	if len(curves) == 0 {
		return s.finishWith("There are no survival times to draw.")
	}
	notes := "Upright marks are censored patients."
	if len(curves) > maxCurves {
		notes += fmt.Sprintf(" Only the first %d of %s are drawn.", maxCurves, prose.Count(len(curves), "group"))
		curves = curves[:maxCurves]
	}

	var names []string
	var entries []legendEntry
	times := []float64{0}
	for _, g := range curves {
		names = append(names, g.name)
		entries = append(entries, s.lineEntry(withSize(g.name, g.patients), pen{stroke: g.color, width: 2}))
		times = append(times, float64(g.points[len(g.points)-1].Time))
	}
	if len(curves) <= len(palette) { // beyond that, the table of numbers at risk is legend enough
		s.legend(entries)
	}
	left := margin + max(smallText.widest(names, groupNameWidth)+32, 48)
	p := panel{box{left, s.cursor + 6, rightEdge - 10, s.cursor + 246}, covering(times...), interval{0, 1}}
	p.x.high *= 1.02

	if len(curves) <= maxBands {
		notes += " Bands are pointwise 95% confidence intervals."
		for _, g := range curves {
			s.fill(translucent(g.color, min(0.16, 0.55/float64(len(curves)))), g.band(p))
		}
	} else {
		notes += " Confidence bands are left out for so many groups."
	}
	ticks := p.x.ticks(10)
	if c.Endpoint == "" {
		s.yAxis(p, "Survival probability")
	} else {
		s.yAxis(p, "Probability of no event")
	}
	s.xAxis(p, "Time ("+prose.TimeUnit(c.TimeUnit)+")", ticks)
	for _, g := range curves {
		s.line(pen{stroke: g.color, width: 1.3}, g.steps(p, func(at result.CurvePoint) result.Number { return at.Survival })...)
		s.add(path{lines: g.censorMarks(p), pen: pen{stroke: g.color, width: 0.7}})
	}
	s.riskTable(p, curves, ticks)
	s.paragraph(noteText, notes)
	return s.finish()
}

func survivalTitle(t result.Comparison) string {
	var title string
	switch t.Split {
	case result.SplitSubtypes:
		title = "subtype"
	case result.SplitFeature:
		title = cmp.Or(string(t.Feature), "feature")
	case result.SplitDispersion:
		title = fmt.Sprintf("dispersion of module %d", t.Module)
	case result.SplitMean:
		title = fmt.Sprintf("mean of module %d", t.Module)
	default:
		title = "group"
	}
	if t.Layer != "" {
		title += " (" + string(t.Layer) + ")"
	}
	return cmp.Or(string(t.Endpoint), "Survival") + " by " + title
}

func testSummary(t result.SurvivalTest) string {
	if t.PValue.IsNull() {
		return "No log-rank test: " + cmp.Or(string(t.Reason), "it could not be made.")
	}
	summary := "Log-rank test: "
	if t.Module > 0 {
		summary = "Unadjusted log-rank test of a median split: "
	}
	if t.PPermutation > 0 {
		summary += prose.Equation("permutation p", prose.Probability(t.PPermutation)) + "; "
	}
	isOneOfMany := t.Module > 0 || t.Feature != ""
	if isOneOfMany && t.QValue > 0 {
		summary += prose.Equation("q", prose.Probability(t.QValue)) + " among the layer's tests; "
	}
	return summary + fmt.Sprintf("χ² = %.2f on %d df, %s", t.ChiSquare, t.DF, prose.Equation("p", prose.ProbabilityByLog(t.PValue, t.Log10P)))
}

// curvesOf names and colours the groups that have something to draw.
func curvesOf(c result.Comparison) []curve {
	var curves []curve
	for i, g := range c.Groups {
		name, number := g.Name, i+1
		if subtype, err := strconv.Atoi(g.Name); err == nil && c.Split == result.SplitSubtypes {
			name, number = subtypeName(subtype), subtype
		}
		points := slices.DeleteFunc(slices.Clone(g.Curve), func(at result.CurvePoint) bool {
			return at.Time.IsNull() || at.Time < 0 || at.Survival.IsNull()
		})
		if len(points) > 0 {
			curves = append(curves, curve{smallText.fit(name, groupNameWidth), groupColor(number), g.Patients, points})
		}
	}
	return curves
}

// steps traces one value of the curve from 1 at time 0, until it ends or turns null. Drops too
// small to see wait for the next one, which bounds the size of a large cohort's figure.
func (g curve) steps(p panel, value func(result.CurvePoint) result.Number) []point {
	const visible = 0.25
	line := []point{p.at(0, 1)}
	for i, at := range g.points {
		level := line[len(line)-1].y
		if value(at).IsNull() {
			return append(line, point{p.at(float64(at.Time), 0).x, level})
		}
		if next := p.at(float64(at.Time), float64(value(at))); math.Abs(next.y-level) >= visible || i == len(g.points)-1 {
			line = append(line, point{next.x, level}, next)
		}
	}
	return line
}

func (g curve) band(p panel) []point {
	lower := g.steps(p, func(at result.CurvePoint) result.Number { return at.Lower })
	slices.Reverse(lower)
	return append(g.steps(p, func(at result.CurvePoint) result.Number { return at.Upper }), lower...)
}

// censorMarks skips marks that would merge with the one before and hide the curve.
func (g curve) censorMarks(p panel) [][]point {
	const reach, apart = 2.5, 1.5
	var marks [][]point
	var last point
	for _, at := range g.points {
		here := p.at(float64(at.Time), float64(at.Survival))
		if at.Censored > 0 && here.distance(last) >= apart {
			marks, last = append(marks, []point{{here.x, here.y - reach}, {here.x, here.y + reach}}), here
		}
	}
	return marks
}

// atRisk counts the patients still followed just before a time.
func (g curve) atRisk(time float64) int {
	for _, at := range g.points {
		if float64(at.Time) >= time*(1-1e-12) { // a tick at 3 × 0.1 lies just beyond 0.3
			return at.AtRisk
		}
	}
	return 0
}

func (s *sheet) riskTable(p panel, curves []curve, ticks []tick) {
	const rowHeight = 11
	s.paragraph(smallText.strong(), "Number at risk")
	for _, g := range curves {
		y := s.cursor + rowHeight/2.0
		s.line(pen{stroke: g.color, width: 2}, point{margin, y}, point{margin + 12, y})
		s.text(smallText, point{margin + 16, y}, g.name)
		for _, t := range ticks {
			s.text(smallText.centered(), point{p.at(t.value, 0).x, y}, prose.Whole(g.atRisk(t.value)))
		}
		s.cursor += rowHeight
	}
	s.cursor += 6
}
