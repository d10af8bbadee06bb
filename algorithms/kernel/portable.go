package kernel

import "math"

var portable = routines{
	name:        "portable",
	tileFloat64: tileFloat[float64], tileFloat32: tileFloat[float32], tileInt16: tileInt16,
	sparseFloat64: sparseStrips[float64](), sparseFloat32: sparseStrips[float32](),
	dot: dotLanes, reach: reach, transpose: transpose, decimals: decimalsByWord, extent: extent, insert: insert,
}

// multiplyAdd is a·b + c, with one rounding in float64.
func multiplyAdd[T Float](a, b, c T) T {
	if sizeOf[T]() == 4 {
		return a*b + c
	}
	return T(math.FMA(float64(a), float64(b), float64(c)))
}

// tileFloat sets the square c to the products of panel a's rows with panel b's, or adds them to it.
// Rows that start beyond c's length may be left out, but must lie within its capacity.
func tileFloat[T Float](a, b, c []T, steps, stride int, resume bool) {
	side := panelRows[T]()
	for row := 0; row < side && row*stride < len(c); row++ {
		for column := 0; column < side; column += 8 {
			sums := (*[8]T)(c[row*stride+column:])
			if !resume {
				*sums = [8]T{}
			}
			s0, s1, s2, s3, s4, s5, s6, s7 := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
			for at := 0; at < steps*side; at += side {
				x, y := a[at+row], (*[8]T)(b[at+column:])
				s0, s1, s2, s3 = multiplyAdd(x, y[0], s0), multiplyAdd(x, y[1], s1), multiplyAdd(x, y[2], s2), multiplyAdd(x, y[3], s3)
				s4, s5, s6, s7 = multiplyAdd(x, y[4], s4), multiplyAdd(x, y[5], s5), multiplyAdd(x, y[6], s6), multiplyAdd(x, y[7], s7)
			}
			*sums = [8]T{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

// tileInt16 is tileFloat for panels whose steps hold two values of each row. It puts two of b's
// rows in each int64, so that one multiplication gives two products.
func tileInt16(a, b []int16, c []int32, steps, stride int, resume bool) {
	const side = 16
	var space [2 * chunkSteps][side / 2]int64
	paired := space[:2*steps]
	for k := range paired {
		values := b[k/2*2*side+k%2:][:2*side-1]
		for j := range paired[k] {
			paired[k][j] = int64(values[4*j]) + int64(values[4*j+2])<<32
		}
	}
	for row := 0; row < side && row*stride < len(c); row++ {
		var s0, s1, s2, s3, s4, s5, s6, s7 int64
		for k := range paired {
			x, y := int64(a[k>>1*2*side+2*row+k&1]), &paired[k]
			s0, s1, s2, s3, s4, s5, s6, s7 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3], s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
		}
		sums := (*[side]int32)(c[row*stride:])
		if !resume {
			*sums = [side]int32{}
		}
		for j, both := range [...]int64{s0, s1, s2, s3, s4, s5, s6, s7} {
			low := int32(both)
			sums[2*j], sums[2*j+1] = sums[2*j]+low, sums[2*j+1]+int32((both-int64(low))>>32)
		}
	}
}

func sparseStrips[T Float]() (routines sparseRoutines[T]) {
	for i := range routines {
		routines[i] = func(dst, src, values []T, starts, columns []int32, stride, strips int) {
			width := (i + 1) * LineWidth[T]()
			for strip := range strips {
				sparseColumns(dst[strip*width:], src[strip*width:], values, starts, columns, stride, width)
			}
		}
	}
	return routines
}

// sparseColumns sets the first width (at most a strip's) columns of each row of dst, in order,
// to the weighted sum of the rows of src that the sparse row names.
func sparseColumns[T Float](dst, src, values []T, starts, columns []int32, stride, width int) {
	var space [64]T
	sums := space[:width]
	for row := range len(starts) - 1 {
		clear(sums)
		for entry := starts[row]; entry < starts[row+1]; entry++ {
			weight, source := values[entry], src[int(columns[entry])*stride:][:len(sums)]
			for i := range sums {
				sums[i] = multiplyAdd(weight, source[i], sums[i])
			}
		}
		copy(dst[row*stride:], sums)
	}
}

const dotWidth = 16

// dotLanes sums products in 16 lanes, then folds the lanes in halves. The length is a multiple of 16.
func dotLanes(a, b []float64) float64 {
	var lanes [dotWidth]float64
	for at := 0; at < len(a); at += dotWidth {
		x, y := (*[dotWidth]float64)(a[at:]), (*[dotWidth]float64)(b[at:])
		for i := range lanes {
			lanes[i] = math.FMA(x[i], y[i], lanes[i])
		}
	}
	for half := dotWidth / 2; half > 0; half /= 2 {
		for i := range half {
			lanes[i] += lanes[i+half]
		}
	}
	return lanes[0]
}

// reach marks each entry v of a block for which v or sign·v is above its row's or its column's bar.
func reach(marks []uint64, block, rowBars, columnBars []int32, sign int32) {
	clear(marks)
	for row, rowBar := range rowBars {
		for column, v := range block[row*BlockSize:][:BlockSize] {
			if max(v, sign*v) > min(rowBar, columnBars[column]) {
				marks[(row*BlockSize+column)/64] |= 1 << (column % 64)
			}
		}
	}
}

// transpose needs rows in eights and columns in fours.
func transpose(dst, src []float32, dstStride, srcStride, rows, columns int) {
	for i := range rows {
		for j, v := range src[i*srcStride:][:columns] {
			dst[j*dstStride+i] = v
		}
	}
}
