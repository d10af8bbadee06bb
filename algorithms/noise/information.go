package noise

import (
	"context"
	"math"

	"github.com/nacre-omics/nacre/algorithms/knn"
)

// information measures by mutual information.
type information struct {
	profiles
	*knn.Informant
}

func newInformation(ctx context.Context, p profiles) (measure, error) {
	rows := make([][]float64, p.count())
	for i := range rows {
		if i < p.Values.Rows && !p.imputedIn(i, i) {
			rows[i] = p.Values.Row(i)
			continue
		}
		rows[i] = make([]float64, p.Values.Columns)
		p.read(rows[i], i)
	}
	informant, err := knn.NewInformant(ctx, rows)
	return information{p, informant}, err
}

func (m information) scan(ctx context.Context, visit func(shuffled, first int, nearness []float64)) error {
	genes := m.Values.Rows
	return m.Across(ctx, genes, func(row, first int, bits []float64) { visit(row-genes, first, bits) })
}

func (m information) agreement(a, b int) float64 { return linfoot(m.Between(a, b)) }

func (m information) agreementOfFound(gene int, neighbor knn.Neighbor) float64 {
	if m.imputedIn(gene, neighbor.Row) {
		return m.agreement(gene, neighbor.Row)
	}
	return linfoot(neighbor.Similarity)
}

// linfoot is the correlation at which two Gaussians share so many bits.
func linfoot(bits float64) float64 { return math.Sqrt(1 - math.Exp2(-2*max(bits, 0))) }
