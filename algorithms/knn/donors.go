package knn

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// Donors finds, for each gap (NaN) in m, the k nearest rows that have a value in its column.
// Nearness is the mean squared difference over the columns that both rows have.
// It calls visit for each gap, from many goroutines, with fewer donors if there are no more.
func Donors(ctx context.Context, m kernel.Matrix[float64], k int, visit func(row, column int, donors []Neighbor)) error {
	d := &donorSearch{k: k, rows: make([][]float64, m.Rows), words: (m.Columns + 63) / 64}
	d.present, d.slacks = make([]uint64, m.Rows*d.words), make([]float64, m.Rows)
	var gapped []int
	for i := range d.rows {
		if d.rows[i] = m.Row(i); slices.ContainsFunc(d.rows[i], math.IsNaN) {
			gapped = append(gapped, i)
		}
	}
	d.frame = newFrame(d.rows)
	var err error
	if d.candidates, err = kernel.Pack(ctx, m.Rows, 3*m.Columns, d.fillCandidate); err != nil {
		return err
	}
	d.donated = make([]uint64, d.words)
	for i, word := range d.present {
		d.donated[i%d.words] |= word
	}
	done := parallel.Steps(ctx, (len(gapped)+kernel.BlockSize-1)/kernel.BlockSize)
	// Each batch has one worker, so its lists need no lock.
	serial := parallel.WithPool(parallel.WithProgress(ctx, nil), parallel.NewPool(1))
	return parallel.Ranges(ctx, len(gapped), kernel.BlockSize, func(_, from, to int) error {
		defer done()
		return d.searchBatch(serial, gapped[from:to], visit)
	})
}

// With h marking the values that a row has, Σ h_a h_b (a − b)² = (a², h_a, −2a) · (h_b, b², b).
type donorSearch struct {
	k          int
	rows       [][]float64
	frame      frame
	candidates *kernel.Panels[float32]
	present    []uint64 // h, as bits
	donated    []uint64 // the columns that any row has
	words      int
	slacks     []float64
}

func (d *donorSearch) fillCandidate(i int, vector []float32) {
	clear(vector)
	squares := 0.0
	for column, v := range d.rows[i] {
		if !math.IsNaN(v) {
			b := d.frame.place(v)
			vector[3*column], vector[3*column+1], vector[3*column+2] = 1, b*b, b
			squares += float64(b) * float64(b)
			d.present[i*d.words+column/64] |= 1 << (column % 64)
		}
	}
	d.slacks[i] = 2 * slack(squares, len(vector))
}

// A recipient is a row with gaps. Similarity in its lists is minus the mean squared difference.
type recipient struct {
	row    int
	gaps   []int
	donors Neighbors // for each gap
	reach  float64   // the furthest of those, in the frame
}

func (d *donorSearch) searchBatch(ctx context.Context, rows []int, visit func(row, column int, donors []Neighbor)) error {
	recipients := make([]recipient, len(rows))
	packed, err := kernel.Pack(ctx, len(rows), 3*len(d.rows[0]), func(i int, vector []float32) {
		clear(vector)
		var gaps []int
		for column, v := range d.rows[rows[i]] {
			if math.IsNaN(v) {
				gaps = append(gaps, column)
				continue
			}
			a := d.frame.place(v)
			vector[3*column], vector[3*column+1], vector[3*column+2] = a*a, 1, -2*a
		}
		recipients[i] = recipient{row: rows[i], gaps: gaps, donors: NewNeighbors(len(gaps), d.k), reach: math.Inf(1)}
	})
	if err != nil {
		return err
	}
	err = kernel.Product(ctx, packed, d.candidates, func(block *kernel.Block[float32]) {
		for i := range block.Rows {
			r := &recipients[i]
			values := float64(len(d.rows[0]) - len(r.gaps))
			for column, sum := range block.Row(i) {
				j := block.Left + column
				if atLeast := float64(sum) - d.slacks[r.row] - d.slacks[j]; atLeast <= r.reach*values {
					d.consider(r, j, atLeast)
				}
			}
		}
	})
	for _, r := range recipients {
		for g, column := range r.gaps {
			visit(r.row, column, slices.DeleteFunc(r.donors.Of(g), func(n Neighbor) bool { return n.Row < 0 }))
		}
	}
	return err
}

// consider offers row j to the gaps that it can fill, given a lower bound on its squared distance.
func (d *donorSearch) consider(r *recipient, j int, atLeast float64) {
	shared, useful := 0, false
	for w, theirs := range d.present[j*d.words:][:d.words] {
		mine := d.present[r.row*d.words+w]
		shared, useful = shared+bits.OnesCount64(mine&theirs), useful || theirs&^mine != 0
	}
	if !useful || shared == 0 || atLeast > r.reach*float64(shared) {
		return
	}
	sum, _ := squaredDistance(d.rows[r.row], d.rows[j])
	furthest := 0.0
	for g, column := range r.gaps {
		if !math.IsNaN(d.rows[j][column]) {
			r.donors.Offer(g, Neighbor{j, -sum / float64(shared)})
		}
		if d.donated[column/64]>>(column%64)&1 == 1 {
			furthest = max(furthest, -r.donors.Worst(g))
		}
	}
	r.reach = furthest * d.frame.scale * d.frame.scale
}

// A frame moves and shrinks rows so that float32 can bound the distances between them.
type frame struct{ origin, scale float64 }

func newFrame(rows [][]float64) frame {
	typical, largest := make([]float64, len(rows)), 0.0
	for i, row := range rows {
		for _, v := range row {
			if size := math.Abs(v); size >= 0 { // false for a gap
				typical[i] = v
				if size > largest {
					largest = size
				}
			}
		}
	}
	slices.Sort(typical)
	return frame{origin: typical[len(typical)/2], scale: 1 / largest}
}

func (f frame) place(v float64) float32 { return float32((v - f.origin) * f.scale) }

// slack bounds a row's share of the error in a squared distance that a float32 product of so many
// terms gives, where squares is the row's squared length in the frame.
func slack(squares float64, terms int) float64 { return float64(terms+8)*0x1p-23*squares + 1e-30 }
