package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
)

const (
	restarts  = 10
	maxRounds = 300
)

// kMeans returns the best of several runs of k-means++. No cluster is empty.
func kMeans(ctx context.Context, points kernel.Matrix[float64], k int, random *rand.Rand) ([]int, error) {
	l := &lloyd{
		points: points, centers: kernel.NewMatrix[float64](k, points.Columns), sizes: make([]int, k), drifts: make([]float64, k),
		labels: make([]int, points.Rows), leads: make([]float64, points.Rows), squares: make([]float64, points.Rows),
		rankings: make([]ranking, points.Rows),
	}
	best, lowest := make([]int, points.Rows), math.Inf(1)
	for range restarts {
		l.seed(random)
		for round := 0; round < maxRounds && (round == 0 || l.assign()); round++ {
			if l.recenter(); ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		if inertia := kernel.Round12(l.inertia()); inertia < lowest {
			lowest = inertia
			copy(best, l.labels)
		}
	}
	return NumberBySize(best, k), nil
}

type lloyd struct {
	points, centers kernel.Matrix[float64]
	labels, sizes   []int
	// A point's lead is at most how much nearer its center is than any other. While that is
	// positive, the point need not be looked at.
	leads, drifts []float64
	squares       []float64 // scratch: each point's squared distance to a center
	rankings      []ranking // scratch
}

// A ranking is a point's nearest center, and its squared distances to the nearest two. Those are kept
// as bits, which rise with them and can be compared without a branch.
type ranking struct {
	label           int
	nearest, second uint64
}

func (r ranking) with(center int, square float64) ranking {
	bits := math.Float64bits(square)
	nearer := -order.OneIf(bits < r.nearest)
	return ranking{r.label&^nearer | center&nearer, min(r.nearest, bits), min(r.second, max(r.nearest, bits))}
}

func (r ranking) lead() float64 {
	return math.Sqrt(math.Float64frombits(r.second)) - math.Sqrt(math.Float64frombits(r.nearest))
}

var unranked = ranking{nearest: math.Float64bits(math.Inf(1)), second: math.Float64bits(math.Inf(1))}

// seed picks each center with a chance in proportion to its squared distance from those before it,
// and gives each point to the nearest.
func (l *lloyd) seed(random *rand.Rand) {
	chosen, size, squares := random.IntN(l.points.Rows), l.points.Columns, l.squares
	rankings := l.rankings[:len(squares)]
	for i := range rankings {
		rankings[i] = unranked
	}
	for c := range l.centers.Rows {
		center := l.centers.Row(c)
		copy(center, l.points.Row(chosen))
		for i, r := range rankings {
			r = r.with(c, kernel.SquaredDistance(center, l.points.Data[i*size:]))
			rankings[i], squares[i] = r, math.Float64frombits(r.nearest)
		}
		left := random.Float64() * kernel.Sum(squares)
		for chosen = 0; chosen < len(squares)-1 && left >= squares[chosen]; chosen++ {
			left -= squares[chosen]
		}
	}
	for i, r := range rankings {
		l.labels[i], l.leads[i] = r.label, r.lead()
	}
}

// assign moves each point to its nearest center, and reports whether any moved.
func (l *lloyd) assign() (moved bool) {
	centers := l.centers.Data
	for i, lead := range l.leads {
		if lead > 0 {
			continue
		}
		point, r := l.points.Row(i), unranked
		for c := range l.centers.Rows {
			r = r.with(c, kernel.SquaredDistance(point, centers[c*len(point):]))
		}
		// On a tie, as between twins in two clusters, a point stays where it is.
		if r.second > r.nearest && r.label != l.labels[i] {
			l.labels[i], moved = r.label, true
		}
		l.leads[i] = r.lead()
	}
	return moved
}

func (l *lloyd) recenter() {
	clear(l.sizes)
	for _, label := range l.labels {
		l.sizes[label]++
	}
	for empty := slices.Index(l.sizes, 0); empty >= 0; empty = slices.Index(l.sizes, 0) {
		l.refill(empty)
	}
	means := kernel.NewMatrix[float64](l.centers.Rows, l.centers.Columns)
	for i, label := range l.labels {
		mean := means.Row(label)
		for k, v := range l.points.Row(i)[:len(mean)] {
			mean[k] += v
		}
	}
	for c, size := range l.sizes {
		floats.Scale(1/float64(size), means.Row(c))
		l.drifts[c] = math.Sqrt(kernel.SquaredDistance(means.Row(c), l.centers.Row(c)))
	}
	l.centers = means
	furthest := slices.Max(l.drifts)
	for i, label := range l.labels {
		l.leads[i] -= l.drifts[label] + furthest
	}
}

// refill gives an empty cluster the point that is worst served, among those that can be spared.
func (l *lloyd) refill(empty int) {
	for i, label := range l.labels {
		if l.squares[i] = kernel.SquaredDistance(l.points.Row(i), l.centers.Row(label)); l.sizes[label] < 2 {
			l.squares[i] = -1
		}
	}
	i := floats.MaxIdx(l.squares)
	l.sizes[l.labels[i]]--
	l.labels[i], l.sizes[empty], l.leads[i] = empty, 1, 0
}

func (l *lloyd) inertia() (sum float64) {
	for i, label := range l.labels {
		sum += kernel.SquaredDistance(l.points.Row(i), l.centers.Row(label))
	}
	return sum
}

// NumberBySize renumbers clusters from the largest. Of two as large, that with the earlier patient leads.
func NumberBySize(labels []int, k int) []int {
	sizes, number := make([]int, k), make([]int, k)
	var seen []int
	for _, label := range labels {
		if sizes[label]++; sizes[label] == 1 {
			seen = append(seen, label)
		}
	}
	slices.SortStableFunc(seen, func(a, b int) int { return sizes[b] - sizes[a] })
	for place, label := range seen {
		number[label] = place
	}
	for i, label := range labels {
		labels[i] = number[label]
	}
	return labels
}
