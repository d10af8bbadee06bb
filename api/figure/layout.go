package figure

import (
	"math"
	"slices"
)

// nameRise is how far above its node a gene's name lies.
const nameRise = 11

func (p point) distance(to point) float64 { return math.Hypot(p.x-to.x, p.y-to.y) }

// spiral returns the i-th of evenly spread points that wind out from the origin, as a sunflower's seeds do.
func spiral(i int) point {
	goldenAngle := math.Pi * (3 - math.Sqrt(5))
	sin, cos := math.Sincos(goldenAngle * float64(i))
	return point{cos * math.Sqrt(float64(i)), sin * math.Sqrt(float64(i))}
}

// spread places n nodes so that their distances follow those in the graph, by stress majorization.
func spread(n int, links []link) []point {
	const rounds = 200
	wanted := hops(n, links)
	places := make([]point, n)
	for i := range places {
		places[i] = spiral(i)
	}
	for range rounds {
		for i, here := range places {
			var sum point
			var total float64
			for j, other := range places {
				if apart := here.distance(other); apart > 0 {
					weight, stretch := 1/(wanted[i][j]*wanted[i][j]), wanted[i][j]/apart
					sum.x += weight * (other.x + stretch*(here.x-other.x))
					sum.y += weight * (other.y + stretch*(here.y-other.y))
					total += weight
				}
			}
			if total > 0 {
				places[i] = point{sum.x / total, sum.y / total}
			}
		}
	}
	return places
}

// hops returns the lengths of the shortest paths (Floyd–Warshall). They are capped, which keeps
// unconnected nodes near the rest.
func hops(n int, links []link) [][]float64 {
	const farthest = 4
	lengths := make([][]float64, n)
	for i := range lengths {
		lengths[i] = slices.Repeat([]float64{farthest}, n)
	}
	for _, l := range links {
		lengths[l.from][l.to], lengths[l.to][l.from] = 1, 1
	}
	for via := range n {
		for i := range n {
			for j := range n {
				lengths[i][j] = min(lengths[i][j], lengths[i][via]+lengths[via][j])
			}
		}
	}
	return lengths
}

// separate stretches a layout over area. It then moves each node in turn to the nearest place where
// it and its name are clear of the earlier ones: below the area, if that is full.
func separate(layout []point, nameWidths []float64, area box) []point {
	const above, below, stride = nameRise + 7, 8, 3
	var xs, ys []float64
	for _, at := range layout {
		xs, ys = append(xs, at.x), append(ys, at.y)
	}
	inset := slices.Max(nameWidths)/2 + 8
	p := panel{box{area.left + inset, area.top + above, area.right - inset, area.bottom - below}, covering(xs...), covering(ys...)}
	places := make([]point, len(layout))
	var taken []box
	for i := range layout {
		ideal, half := p.at(xs[i], ys[i]), max(nameWidths[i]/2, 5)+3
		if len(layout) == 1 {
			ideal = p.center()
		}
		for try := 0; len(taken) == i; try++ {
			offset := spiral(try)
			at := point{ideal.x + stride*offset.x, ideal.y + stride*offset.y}
			room := box{at.x - half, at.y - above, at.x + half, at.y + below}
			if room.left >= area.left && room.right <= area.right && room.top >= area.top && !slices.ContainsFunc(taken, room.overlaps) {
				places[i], taken = at, append(taken, room)
			}
		}
	}
	return places
}
