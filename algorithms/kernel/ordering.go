package kernel

import "math"

// Lanes is how many values [Extent] and [Insert] take at once.
const Lanes = 8

// Extent returns the least and the greatest of the values that are not NaN, and counts those that are.
func Extent(values []float64) (lowest, highest float64, gaps int) {
	whole := len(values) / Lanes * Lanes
	lowest, highest, gaps = extent(values[whole:])
	if whole == 0 {
		return lowest, highest, gaps
	}
	low, high, more := active.extent(values[:whole])
	return min(lowest, low), max(highest, high), gaps + more
}

func extent(values []float64) (lowest, highest float64, gaps int) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if v >= lowest && v <= highest {
			continue
		}
		if math.IsNaN(v) {
			gaps++
			continue
		}
		lowest, highest = min(lowest, v), max(highest, v)
	}
	return lowest, highest, gaps
}

// Insert puts value in its place in a falling list, and drops the least. The length must be a multiple of [Lanes].
func Insert(falling []int32, value int32) {
	_ = falling[Lanes-1]
	active.insert(falling, value)
}

func insert(falling []int32, value int32) {
	above := int32(math.MaxInt32)
	for i, old := range falling {
		falling[i], above = max(old, min(above, value)), old
	}
}
