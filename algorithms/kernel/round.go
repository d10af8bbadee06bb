package kernel

import "math"

// Unit is the length to scale vectors to before rounding them to int16. Their products then fit an int32.
const Unit = math.MaxInt16

// Adding rounder to a number leaves no fraction, and the nearest integer in the low bits.
const rounder = 3 << 51

// RoundScaled sets rounded to scale·values, and returns the length of the rounding error.
func RoundScaled(rounded []int16, values []float64, scale float64) float64 {
	rounded = rounded[:len(values)]
	squares := 0.0
	for i, v := range values {
		scaled := float64(v * scale)
		shifted := scaled + rounder
		rounded[i] = int16(math.Float64bits(shifted))
		lost := scaled - (shifted - rounder)
		squares += lost * lost
	}
	return math.Sqrt(squares)
}
