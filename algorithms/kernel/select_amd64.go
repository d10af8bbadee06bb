//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// supported lists the routines that this processor runs, fastest first.
func supported() []routines {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA || !cpu.X86.HasBMI1 {
		return []routines{portable}
	}
	avx2 := routines{
		name:        "avx2",
		tileFloat64: tileFloat64AVX2, tileFloat32: tileFloat32AVX2, tileInt16: tileInt16AVX2,
		sparseFloat64: sparseRoutines[float64]{sparseFloat64Lines1AVX2, sparseFloat64Lines2AVX2, sparseFloat64Lines3AVX2, sparseFloat64Lines4AVX2},
		sparseFloat32: sparseRoutines[float32]{sparseFloat32Lines1AVX2, sparseFloat32Lines2AVX2, sparseFloat32Lines3AVX2, sparseFloat32Lines4AVX2},
		dot:           dotAVX2, reach: reachAVX2, transpose: transposeAVX2,
		decimals: decimalsAVX2, extent: extentAVX2, insert: insertAVX2,
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VNNI {
		return []routines{avx2, portable}
	}
	avx512 := avx2
	avx512.name = "avx512"
	avx512.tileFloat64, avx512.tileFloat32, avx512.tileInt16 = tileFloat64AVX512, tileFloat32AVX512, tileInt16AVX512
	avx512.sparseFloat64 = sparseRoutines[float64]{sparseFloat64Lines1AVX512, sparseFloat64Lines2AVX512, sparseFloat64Lines3AVX512, sparseFloat64Lines4AVX512}
	avx512.sparseFloat32 = sparseRoutines[float32]{sparseFloat32Lines1AVX512, sparseFloat32Lines2AVX512, sparseFloat32Lines3AVX512, sparseFloat32Lines4AVX512}
	return []routines{avx512, avx2, portable}
}
