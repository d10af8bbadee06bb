package kernel

import (
	"iter"
	"math/bits"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// marks have a bit for each entry of a block, row by row.
type marks [BlockSize * wordsPerRow]uint64

const wordsPerRow = BlockSize / 64

// Above yields, in no set order, the row and the column of each entry that is above its row's bar or
// its column's, or whose absolute value is. There must be BlockSize column bars. All bars are read before the first yield.
func Above(block *Block[int32], rowBars, columnBars []int32, absolute bool) iter.Seq2[int, int] {
	return func(yield func(row, column int) bool) {
		m := block.marks
		active.reach(m[:], block.data, rowBars[:block.Rows], columnBars[:BlockSize], int32(1-2*order.OneIf(absolute)))
		// Taking one mark from each word in turn needs no branch on how many the word has.
		var words [len(m)]uint8 // those that have marks left
		left := 0
		for w, word := range m[:block.Rows*wordsPerRow] {
			words[uint8(left)] = uint8(w)
			left += order.OneIf(word != 0)
		}
		for left > 0 {
			round := words[:left]
			left = 0
			for _, w := range round {
				column := int(w%wordsPerRow)*64 + bits.TrailingZeros64(m[w])
				m[w] &= m[w] - 1
				words[uint8(left)] = w
				left += order.OneIf(m[w] != 0)
				if column < block.Columns && !yield(int(w/wordsPerRow), column) {
					return
				}
			}
		}
	}
}
