// Package order picks, numbers and ranks the items of slices.
package order

import (
	"slices"
)

// Pick returns the items at the given places.
func Pick[Item any](items []Item, places []int) []Item {
	picked := make([]Item, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}

// Places returns 0, 1, …, n − 1.
func Places(n int) []int {
	places := make([]int, n)
	for i := range places {
		places[i] = i
	}
	return places
}

// AverageRanks ranks values from 0. Equal values share the mean of their ranks. None may be NaN.
func AverageRanks(values []float64) []float64 {
	places, ranks := Rising(values), make([]float64, len(values))
	for first, end := 0, 0; first < len(places); first = end {
		for end < len(places) && values[places[end]] == values[places[first]] {
			end++
		}
		for _, place := range places[first:end] {
			ranks[place] = float64(first+end-1) / 2
		}
	}
	return ranks
}

// Insert adds an item to a sorted slice, after any that equal it.
func Insert[Item any](sorted []Item, item Item, compare func(a, b Item) int) []Item {
	place := len(sorted)
	for place > 0 && compare(item, sorted[place-1]) < 0 {
		place--
	}
	return slices.Insert(sorted, place, item)
}

// OneIf compiles to no branch, which matters in loops over unpredictable data.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
