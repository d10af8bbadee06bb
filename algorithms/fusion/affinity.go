package fusion

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
)

// A Kernel turns distances into affinities.
type Kernel struct {
	Neighbors int     // K
	Width     float64 // μ
}

// DefaultKernel has 20 neighbours, or a third of the patients if that is fewer.
func DefaultKernel(patients int) Kernel {
	return Kernel{Neighbors: max(2, min(20, patients/3)), Width: 0.5}
}

// Density is the normal density at distance d with standard deviation μ(t_i + t_j + d)/3, but for a constant.
func (k Kernel) Density(d, reaches float64) float64 {
	precision := 3 / (k.Width * (reaches + d))
	return precision * kernel.Exp(-0.5*d*precision*d*precision)
}

// reaches returns t, each patient's mean distance to its nearest others, and the floor put under it.
func (k Kernel) reaches(ctx context.Context, d kernel.Matrix[float64]) (t []float64, floor float64, err error) {
	t = make([]float64, d.Rows)
	others := min(k.Neighbors, d.Rows-1)
	err = eachRow(ctx, d.Rows, func(i int) { t[i] = sumOfSmallest(d.Row(i), others+1) / float64(others) })
	if floor = 0.1 * kernel.Sum(t) / float64(len(t)); floor == 0 {
		floor = 0.1 * kernel.Sum(d.Data) / float64(d.Rows*(d.Rows-1))
	}
	for i := range t {
		t[i] = max(t[i], floor)
	}
	return t, floor, err
}

func sumOfSmallest(values []float64, k int) (sum float64) {
	smallest := knn.NewNeighbors(1, k)
	for j, v := range values {
		if -v > smallest.Worst(0) {
			smallest.Offer(0, knn.Neighbor{Row: j, Similarity: -v})
		}
	}
	for _, n := range smallest.Of(0) {
		sum -= n.Similarity
	}
	return sum
}

// largest returns the places of the k largest values, compared to 12 decimals. It never picks NaN.
func largest(values []float64, k int) []knn.Neighbor {
	best := knn.NewNeighbors(1, k)
	for j, v := range values {
		if v > best.Worst(0) {
			best.Offer(0, knn.Neighbor{Row: j, Similarity: kernel.Round12(v)})
		}
	}
	found := best.Of(0)
	for found[len(found)-1].Row < 0 {
		found = found[:len(found)-1]
	}
	return found
}

// affinity turns distances into P, in place.
func (k Kernel) affinity(ctx context.Context, m kernel.Matrix[float64]) error {
	t, _, err := k.reaches(ctx, m)
	if err != nil {
		return err
	}
	err = kernel.FillSymmetric(ctx, m, func(i, j int) float64 { return k.Density(m.Data[i*m.Rows+j], t[i]+t[j]) })
	if err != nil {
		return err
	}
	halves := make([]float64, m.Rows)
	if err := eachRow(ctx, m.Rows, func(i int) { halves[i] = 0.25 / offDiagonalSum(m.Row(i), i) }); err != nil {
		return err
	}
	return eachRow(ctx, m.Rows, func(i int) { scaleByBoth(m.Row(i), halves[i], halves) })
}

// scaleByBoth does to a row of a symmetric matrix what [balance] would, given a half over each divisor.
func scaleByBoth[T kernel.Float](row []T, own float64, halves []float64) {
	for j, half := range halves[:len(row)] {
		row[j] = T(float64(row[j]) * (own + half))
	}
}

func offDiagonalSum[T kernel.Float](row []T, i int) float64 {
	return kernel.Sum(row[:i]) + kernel.Sum(row[i+1:])
}

// balance divides each row of m by its divisor, and averages m with its transpose.
func balance(ctx context.Context, m kernel.Matrix[float32], divisor func(row int) float64) error {
	n, halves := m.Rows, make([]float64, m.Rows)
	if err := eachRow(ctx, n, func(i int) { halves[i] = 0.5 / divisor(i) }); err != nil {
		return err
	}
	return kernel.FillSymmetric(ctx, m, func(i, j int) float32 {
		return float32(float64(m.Data[i*n+j])*halves[i] + float64(m.Data[j*n+i])*halves[j])
	})
}

// localAffinity returns S: the K largest entries of each row of p, scaled to sum to 1.
func (k Kernel) localAffinity(ctx context.Context, p kernel.Matrix[float64]) (*kernel.Sparse[float32], error) {
	chosen := make([][]knn.Neighbor, p.Rows)
	if err := eachRow(ctx, p.Rows, func(i int) { chosen[i] = largest(p.Row(i), k.Neighbors) }); err != nil {
		return nil, err
	}
	local := kernel.NewSparse[float32](p.Rows * k.Neighbors)
	for i, neighbors := range chosen {
		total := 0.0
		for _, n := range neighbors {
			total += p.Row(i)[n.Row]
		}
		for _, n := range neighbors {
			local.Append(n.Row, float32(p.Row(i)[n.Row]/total))
		}
		local.EndRow()
	}
	return local, nil
}
