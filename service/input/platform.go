package input

import "github.com/nacre-omics/nacre/algorithms/preprocess"

// Untransformed returns the layer for a [Project] that judges the new samples' transform and zeros
// afresh, as suits those of another platform.
func (p Prepared) Untransformed() Prepared {
	p.steps.Transform, p.steps.Zeros = preprocess.Auto, preprocess.ZerosAuto
	return p
}
