package subtypes

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/writeup"
)

const (
	hopesPaper = "Xu et al. (2019). Simultaneous interrogation of cancer omics to identify subtypes with significant clinical differences. Front. Genet. doi:10.3389/fgene.2019.00236"
	snfPaper   = "Wang et al. (2014). Similarity network fusion for aggregating data types on a genomic scale. Nat. Methods."
)

const useJoint = "A joint job takes the same layers, in memory that grows only in step with the patients."

var fusionResults = slices.Concat(results, []jobkind.Result{similarityResult})

// HOPES finds subtypes in layers that are fused by high-order paths.
var HOPES = jobkind.Declare(jobkind.Declaration[model.HOPESRequest, result.SubtypeSummary]{
	Name:  model.HOPES,
	Title: "Find patient subtypes (HOPES)",
	Description: "Fuses the layers' patient similarities, clusters them, and finds markers. " +
		"With clinical, the subtypes' survival is compared.",
	Example: `{"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}], "clinical": ["CLINICAL_ID"]}`,
	Results: fusionResults,
	Lighter: useJoint,
	Plan: func(ctx context.Context, s *study.Study, r *model.HOPESRequest) (jobkind.Plan[result.SubtypeSummary], error) {
		return plan(ctx, s, &r.SubtypeOptions, byFusion{fusion.HOPES{Alpha: r.Alpha, Beta: r.Beta}})
	},
	Report: func(r *writeup.Report, request model.HOPESRequest, summary result.SubtypeSummary) {
		r.Subject = "Patient subtypes by HOPES"
		report(r, request.SubtypeOptions, summary, func() {
			describeFusion(r, request.SubtypeOptions, hopesPaper, fmt.Sprintf(
				"in 8 rounds of consensus ADMM with a fixed penalty schedule, with α = %g and β = %g, by HOPES", request.Alpha, request.Beta))
		})
	},
})

// SNF finds subtypes in layers that are fused by similarity network fusion.
var SNF = jobkind.Declare(jobkind.Declaration[model.SNFRequest, result.SubtypeSummary]{
	Name:        model.SNF,
	Title:       "Find patient subtypes (SNF)",
	Description: "As HOPES, with similarity network fusion in its place.",
	Example:     `{"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}], "clusters": 3}`,
	Results:     fusionResults,
	Lighter:     useJoint,
	Plan: func(ctx context.Context, s *study.Study, r *model.SNFRequest) (jobkind.Plan[result.SubtypeSummary], error) {
		return plan(ctx, s, &r.SubtypeOptions, byFusion{fusion.SNF{Iterations: r.Iterations}})
	},
	Report: func(r *writeup.Report, request model.SNFRequest, summary result.SubtypeSummary) {
		r.Subject = "Patient subtypes by SNF"
		report(r, request.SubtypeOptions, summary, func() {
			describeFusion(r, request.SubtypeOptions, snfPaper, "by "+prose.Count(request.Iterations, "round")+" of similarity network fusion")
		})
	},
})

// describeFusion takes the end of the sentence "They were fused …", and the paper to cite for it.
func describeFusion(r *writeup.Report, o model.SubtypeOptions, paper, how string) {
	scaling := "z-scored features"
	if r.Job.CountNotes("not_standardized") > 0 || slices.ContainsFunc(o.Layers, func(l model.SubtypeLayer) bool { return !l.Standardize }) {
		scaling = "the features, z-scored except where the request or the notes say otherwise"
	}
	r.Say("Patient affinities came from Euclidean distances on %s, with K = %d neighbours and μ = %g.", scaling, o.Neighbors, o.KernelWidth)
	if r.Job.CountNotes("missing_layers") > 0 {
		r.Say("Where a patient lacked a layer, its affinities there were filled with the mean of the other layers.")
	}
	if len(o.Layers) > 1 {
		r.Say("They were fused %s %s.", how, r.Cite(paper))
	} else {
		r.Say("With one layer, there was nothing to fuse.")
	}
	if o.Resamples > 0 {
		r.Say("Patients were divided by consensus spectral clustering %s of %s.", r.Cite(montiPaper), prose.Count(o.Resamples, "random 80% subset"))
	} else {
		r.Say("Patients were divided by spectral clustering.")
	}
}
