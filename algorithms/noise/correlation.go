package noise

import (
	"context"
	"math"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// correlation serves every similarity that follows from two profiles' correlation, levels and spreads.
//
// Cosine and Euclidean neighbours are chosen by that similarity, but judged by their correlation:
// genes that share only a level are no module.
type correlation struct {
	profiles
	rounded         []int16 // profile after profile
	real, shuffled  *kernel.Panels[int16]
	levels, spreads []float64 // a profile's length along the constant vector, and across it
}

func newCorrelation(ctx context.Context, p profiles) (measure, error) {
	genes, samples := p.Values.Rows, p.Values.Columns
	c := &correlation{
		profiles: p, rounded: make([]int16, p.count()*samples),
		real: kernel.NewPanels[int16](genes, samples), shuffled: kernel.NewPanels[int16](Shuffled, samples),
		levels: make([]float64, p.count()), spreads: make([]float64, p.count()),
	}
	return c, parallel.Ranges(ctx, p.count(), 256, func(_, from, to int) error {
		values := make([]float64, samples)
		for i := from; i < to; i++ {
			p.read(values, i)
			c.round(i, values)
			if i < genes {
				c.real.Set(i, c.vector(i))
			} else {
				c.shuffled.Set(i-genes, c.vector(i))
			}
		}
		return nil
	})
}

func (c *correlation) vector(profile int) []int16 {
	return c.rounded[profile*c.Values.Columns:][:c.Values.Columns]
}

func (c *correlation) round(profile int, values []float64) {
	if c.Similarity == knn.Spearman {
		values = order.AverageRanks(values)
	}
	c.levels[profile] = preprocess.Center(values) * math.Sqrt(float64(len(values)))
	c.spreads[profile] = math.Sqrt(kernel.Dot(values, values))
	if c.spreads[profile] == 0 { // only its imputed values differed
		return
	}
	kernel.RoundScaled(c.vector(profile), values, kernel.Unit/c.spreads[profile])
}

func (c *correlation) scan(ctx context.Context, visit func(shuffled, first int, nearness []float64)) error {
	space := kernel.NewMatrix[float64](parallel.Workers(ctx), kernel.BlockSize)
	return kernel.IntegerProduct(ctx, c.shuffled, c.real, func(block *kernel.Block[int32]) {
		nearness := space.Row(block.Worker)[:block.Columns]
		for row := range block.Rows {
			for i, product := range block.Row(row) {
				nearness[i] = float64(product)
			}
			c.toNearness(nearness, c.Values.Rows+block.Top+row, block.Left)
			visit(block.Top+row, block.Left, nearness)
		}
	})
}

// toNearness turns a profile's products with a run of genes into values that rise with its similarity to them.
func (c *correlation) toNearness(products []float64, profile, first int) {
	level, spread := c.levels[profile], c.spreads[profile]/(kernel.Unit*kernel.Unit)
	levels, spreads := c.levels[first:], c.spreads[first:]
	switch c.Similarity {
	case knn.AbsPearson:
		for i, product := range products {
			products[i] = math.Abs(product)
		}
	case knn.Cosine:
		for i, product := range products {
			length := math.Sqrt(spreads[i]*spreads[i] + levels[i]*levels[i])
			products[i] = (product*spread*spreads[i] + level*levels[i]) / length
		}
	case knn.Euclidean:
		for i, product := range products {
			products[i] = (2*product*spread-spreads[i])*spreads[i] - (level-levels[i])*(level-levels[i])
		}
	}
}

func (c *correlation) agreement(a, b int) float64 {
	product, other := 0, c.vector(b)
	for i, v := range c.vector(a) {
		product += int(v) * int(other[i])
	}
	if c.Similarity == knn.AbsPearson {
		product = max(product, -product)
	}
	return float64(product) / (kernel.Unit * kernel.Unit)
}

func (c *correlation) agreementOfFound(gene int, neighbor knn.Neighbor) float64 {
	if c.Similarity == knn.Cosine || c.Similarity == knn.Euclidean || c.imputedIn(gene, neighbor.Row) {
		return c.agreement(gene, neighbor.Row)
	}
	return neighbor.Similarity
}
