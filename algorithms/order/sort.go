package order

import (
	"cmp"
	"math"
	"slices"
)

// Rising returns the places of values from the least to the greatest, and of equal ones in their order. None may be NaN.
//
// It sorts words that hold a value's leading bits above its place, and compares values only where those tie.
func Rising[Value ~float64](values []Value) []int {
	words, places := make([]uint64, len(values)), make([]int, len(values))
	for i, v := range values {
		bits := math.Float64bits(float64(v) + 0) // which turns −0 into 0
		bits ^= uint64(int64(bits)>>63) | 1<<63
		words[i] = bits>>32<<32 | uint64(i)
	}
	sortFromBit(words, 32)
	first := 0
	for i, word := range words {
		places[i] = int(uint32(word))
		if i+1 < len(words) && words[i+1]>>32 == word>>32 {
			continue
		}
		if i > first {
			slices.SortFunc(places[first:i+1], func(a, b int) int { return cmp.Or(cmp.Compare(values[a], values[b]), a-b) })
		}
		first = i + 1
	}
	return places
}

// SortWords is [slices.Sort], several times faster for many words that differ in few of their bytes.
func SortWords[Word ~uint64](words []Word) { sortFromBit(words, 0) }

// sortFromBit is a radix sort of words that are in order of their lower bits already.
func sortFromBit[Word ~uint64](words []Word, lowest uint) {
	const few = 64
	if len(words) < few {
		slices.Sort(words)
		return
	}
	var differing Word
	for _, word := range words {
		differing |= word ^ words[0]
	}
	from, to := words, make([]Word, len(words))
	for shift := lowest; shift < 64; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var next [256]int
		for _, word := range from {
			next[uint8(word>>shift)]++
		}
		below := 0
		for digit, count := range next {
			next[digit], below = below, below+count
		}
		for _, word := range from {
			to[next[uint8(word>>shift)]] = word
			next[uint8(word>>shift)]++
		}
		from, to = to, from
	}
	copy(words, from)
}
