package order

import (
	"slices"
	"testing"
)

// The expected ranks are those of R's rank(c(3, 1, 4, 1, 5, 3, 3)), less one.
func TestAverageRanksMatchR(t *testing.T) {
	got := AverageRanks([]float64{3, 1, 4, 1, 5, 3, 3})
	if want := []float64{3, 0.5, 5, 0.5, 6, 3, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
