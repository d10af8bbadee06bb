//go:build !purego

package kernel

// supported lists the routines that this processor runs, fastest first. Every arm64 has NEON.
func supported() []routines {
	neon := routines{
		name:        "neon",
		tileFloat64: tileFloat64NEON, tileFloat32: tileFloat32NEON, tileInt16: tileInt16NEON,
		sparseFloat64: sparseFloat64NEON, sparseFloat32: sparseFloat32NEON,
		dot: dotNEON, reach: reachNEON, transpose: transposeNEON,
	}
	return []routines{neon, portable}
}
