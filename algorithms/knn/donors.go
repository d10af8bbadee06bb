package knn

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// Donors finds, for each gap (NaN) in m, the k nearest rows that have a value in its column.
// Nearness is the mean squared difference over the columns that both rows have.
// It calls visit for each gap, from many goroutines, with fewer donors if there are no more.
func Donors(ctx context.Context, m kernel.Matrix[float64], k int, visit func(row, column int, donors []Neighbor)) error {
	d := &donorSearch{k: k, rows: m, frame: newFrame(m), words: (m.Columns + 63) / 64}
	d.present, d.squares = make([]uint64, m.Rows*d.words), make([]float32, m.Rows)
	var err error
	if d.levels, err = newLevels(ctx, m); err != nil {
		return err
	}
	d.candidates = make([]*kernel.Panels[float32], len(d.levels.bands))
	// Each band has one worker, so its lists need no lock.
	serial := parallel.WithPool(parallel.WithProgress(ctx, nil), parallel.NewPool(1))
	err = parallel.For(ctx, len(d.candidates), func(_, b int) (err error) {
		rows := d.levels.bands[b].rows
		d.candidates[b], err = kernel.Pack(serial, len(rows), 3*m.Columns, func(i int, vector []float32) { d.fillCandidate(rows[i], vector) })
		return err
	})
	if err != nil {
		return err
	}
	d.donated = make([]uint64, d.words)
	for i, word := range d.present {
		d.donated[i%d.words] |= word
	}
	done := parallel.Steps(ctx, len(d.candidates))
	return parallel.For(ctx, len(d.candidates), func(_, b int) error {
		defer done()
		return d.searchBand(serial, d.levels.bands[b], visit)
	})
}

// With h marking the values that a row has, Σ h_a h_b ((a − b)² − reach) = (a² − reach·h_a, h_a, −2a) · (h_b, b², b).
// Row b is within reach where that is not positive.
type donorSearch struct {
	k          int
	rows       kernel.Matrix[float64]
	frame      frame
	levels     levels
	candidates []*kernel.Panels[float32] // by band
	present    []uint64                  // h, as bits
	donated    []uint64                  // the columns that any row has
	words      int
	squares    []float32 // each row's squared length, in the frame
}

func (d *donorSearch) fillCandidate(i int, vector []float32) {
	clear(vector)
	for column, v := range d.rows.Row(i) {
		if !math.IsNaN(v) {
			b := d.frame.place(v)
			vector[3*column], vector[3*column+1], vector[3*column+2] = 1, b*b, b
			d.squares[i] += b * b
			d.present[i*d.words+column/64] |= 1 << (column % 64)
		}
	}
}

// A recipient is a row with gaps. Similarity in its lists is minus the mean squared difference.
type recipient struct {
	row    int
	gaps   []int
	donors Neighbors // for each gap
	reach  float64   // the furthest of those

	packedReach float32 // in the frame, when it was last packed
	slack       float32 // its share of the error in a product
}

// searchBand goes through the bands from the nearest in level, and leaves out those that no recipient can reach.
func (d *donorSearch) searchBand(ctx context.Context, own band, visit func(row, column int, donors []Neighbor)) error {
	var recipients []*recipient
	for _, row := range own.rows {
		r := &recipient{row: row, reach: math.Inf(1)}
		for column, v := range d.rows.Row(row) {
			if math.IsNaN(v) {
				r.gaps = append(r.gaps, column)
			}
		}
		if len(r.gaps) > 0 {
			r.donors = NewNeighbors(len(r.gaps), d.k)
			recipients = append(recipients, r)
		}
	}
	bands := order.Places(len(d.candidates))
	slices.SortStableFunc(bands, func(a, b int) int {
		return cmp.Compare(own.offset(d.levels.bands[a].span), own.offset(d.levels.bands[b].span))
	})
	// The runs double, since reaches soon stop shrinking and packing them anew would cost more than it saves.
	for run := 1; len(bands) > 0 && len(recipients) > 0; run = min(2*run, 32) {
		next := bands[:min(run, len(bands))]
		if err := d.searchRun(ctx, recipients, next); err != nil {
			return err
		}
		bands = bands[len(next):]
	}
	for _, r := range recipients {
		for g, column := range r.gaps {
			visit(r.row, column, slices.DeleteFunc(r.donors.Of(g), func(n Neighbor) bool { return n.Row < 0 }))
		}
	}
	return nil
}

