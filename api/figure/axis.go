package figure

import (
	"math"
	"strconv"
	"strings"
)

// An interval is the values that an axis or a colour scale covers.
type interval struct{ low, high float64 }

// covering returns the interval of the finite values, widened if it would have no length.
func covering(values ...float64) interval {
	const huge, tiny = 1e300, 1e-300 // keep lengths and their inverses finite
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if math.Abs(v) < huge {
			low, high = min(low, v), max(high, v)
		}
	}
	size := max(math.Abs(low), math.Abs(high))
	switch {
	case low > high || size < tiny:
		return interval{0, 1}
	case high-low < 1e-5*size:
		return interval{low - size/10, high + size/10}
	}
	return interval{low, high}
}

// padded leaves room for the symbols at both ends.
func (v interval) padded() interval {
	room := 0.06 * (v.high - v.low)
	return interval{v.low - room, v.high + room}
}

// share says how far along a value lies, from 0 to 1.
func (v interval) share(value float64) float64 {
	return min(max((value-v.low)/(v.high-v.low), 0), 1)
}

type tick struct {
	value float64
	text  string
}

// ticks returns the multiples of 1, 2 or 5 times a power of ten that cut v into at most so many steps.
func (v interval) ticks(steps float64) []tick {
	least := (v.high - v.low) / steps
	power := math.Pow(10, math.Floor(math.Log10(least)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= least {
			step = factor * power
		}
	}
	const slack = 1e-9 // for rounding errors
	format, digits := byte('f'), max(0, -int(math.Floor(math.Log10(step)+slack)))
	if step < 1e-5 || step > 1e6 {
		format, digits = 'g', 7
	}
	var ticks []tick
	for i := int(math.Ceil(v.low/step - slack)); float64(i) <= v.high/step+slack; i++ {
		value := float64(i) * step
		ticks = append(ticks, tick{value, strings.ReplaceAll(strconv.FormatFloat(value, format, digits, 64), "-", "−")})
	}
	return ticks
}

// A panel places data in a box on the sheet.
type panel struct {
	box
	x, y interval
}

func (p panel) at(x, y float64) point {
	return point{p.left + p.x.share(x)*p.width(), p.bottom - p.y.share(y)*p.height()}
}

const tickLength = 3

var axisPen = pen{stroke: ink, width: 0.6}

// xAxis draws the axis under a panel, and moves the cursor below it.
func (s *sheet) xAxis(p panel, title string, ticks []tick) {
	s.line(axisPen, point{p.left, p.bottom}, point{p.right, p.bottom})
	taken := 0.0
	for _, t := range ticks {
		x, half := p.at(t.value, 0).x, smallText.measure(t.text)/2
		s.line(axisPen, point{x, p.bottom}, point{x, p.bottom + tickLength})
		if x-half > taken+2 && x+half < pageWidth {
			s.text(smallText.centered(), point{x, p.bottom + 10}, t.text)
			taken = x + half
		}
	}
	s.text(bodyText.centered(), point{p.center().x, p.bottom + 24}, bodyText.fit(title, p.width()))
	s.cursor = p.bottom + 36
}

// yAxisRoom returns the width that the axis of these values takes.
func yAxisRoom(values interval) float64 {
	var width float64
	for _, t := range values.ticks(6) {
		width = max(width, smallText.measure(t.text))
	}
	return width + 22
}

func (s *sheet) yAxis(p panel, title string) {
	s.line(axisPen, point{p.left, p.top}, point{p.left, p.bottom})
	for _, t := range p.y.ticks(6) {
		y := p.at(0, t.value).y
		s.line(axisPen, point{p.left - tickLength, y}, point{p.left, y})
		s.text(smallText.right(), point{p.left - 5, y}, t.text)
	}
	s.text(bodyText.centered().turned(), point{p.left - yAxisRoom(p.y) + 5, p.center().y}, title)
}
