package kernel

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestExpMatchesTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-800, 70).Draw(t, "x")
		if got, want := Exp(x), math.Exp(x); math.Abs(got-want) > 2e-14*want {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
