package subtypes

import (
	"context"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/writeup"
)

const (
	hopesPaper = "Xu et al. (2019). Simultaneous interrogation of cancer omics to identify subtypes with significant clinical differences. Front. Genet. doi:10.3389/fgene.2019.00236"
	snfPaper   = "Wang et al. (2014). Similarity network fusion for aggregating data types on a genomic scale. Nat. Methods."
)

// HOPES finds subtypes in layers that are fused by high-order paths.
var HOPES = jobkind.Declare(jobkind.Declaration[model.HOPESRequest, result.SubtypeSummary]{
	Name:  model.HOPES,
	Title: "Find patient subtypes (HOPES)",
	Description: "Fuses the layers' patient similarities, clusters them, and finds markers. " +
		"With clinical, the subtypes' survival is compared.",
	Example: `{"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}], "clinical": ["CLINICAL_ID"], "clusters": 3}`,
	Results: results,
	Plan: func(ctx context.Context, s *study.Study, r *model.HOPESRequest) (jobkind.Plan[result.SubtypeSummary], error) {
		return plan(ctx, s, &r.SubtypeOptions, fusion.HOPES{Alpha: r.Alpha, Beta: r.Beta})
	},
	Report: func(r *writeup.Report, request model.HOPESRequest, summary result.SubtypeSummary) {
		r.Subject = "Patient subtypes by HOPES"
		report(r, summary)
		describe(r, request.SubtypeOptions, summary, func() string {
			return fmt.Sprintf("with HOPES %s (α = %g, β = %g), in 8 rounds of consensus ADMM with a fixed penalty schedule",
				r.Cite(hopesPaper), request.Alpha, request.Beta)
		})
	},
})

// SNF finds subtypes in layers that are fused by similarity network fusion.
var SNF = jobkind.Declare(jobkind.Declaration[model.SNFRequest, result.SubtypeSummary]{
	Name:        model.SNF,
	Title:       "Find patient subtypes (SNF)",
	Description: "As HOPES, with similarity network fusion in its place.",
	Example:     `{"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}], "clusters": 3}`,
	Results:     results,
	Plan: func(ctx context.Context, s *study.Study, r *model.SNFRequest) (jobkind.Plan[result.SubtypeSummary], error) {
		return plan(ctx, s, &r.SubtypeOptions, fusion.SNF{Iterations: r.Iterations})
	},
	Report: func(r *writeup.Report, request model.SNFRequest, summary result.SubtypeSummary) {
		r.Subject = "Patient subtypes by SNF"
		report(r, summary)
		describe(r, request.SubtypeOptions, summary, func() string {
			return fmt.Sprintf("by %d rounds of similarity network fusion %s", request.Iterations, r.Cite(snfPaper))
		})
	},
})
