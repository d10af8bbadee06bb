package kernel

import "math"

const expSteps = 128

// powersOfTwo holds 2^(i/expSteps).
var powersOfTwo = func() (powers [expSteps]float64) {
	for i := range powers {
		powers[i] = math.Exp2(float64(i) / expSteps)
	}
	return powers
}()

// Exp is [math.Exp] to about 14 digits, in a quarter of the time.
func Exp(x float64) float64 {
	if !(math.Abs(x) < 60) {
		return math.Exp(x)
	}
	integer, rounded := Nearest(x * (expSteps / math.Ln2))
	steps, r := uint64(integer), x-rounded*(math.Ln2/expSteps)
	power := math.Float64frombits(math.Float64bits(powersOfTwo[steps%expSteps]) + steps/expSteps<<52)
	return power * (1 + r + r*r*(1.0/2+r*(1.0/6)+r*r*(1.0/24+r*(1.0/120))))
}
