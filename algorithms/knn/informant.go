package knn

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// An Informant gives the mutual information of rows, H(i) + H(j) − H(i, j), as [Search] measures it.
//
// It writes row j's bin in each column as a digit 1 in a number. Summing those numbers over the columns in
// a bin of row i is a sparse product, and the sum's digits are a line of the two rows' table of counts.
type Informant struct {
	rows, columns, bins int
	binOf               []uint8                   // by row, then column
	members             []*kernel.Sparse[float32] // for each block of rows, the columns in each row's each bin
	rowTerms            []float64                 // Σ c·log2(c) over each row's bins

	places []place   // of each bin
	terms  []float64 // Σ c·log2(c) over the digits of each half of a number
}

// A place is where a bin is counted. The bins may take several numbers, since each must be exact in float32.
type place struct {
	number int
	value  float32
}

// NewInformant bins the rows, and does not keep them.
func NewInformant(ctx context.Context, rows [][]float64) (*Informant, error) {
	n := len(rows[0])
	f := &Informant{rows: len(rows), columns: n, bins: max(2, int(math.Round(math.Cbrt(float64(n)))))}
	f.binOf, f.rowTerms = make([]uint8, len(rows)*n), make([]float64, len(rows))
	f.members = make([]*kernel.Sparse[float32], (len(rows)+kernel.BlockSize-1)/kernel.BlockSize)
	largest := make([]int, len(rows))
	err := parallel.Ranges(ctx, len(rows), kernel.BlockSize, func(_, from, to int) error {
		members := kernel.NewSparse[float32]((to - from) * n)
		for i := from; i < to; i++ {
			largest[i] = f.bin(i, rows[i], members)
		}
		f.members[from/kernel.BlockSize] = members
		return nil
	})
	f.chooseDigits(slices.Max(largest) + 1)
	return f, err
}

// bin returns the size of the row's largest bin.
func (f *Informant) bin(i int, row []float64, members *kernel.Sparse[float32]) (largest int) {
	columnsIn := make([][]int, f.bins)
	for column, rank := range order.AverageRanks(row) {
		bin := int(rank*float64(f.bins)) / f.columns
		f.binsOf(i)[column], columnsIn[bin] = uint8(bin), append(columnsIn[bin], column)
	}
	for _, columns := range columnsIn {
		for _, column := range columns {
			members.Append(column, 1)
		}
		members.EndRow()
		f.rowTerms[i] += xLogX(len(columns))
		largest = max(largest, len(columns))
	}
	return largest
}

func (f *Informant) binsOf(row int) []uint8 { return f.binOf[row*f.columns:][:f.columns] }

func xLogX(count int) float64 { return float64(count) * math.Log2(float64(max(count, 1))) }

// chooseDigits gives each number two halves, which are looked up apart so that terms stays in the cache.
func (f *Informant) chooseDigits(radix int) {
	const cached, exact = 1 << 14, 1 << 24
	values, lowSize := []int{1}, radix
	for ; lowSize*radix <= cached; lowSize *= radix {
		values = append(values, lowSize)
	}
	lowBits := bits.Len(uint(lowSize - 1))
	for highSize := radix; highSize <= lowSize && highSize<<lowBits <= exact; highSize *= radix {
		values = append(values, highSize/radix<<lowBits)
	}
	for bin := range f.bins {
		f.places = append(f.places, place{bin / len(values), float32(values[bin%len(values)])})
	}
	f.terms = make([]float64, 1<<lowBits)
	for number := range lowSize {
		if number < radix {
			f.terms[number] = xLogX(number)
		} else {
			f.terms[number] = f.terms[number%radix] + f.terms[number/radix]
		}
	}
}

// Between returns what one pair of rows shares.
func (f *Informant) Between(i, j int) float64 {
	counts, others := make([]int, f.bins*f.bins), f.binsOf(j)
	for column, bin := range f.binsOf(i) {
		counts[int(bin)*f.bins+int(others[column])]++
	}
	joint := 0.0
	for _, count := range counts {
		joint += f.terms[count]
	}
	return (joint + xLogX(f.columns) - f.rowTerms[i] - f.rowTerms[j]) / float64(f.columns)
}

// Across compares each row from split on with all the rows before split, a run of those at a time.
// It calls visit from many goroutines, but from one for each row.
func (f *Informant) Across(ctx context.Context, split int, visit func(row, first int, shared []float64)) error {
	firstBlock := split / kernel.BlockSize
	return parallel.For(ctx, len(f.members)-firstBlock, func(_, task int) error {
		c := f.newCounter()
		top := (firstBlock + task) * kernel.BlockSize
		for left := 0; left < split; left += kernel.BlockSize {
			scores, err := c.information(ctx, f, top, left)
			if err != nil {
				return err
			}
			for row := max(top, split); row < top+scores.Rows; row++ {
				visit(row, left, scores.Row(row - top)[:min(kernel.BlockSize, split-left)])
			}
		}
		return nil
	})
}
