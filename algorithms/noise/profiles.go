package noise

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// profiles are a layer's genes, and after them the shuffled ones.
type profiles struct {
	Layer
	spiky   []int // the genes with the highest kurtosis
	sources []int // the gene behind each shuffled one: first any genes, and then spiky ones
	seed    uint64
}

func newProfiles(ctx context.Context, l Layer, seed uint64) (profiles, error) {
	p, genes := profiles{Layer: l, seed: seed}, order.Places(l.Values.Rows)
	flatness := make([]float64, len(genes)) // minus the kurtosis
	err := parallel.Ranges(ctx, len(genes), 256, func(_, from, to int) error {
		values := make([]float64, l.Values.Columns)
		for gene := from; gene < to; gene++ {
			p.read(values, gene)
			preprocess.ZScore(values)
			floats.Mul(values, values)
			flatness[gene] = -kernel.Dot(values, values)
		}
		return nil
	})
	p.spiky = order.Rising(flatness)[:int(math.Ceil(spikyShare*float64(len(genes))))]
	p.sources = slices.Concat(p.draw(genes, shuffledOfAll), p.draw(p.spiky, shuffledOfSpiky))
	return p, err
}

// draw takes no gene again before it has taken them all.
func (p profiles) draw(genes []int, count int) []int {
	deck := order.Pick(genes, random.Stream(p.seed, "genes to shuffle", count).Perm(len(genes)))
	return slices.Repeat(deck, count/len(deck)+1)[:count]
}

func (p profiles) count() int { return p.Values.Rows + Shuffled }

// read copies a profile into values. An imputed value becomes the mean of the others, and keeps its place.
func (p profiles) read(values []float64, profile int) {
	gene, shuffled := profile, profile-p.Values.Rows
	if shuffled >= 0 {
		gene = p.sources[shuffled]
	}
	copy(values, p.Values.Row(gene))
	fillWithMean(values, p.gapsOf(gene))
	if shuffled >= 0 {
		shuffle(values, p.gapsOf(gene), random.Stream(p.seed, "shuffled gene", shuffled))
	}
}

// allShuffled returns the profiles of a layer in which no gene has a tie to another.
func (p profiles) allShuffled() profiles {
	p.Values.Data = slices.Clone(p.Values.Data)
	source := random.Stream(p.seed, "shuffled layer", 0)
	for gene := range p.Values.Rows {
		shuffle(p.Values.Row(gene), p.gapsOf(gene), source)
	}
	return p
}

func (p profiles) gapsOf(gene int) []int32 {
	if p.Imputed == nil {
		return nil
	}
	return p.Imputed[gene]
}

// shuffle leaves the gaps in place.
func shuffle(values []float64, gaps []int32, source *rand.Rand) {
	measured := slices.DeleteFunc(order.Places(len(values)), func(column int) bool {
		_, isGap := slices.BinarySearch(gaps, int32(column))
		return isGap
	})
	source.Shuffle(len(measured), func(a, b int) {
		values[measured[a]], values[measured[b]] = values[measured[b]], values[measured[a]]
	})
}

func fillWithMean(values []float64, gaps []int32) {
	if len(gaps) == 0 {
		return
	}
	for _, column := range gaps {
		values[column] = 0
	}
	mean := kernel.Sum(values) / float64(len(values)-len(gaps))
	for _, column := range gaps {
		values[column] = mean
	}
}

// A measure compares profiles in one way.
type measure interface {
	// scan hands over, from many goroutines, how near each shuffled gene is to each run of real genes.
	scan(ctx context.Context, visit func(shuffled, first int, nearness []float64)) error
	// agreement is on the scale of a correlation.
	agreement(a, b int) float64
	// agreementOfFound is the same for a neighbour that the search found, whose similarity may tell it.
	agreementOfFound(gene int, neighbor knn.Neighbor) float64
}

func newMeasure(ctx context.Context, p profiles) (measure, error) {
	if p.Similarity == knn.MutualInformation {
		return newInformation(ctx, p)
	}
	return newCorrelation(ctx, p)
}

// nearestToShuffled leaves out a shuffled gene's own source, as a real gene is not its own neighbour.
func (p profiles) nearestToShuffled(ctx context.Context, m measure) (knn.Neighbors, error) {
	nearest, locks := knn.NewNeighbors(Shuffled, p.Neighbors.K), make([]sync.Mutex, Shuffled)
	return nearest, m.scan(ctx, func(shuffled, first int, nearness []float64) {
		locks[shuffled].Lock()
		defer locks[shuffled].Unlock()
		worst := nearest.Worst(shuffled)
		for i, near := range nearness {
			if near >= worst && first+i != p.sources[shuffled] {
				nearest.Offer(shuffled, knn.Neighbor{Row: first + i, Similarity: near})
				worst = nearest.Worst(shuffled)
			}
		}
	})
}

// imputedIn reports whether either gene has an imputed value.
func (p profiles) imputedIn(a, b int) bool {
	return len(p.gapsOf(a))+len(p.gapsOf(b)) > 0
}
