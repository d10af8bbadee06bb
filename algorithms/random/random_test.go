package random

import (
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestSourceIsSplitMix64(t *testing.T) {
	// The first outputs of Vigna's splitmix64.c from the state 1234567.
	source := Source{1234567}
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := source.Uint64(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestStreamsRepeatAndNeverOverlap(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(20) {
		for _, purpose := range []string{"", "a", "b", "ab", "ba"} {
			for number := range 20 {
				stream, twin := Stream(seed, purpose, number), NewFamily(seed, purpose).Source(number)
				for range 20 {
					value := stream.Uint64()
					if value != twin.Uint64() || seen[value] {
						t.Fatalf("stream %d, %q, %d differs from its twin or repeats another", seed, purpose, number)
					}
					seen[value] = true
				}
			}
		}
	}
}

func TestNeighbouringStreamsAreIndependent(t *testing.T) {
	const side, expected = 7, 1000
	var counts [side * side]float64
	family := NewFamily(0, "test")
	for pair := range len(counts) * expected {
		first, second := family.Source(2*pair), family.Source(2*pair+1)
		counts[first.Below(side)*side+second.Below(side)]++
	}
	chiSquare := 0.0
	for _, count := range counts {
		chiSquare += (count - expected) * (count - expected) / expected
	}
	if p := (distuv.ChiSquared{K: side*side - 1}).Survival(chiSquare); p < 0.001 || p > 0.999 {
		t.Errorf("uniformity has p = %g", p)
	}
}
