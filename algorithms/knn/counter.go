package knn

import (
	"context"
	"math"
	"math/bits"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A counter is one goroutine's space for an [Informant]'s blocks.
type counter struct {
	digits kernel.Matrix[float32] // columns by rows j
	sums   kernel.Matrix[float32] // bins of row i by rows j
	scores kernel.Matrix[float64]
}

const counted = 64 // rows j at once, which are a strip

func (f *Informant) newCounter() *counter {
	return &counter{
		digits: kernel.NewMatrix[float32](f.columns, counted), sums: kernel.NewMatrix[float32](f.bins, counted),
		scores: kernel.NewMatrix[float64](kernel.BlockSize, kernel.BlockSize),
	}
}

// information returns the block of the rows from top by those from left. Columns beyond the last row mean nothing.
func (c *counter) information(ctx context.Context, f *Informant, top, left int) (kernel.Matrix[float64], error) {
	scores, members := c.scores.Slice(0, min(kernel.BlockSize, f.rows-top)), f.members[top/kernel.BlockSize]
	end := min(left+kernel.BlockSize, f.rows)
	clear(scores.Data)
	for first := left; first < end; first += counted {
		for number := 0; number <= f.places[f.bins-1].number && ctx.Err() == nil; number++ {
			c.writeDigits(f, number, first, min(first+counted, end))
			for row := range scores.Rows {
				members.Multiply(c.sums, row*f.bins, c.digits)
				addTerms((*[counted]float64)(scores.Row(row)[first-left:]), c.sums.Data, f.terms)
			}
		}
	}
	whole, share, others := xLogX(f.columns), 1/float64(f.columns), f.rowTerms[left:end]
	for row := range scores.Rows {
		joints, own := scores.Row(row)[:len(others)], whole-f.rowTerms[top+row]
		for column, other := range others {
			joints[column] = (joints[column] + own - other) * share
		}
	}
	return scores, ctx.Err()
}

// writeDigits fills a column for each of the rows [from, to), with one of the numbers.
func (c *counter) writeDigits(f *Informant, number, from, to int) {
	var values [math.MaxUint8 + 1]float32
	for bin, p := range f.places {
		if p.number == number {
			values[bin] = p.value
		}
	}
	for j := from; j < to; j++ {
		digits := c.digits.Data[j-from:]
		for column, bin := range f.binsOf(j) {
			digits[column*counted] = values[bin]
		}
	}
}

// addTerms needs as many terms as a power of two, whose bits are those of a number's lower half.
func addTerms(joints *[counted]float64, sums []float32, terms []float64) {
	if len(terms) == 0 { // which, with the masks, shows the compiler that no index needs a check
		return
	}
	lowBits := uint(bits.TrailingZeros(uint(len(terms)))) & 63
	term := func(sum float32) float64 {
		number := int(sum)
		return terms[number&(len(terms)-1)] + terms[number>>lowBits&(len(terms)-1)]
	}
	for ; len(sums) >= 2*counted; sums = sums[2*counted:] {
		lines := (*[2 * counted]float32)(sums)
		for j := range joints {
			joints[j] += term(lines[j]) + term(lines[counted+j])
		}
	}
	for j, sum := range sums[:min(len(sums), counted)] {
		joints[j] += term(sum)
	}
}
