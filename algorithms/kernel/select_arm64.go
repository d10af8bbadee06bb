//go:build !purego

package kernel

// supported lists the routines that this processor runs, fastest first. Every arm64 has NEON.
func supported() []routines {
	neon := routines{
		name:        "neon",
		tileFloat64: tileFloat64NEON, tileFloat32: tileFloat32NEON, tileInt16: tileInt16NEON,
		sparseFloat64: sparseRoutines[float64]{sparseFloat64Lines1NEON, sparseFloat64Lines2NEON, sparseFloat64Lines3NEON, sparseFloat64Lines4NEON},
		sparseFloat32: sparseRoutines[float32]{sparseFloat32Lines1NEON, sparseFloat32Lines2NEON, sparseFloat32Lines3NEON, sparseFloat32Lines4NEON},
		dot:           dotNEON, reach: reachNEON, transpose: transposeNEON,
		decimals: decimalsByWord, extent: extent, insert: insert,
	}
	return []routines{neon, portable}
}
