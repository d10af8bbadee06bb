package kernel

import "math"

// Unit is the length to scale vectors to before rounding them to int16. Their products then fit an int32.
const Unit = math.MaxInt16

// Nearest rounds a number under 2⁵¹ in size, faster than [math.RoundToEven] and a conversion.
func Nearest(v float64) (integer int64, rounded float64) {
	const rounder, rounderBits = 3 << 51, 0x4338 << 48 // adding it leaves no fraction, and the integer in the low bits
	shifted := v + rounder
	return int64(math.Float64bits(shifted) - rounderBits), shifted - rounder
}

// RoundScaled sets rounded to scale·values, and returns the length of the rounding error.
func RoundScaled(rounded []int16, values []float64, scale float64) float64 {
	rounded = rounded[:len(values)]
	squares := 0.0
	for i, v := range values {
		scaled := float64(v * scale)
		integer, whole := Nearest(scaled)
		rounded[i] = int16(integer)
		squares += (scaled - whole) * (scaled - whole)
	}
	return math.Sqrt(squares)
}