func (d *donorSearch) searchRun(ctx context.Context, recipients []*recipient, bands []int) error {
	recipients = slices.DeleteFunc(slices.Clone(recipients), func(r *recipient) bool {
		return !slices.ContainsFunc(bands, func(b int) bool { return d.levels.mayReach(r.row, r.reach, b) })
	})
	packed, err := kernel.Pack(ctx, len(recipients), 3*d.rows.Columns, func(i int, vector []float32) { d.fillRecipient(recipients[i], vector) })
	for _, b := range bands {
		if err != nil || !slices.ContainsFunc(recipients, func(r *recipient) bool { return d.levels.mayReach(r.row, r.reach, b) }) {
			continue
		}
		rows := d.levels.bands[b].rows
		slacks := order.Pick(d.squares, rows)
		for j := range slacks {
			slacks[j] *= d.roundoff()
		}
		err = kernel.Product(ctx, packed, d.candidates[b], func(block *kernel.Block[float32]) {
			for i, r := range recipients {
				own := r.slack
				for j, excess := range block.Row(i)[:len(slacks)] {
					if excess <= own+slacks[j] {
						d.consider(r, rows[j], excess-own-slacks[j])
					}
				}
			}
		})
	}
	return err
}

// roundoff bounds the error of a product, as a share of the two rows' squared lengths and the reaches in it.
func (d *donorSearch) roundoff() float32 { return float32(3*d.rows.Columns+8) * 0x1p-22 }

func (d *donorSearch) fillRecipient(r *recipient, vector []float32) {
	const furthest = 5 // no two values in the frame differ by over 2
	reach := float32(min(r.reach*d.frame.scale*d.frame.scale, furthest))
	clear(vector)
	for column, v := range d.rows.Row(r.row) {
		if !math.IsNaN(v) {
			a := d.frame.place(v)
			vector[3*column], vector[3*column+1], vector[3*column+2] = a*a-reach, 1, -2*a
		}
	}
	r.packedReach, r.slack = reach, d.roundoff()*(d.squares[r.row]+reach*float32(d.rows.Columns))+1e-30
}

// consider offers row j to the gaps that it can fill, given a lower bound on their product.
func (d *donorSearch) consider(r *recipient, j int, excess float32) {
	shared, useful := 0, false
	for w, theirs := range d.present[j*d.words:][:d.words] {
		mine := d.present[r.row*d.words+w]
		shared, useful = shared+bits.OnesCount64(mine&theirs), useful || theirs&^mine != 0
	}
	if !useful || shared == 0 || float64(excess)/float64(shared)+float64(r.packedReach) > r.reach*d.frame.scale*d.frame.scale {
		return
	}
	values := d.rows.Row(j)
	donor := Neighbor{j, -sharedSquares(d.rows.Row(r.row), values) / float64(shared)}
	if -donor.Similarity > r.reach {
		return
	}
	r.reach = 0
	for g, column := range r.gaps {
		if !math.IsNaN(values[column]) {
			r.donors.Offer(g, donor)
		}
		if d.donated[column/64]>>(column%64)&1 == 1 {
			r.reach = max(r.reach, -r.donors.Worst(g))
		}
	}
}

// sharedSquares sums the squared differences over the columns that both rows have.
func sharedSquares(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i, x := range a {
		square := (x - b[i]) * (x - b[i])
		both := order.OneIf(square >= 0) // without a branch, which gaps would defeat
		sum += math.Float64frombits(math.Float64bits(square) & -uint64(both))
	}
	return sum
}

// A frame moves and shrinks rows so that float32 can bound the distances between them.
type frame struct{ origin, scale float64 }

func newFrame(m kernel.Matrix[float64]) frame {
	typical, largest := make([]float64, m.Rows), 1e-100
	for i := range typical {
		for _, v := range m.Row(i) {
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
