package knn

import "context"

// An Informant gives the mutual information of any two rows, as [Search] measures it.
type Informant struct{ binned *binned }

// NewInformant bins the rows, and does not keep them.
func NewInformant(ctx context.Context, rows [][]float64) (Informant, error) {
	b, err := bin(ctx, rows)
	return Informant{b}, err
}

// Compare sets bits to what row i shares with each of the rows from first on.
func (f Informant) Compare(bits []float64, i, first int) {
	f.binned.information(bits, i, first, make([]int, len(bits)*f.binned.bins))
}
