package joint

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

const (
	fillRounds = 10
	fillRidge  = 0.01
)

// A stack has a row for each component of each layer, and a column for each patient.
type stack struct {
	values kernel.Matrix[float64]
	gaps   []gap
}

// A gap is some patients who lack the same rows.
type gap struct{ patients, known, lacking []int }

// newStack leaves zeros in the gaps.
func newStack(layers []Components, patients int) stack {
	var layerOf []int
	for l, c := range layers {
		layerOf = append(layerOf, slices.Repeat([]int{l}, c.Scores.Rows)...)
	}
	s := stack{values: kernel.NewMatrix[float64](len(layerOf), patients)}
	has := make([]byte, patients*len(layers))
	for l, c := range layers {
		first := slices.Index(layerOf, l)
		for _, patient := range c.Patients {
			has[patient*len(layers)+l] = 1
		}
		for i := range c.Scores.Rows {
			row := s.values.Row(first + i)
			for column, score := range c.Scores.Row(i) {
				row[c.Patients[column]] = score
			}
		}
	}
	gapOf := map[string]int{}
	for patient := range patients {
		pattern := has[patient*len(layers):][:len(layers)]
		if !slices.Contains(pattern, 0) {
			continue
		}
		place, seen := gapOf[string(pattern)]
		if !seen {
			place, gapOf[string(pattern)] = len(s.gaps), len(s.gaps)
			s.gaps = append(s.gaps, newGap(pattern, layerOf))
		}
		s.gaps[place].patients = append(s.gaps[place].patients, patient)
	}
	return s
}

func newGap(hasLayer []byte, layerOf []int) (g gap) {
	for row, l := range layerOf {
		if hasLayer[l] == 1 {
			g.known = append(g.known, row)
		} else {
			g.lacking = append(g.lacking, row)
		}
	}
	return g
}

// covariance returns the mean products of the rows.
func (s stack) covariance(ctx context.Context) (kernel.Matrix[float64], error) {
	scale := 1 / math.Sqrt(float64(s.values.Columns))
	rows, err := kernel.Pack(ctx, s.values.Rows, s.values.Columns, func(i int, row []float64) {
		for j, v := range s.values.Row(i) {
			row[j] = scale * v
		}
	})
	covariance := kernel.NewMatrix[float64](s.values.Rows, s.values.Rows)
	if err != nil {
		return covariance, err
	}
	return covariance, kernel.Multiply(parallel.WithProgress(ctx, nil), covariance, rows, rows)
}

// fillGaps regresses what patients lack on what they have, round after round. With a source of
// noise it adds what the regression leaves unexplained, so that they scatter as the others do.
func (s stack) fillGaps(ctx context.Context, noise *rand.Rand) error {
	for round := 0; round < fillRounds && len(s.gaps) > 0; round++ {
		covariance, err := s.covariance(ctx)
		if err != nil {
			return err
		}
		if err := s.regress(ctx, covariance, noise); err != nil {
			return err
		}
	}
	return nil
}

func (s stack) regress(ctx context.Context, covariance kernel.Matrix[float64], noise *rand.Rand) error {
	for _, g := range s.gaps {
		if err := ctx.Err(); err != nil {
			return err
		}
		inputs := s.values.SelectColumns(g.patients).Select(g.known)
		// With L·Lᵀ the covariance of the known rows and then the lacking ones, L⁻¹ turns the known into
		// independent unit variables. L's lower rows make the lacking from those and from as many more.
		order := slices.Concat(g.known, g.lacking)
		ordered := covariance.Select(order).SelectColumns(order)
		addToDiagonal(ordered, len(g.known), fillRidge)
		addToDiagonal(ordered, len(order), 1e-9) // the lacking may follow from each other
		root := lowerRoot(ordered)
		units := kernel.NewMatrix[float64](root.Rows, len(g.patients))
		copy(units.Data, inverseOfCorner(root, len(g.known)).Times(inputs).Data)
		for i := len(inputs.Data); noise != nil && i < len(units.Data); i++ {
			units.Data[i] = noise.NormFloat64()
		}
		filled := root.Slice(len(g.known), root.Rows).Times(units)
		for i, row := range g.lacking {
			for j, patient := range g.patients {
				s.values.Row(row)[patient] = filled.Row(i)[j]
			}
		}
	}
	return nil
}

func addToDiagonal(m kernel.Matrix[float64], rows int, ridge float64) {
	for i := range rows {
		m.Row(i)[i] += ridge
	}
}

// lowerRoot returns the Cholesky factor of a positive definite matrix.
func lowerRoot(m kernel.Matrix[float64]) kernel.Matrix[float64] {
	var cholesky mat.Cholesky
	if !cholesky.Factorize(mat.NewSymDense(m.Rows, m.Data)) {
		panic("joint: a covariance is not finite")
	}
	root := kernel.NewMatrix[float64](m.Rows, m.Rows)
	cholesky.LTo(mat.NewTriDense(root.Rows, mat.Lower, root.Data))
	return root
}

// inverseOfCorner inverts the first size rows and columns of a lower triangle, by forward substitution.
func inverseOfCorner(lower kernel.Matrix[float64], size int) kernel.Matrix[float64] {
	inverse, weights := kernel.NewMatrix[float64](size, size), make([]float64, size)
	for i := range size {
		for j, v := range lower.Row(i)[:i] {
			weights[j] = -v / lower.Row(i)[i]
		}
		kernel.Combine(inverse.Row(i), inverse, weights[:i])
		inverse.Row(i)[i] = 1 / lower.Row(i)[i]
	}
	return inverse
}
