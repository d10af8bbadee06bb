package figure

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

// The columns of a forest plot.
const (
	forestCounts = 190.0 // where the events and patients end
	forestLeft   = 202.0
	forestRight  = 345.0
	forestRatios = 355.0
	forestP      = 445.0
)

// Forest draws the hazard ratios of a comparison's Cox model, each with its interval and p-value.
func Forest(c result.Comparison) Figure {
	const rowHeight = 13.0
	s := newSheet(survivalTitle(c) + ": hazard ratios")
	if len(c.Cox) == 0 {
		return s.finishWith("There are no hazard ratios to draw. " + string(c.Reason))
	}
	s.paragraph(bodyText, modelSummary(c))
	heading, y := smallText.strong(), s.cursor+8
	s.text(heading.right(), point{forestCounts, y}, "Events / patients")
	s.text(heading, point{forestRatios, y}, "Hazard ratio (95% CI)")
	s.text(heading, point{forestP, y}, "p")

	p := panel{box{left: forestLeft, right: forestRight, top: y + 6}, logRatios(c.Cox), interval{0, 1}}
	for i, term := range c.Cox {
		name := string(term.Level)
		if term.Level == "" {
			name = term.Variable + ", per unit"
		} else if i == 0 || term.Variable != c.Cox[i-1].Variable {
			y += rowHeight
			s.text(heading, point{margin, y}, heading.fit(term.Variable+", against "+string(term.Reference), forestLeft-margin))
		}
		y += rowHeight
		s.forestRow(p, y, name, term)
	}
	p.bottom = y + rowHeight/2 + 2
	s.line(pen{stroke: mutedInk, width: 0.5}, p.at(0, 0), p.at(0, 1))
	s.xAxis(p, "Hazard ratio (log scale)", ratioTicks(p.x))
	s.paragraph(noteText, forestNote(c))
	return s.finish()
}

func (s *sheet) forestRow(p panel, y float64, name string, term result.CoxTerm) {
	style, left := smallText, margin+8
	if term.Level == "" {
		style, left = smallText.strong(), margin
	}
	counts := ""
	if term.Patients != nil && term.Events != nil {
		counts = prose.Whole(*term.Events) + " / " + prose.Whole(*term.Patients)
	}
	s.text(style, point{left, y}, style.fit(name, forestCounts-left-smallText.measure(counts)-6))
	s.text(smallText.right(), point{forestCounts, y}, counts)
	if !hasEstimate(term) {
		reason := "No estimate"
		if term.Events != nil && *term.Events == 0 {
			reason += ": no events"
		}
		s.text(noteText, point{forestRatios, y}, reason)
		return
	}
	at := func(ratio result.Number) point { return point{p.at(math.Log10(float64(ratio)), 0).x, y} }
	s.line(pen{stroke: primary, width: 1}, at(term.Lower), at(term.Upper))
	if math.Log10(float64(term.Lower)) < p.x.low {
		s.symbols(symbol{corners: 3, turn: -math.Pi / 2}, pen{fill: primary}, 1.8, at(term.Lower))
	}
	if math.Log10(float64(term.Upper)) > p.x.high {
		s.symbols(symbol{corners: 3, turn: math.Pi / 2}, pen{fill: primary}, 1.8, at(term.Upper))
	}
	s.symbols(square, pen{fill: primary}, 2.6, at(term.HazardRatio))
	ratios := fmt.Sprintf("%s (%s–%s)", ratioText(term.HazardRatio), ratioText(term.Lower), ratioText(term.Upper))
	s.text(smallText, point{forestRatios, y}, smallText.fit(ratios, forestP-forestRatios-4))
	s.text(smallText, point{forestP, y}, smallText.fit(prose.ProbabilityByLog(term.PValue, term.Log10P), pageWidth-forestP-2))
}

func hasEstimate(term result.CoxTerm) bool {
	return !term.HazardRatio.IsNull() && term.HazardRatio > 0 && term.Lower >= 0 && term.Upper > 0
}

// ratioText keeps three digits, and more for a ratio so near 1 that those would hide its side.
func ratioText(ratio result.Number) string {
	if math.Abs(float64(ratio)-1) < 0.005 {
		return strconv.FormatFloat(float64(ratio), 'f', 4, 64)
	}
	return strings.TrimSuffix(fmt.Sprintf("%#.3g", float64(ratio)), ".")
}

const widestLogRatio = 2.0

func logRatios(terms []result.CoxTerm) interval {
	covered := interval{-0.31, 0.31} // from a half to double
	for _, term := range terms {
		if hasEstimate(term) {
			covered.low = max(min(covered.low, math.Log10(float64(term.Lower))), -widestLogRatio)
			covered.high = min(max(covered.high, math.Log10(float64(term.Upper))), widestLogRatio)
		}
	}
	return covered
}

func ratioTicks(covered interval) (ticks []tick) {
	ratios := []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 20}
	if covered.high-covered.low > 2 {
		ratios = []float64{0.01, 0.1, 1, 10, 100}
	}
	for _, ratio := range ratios {
		if log := math.Log10(ratio); log >= covered.low-1e-9 && log <= covered.high+1e-9 {
			ticks = append(ticks, tick{log, fmt.Sprint(ratio)})
		}
	}
	return ticks
}

func modelSummary(c result.Comparison) string {
	summary := "Cox model"
	if c.Model != "" {
		summary += " " + string(c.Model)
	}
	summary += ", on " + prose.Count(c.CoxPatients, "patient")
	if c.CoxEvents != nil {
		summary += " with " + prose.Count(*c.CoxEvents, "event")
	}
	return summary + "."
}

func forestNote(c result.Comparison) string {
	note := "Intervals and p-values are Wald's."
	pOf := func(p result.Number) string { return prose.Equation("p", prose.Probability(p)) }
	if !c.LikelihoodRatioP.IsNull() {
		note += " Likelihood-ratio test of the grouping: " + pOf(c.LikelihoodRatioP) + "."
	}
	if !c.Concordance.IsNull() {
		note += " Concordance: " + prose.Decimal(c.Concordance) + "."
	}
	if !c.ProportionalP.IsNull() {
		note += " Test of proportional hazards: " + pOf(c.ProportionalP) + "."
	}
	if c.Reason != "" {
		note += " Note that " + string(c.Reason) + "."
	}
	return note
}
