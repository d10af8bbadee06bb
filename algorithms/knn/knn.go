// Package knn finds each row's most similar other rows, exactly, without an n × n matrix.
//
// A fast, rough product rules out most pairs, with a margin that covers its rounding. The rest are
// scored in float64. Similarities are rounded to 12 decimals, and ties go to the earlier row.
package knn

import (
	"context"
	"math"
	"sync"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A Similarity is a way to compare two rows.
type Similarity string

// The similarities.
const (
	Pearson           Similarity = "pearson"
	AbsPearson        Similarity = "abs_pearson"
	Spearman          Similarity = "spearman"
	Cosine            Similarity = "cosine"
	Euclidean         Similarity = "euclidean"
	MutualInformation Similarity = "mutual_information"
)

// A Neighbor is another row, and how similar it is.
type Neighbor struct {
	Row        int
	Similarity float64
}

func (a Neighbor) beats(b Neighbor) bool {
	return a.Similarity > b.Similarity || a.Similarity == b.Similarity && a.Row < b.Row
}

// Neighbors holds the K best neighbours of each row.
type Neighbors struct {
	K   int
	all []Neighbor
}

// NewNeighbors returns lists with no neighbours yet. An empty place has the similarity −∞.
func NewNeighbors(rows, k int) Neighbors {
	n := Neighbors{K: k, all: make([]Neighbor, rows*k)}
	for i := range n.all {
		n.all[i] = Neighbor{Row: -1, Similarity: math.Inf(-1)}
	}
	return n
}

// Rows counts the lists.
func (n Neighbors) Rows() int { return len(n.all) / n.K }

// Of returns a row's neighbours, best first.
func (n Neighbors) Of(row int) []Neighbor { return n.all[row*n.K : (row+1)*n.K] }

// Worst returns the similarity that a candidate must reach to enter a row's list.
func (n Neighbors) Worst(row int) float64 { return n.all[(row+1)*n.K-1].Similarity }

// Offer puts candidate in a row's list if it belongs there, and reports whether it did.
func (n Neighbors) Offer(row int, candidate Neighbor) bool {
	list, at := n.Of(row), n.K-1
	if !candidate.beats(list[at]) {
		return false
	}
	for ; at > 0 && candidate.beats(list[at-1]); at-- {
		list[at] = list[at-1]
	}
	list[at] = candidate
	return true
}

// Search returns the k < rows.Rows nearest neighbours of each row. No row may be constant.
// The Pearson similarities centre the rows in place, which saves a copy.
func Search(ctx context.Context, rows kernel.Matrix[float64], similarity Similarity, k int) (Neighbors, error) {
	twins, err := findTwins(ctx, rows)
	if err != nil {
		return Neighbors{}, err
	}
	search := searchCorrelation
	switch similarity {
	case Cosine:
		search = searchCosine
	case Euclidean:
		search = searchEuclidean
	case MutualInformation:
		search = searchInformation
	}
	distinct := make([][]float64, len(twins))
	for i, group := range twins {
		distinct[i] = rows.Row(group[0])
	}
	// A row counts as its own neighbour here, since it stands for its twins too.
	nearest := NewNeighbors(len(distinct), min(k+1, len(distinct)))
	if err := search(ctx, distinct, similarity, nearest); err != nil {
		return Neighbors{}, err
	}
	return twins.expand(ctx, nearest, rows.Rows, k)
}

// blockLocks guard the lists of each block of rows.
type blockLocks []sync.Mutex

func newBlockLocks(rows int) blockLocks { return make(blockLocks, rows/kernel.BlockSize+1) }

// hold runs update with the rows and the columns of a block locked. It needs top ≤ left.
func (l blockLocks) hold(top, left int, update func()) {
	l[top/kernel.BlockSize].Lock()
	defer l[top/kernel.BlockSize].Unlock()
	if left != top {
		l[left/kernel.BlockSize].Lock()
		defer l[left/kernel.BlockSize].Unlock()
	}
	update()
}

// offerPair offers two rows to each other.
func (n Neighbors) offerPair(i, j int, similarity float64) {
	similarity = kernel.Round12(similarity)
	n.Offer(i, Neighbor{j, similarity})
	if i != j {
		n.Offer(j, Neighbor{i, similarity})
	}
}
