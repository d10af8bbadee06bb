package analysis

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/fusion"
)

// A HOPESRequest asks for subtypes, fused by HOPES.
type HOPESRequest struct {
	SubtypeOptions
	Alpha float64 `json:"alpha" required:"false" default:"0.5" minimum:"0" maximum:"100" doc:"The weight of first-order paths."`
	Beta  float64 `json:"beta" required:"false" default:"0.25" minimum:"0" maximum:"100" doc:"The weight of second-order paths."`
}

// Plan implements [Request].
func (r *HOPESRequest) Plan(ctx context.Context, s *Study) (Plan, error) {
	return r.plan(ctx, s, KindHOPES, fusion.HOPES{Alpha: r.Alpha, Beta: r.Beta})
}

// An SNFRequest asks for subtypes, fused by SNF.
type SNFRequest struct {
	SubtypeOptions
	Iterations int `json:"iterations" required:"false" default:"20" minimum:"1" maximum:"1000"`
}

// Plan implements [Request].
func (r *SNFRequest) Plan(ctx context.Context, s *Study) (Plan, error) {
	return r.plan(ctx, s, KindSNF, fusion.SNF{Iterations: r.Iterations})
}
