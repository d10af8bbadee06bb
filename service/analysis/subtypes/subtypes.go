// Package subtypes finds patient subtypes in several layers, describes them, and assigns new patients to them.
package subtypes

import (
	"cmp"
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/groups"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/analysis/quality"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

const needsMarkers = "Markers need features_per_layer above 0."

// results are those of every job that finds subtypes.
var results = slices.Concat([]jobkind.Result{
	jobkind.Table(result.Subtypes, "Each patient's subtype", "In order of id. The figure is the patient scatter."),
	jobkind.Table(result.ClusterCounts, "The evidence for each number of subtypes", "From 2 upwards."),
	jobkind.Table(result.Partitions, "Each patient's subtype at every number considered", "The numbers are those of cluster-counts.").
		Needing("A job with clusters, and with resamples and features_per_layer at 0, looks at no other number."),
	jobkind.Table(result.Agreements, "Agreement with layers and clinical columns", "The columns are those in compare."),
	jobkind.Table(result.Markers, "Marker features", "Chosen by MCFS.").Needing(needsMarkers),
	jobkind.Table(result.CoreGenes, "The genes behind the markers", "Through feature_genes, where a layer has it.").Needing(needsMarkers),
	jobkind.Matrix(result.FeatureValues, "The markers' z-scores", "The rows are those of features.").
		ByLayer("Only this layer's markers.").Needing(needsMarkers),
	jobkind.Matrix(result.Consensus, "How often patients cluster together", "Over the resamples.").
		OpenedBy(openConsensus).Needing("A consensus needs resamples above 0."),
	input.PreparedResult,
	quality.AgreementResult,
	enrichment.Result,
	outcomes.Result,
}, groups.Results)

// Each method makes this in its own way.
var similarityResult = jobkind.Matrix(result.Similarity, "Patient similarity", "Fused over the layers. In a joint job it is 0 but for neighbours.").
	ByLayer("One layer's own affinities, in place of the fused ones.")

// A method is a way to relate patients across layers.
type method interface {
	needsFactors() bool
	// relate publishes the similarity, and chooses the count of subtypes. The factors are nil if the job needs none.
	relate(ctx context.Context, j *job, layers []input.Prepared, factors *joint.Factors) (similarity, error)
	// liveBytes is its peak, beside the layers and the factors.
	liveBytes(ctx context.Context, j *job) int
}

// A job is everything that HOPES, SNF and joint share, which is all but the method.
type job struct {
	*study.Study
	options *model.SubtypeOptions
	method  method
	cohort  input.Cohort

	maps      []*featureMap // for each layer; nil where its features are genes themselves
	libraries []*input.Library
	clinical  *input.Clinical
	describer *groups.Describer
	followUp  *outcomes.FollowUp // nil without survival

	evidence            joint.Evidence
	count, mostSurveyed int // of subtypes
}

func plan(ctx context.Context, s *study.Study, o *model.SubtypeOptions, m method) (none jobkind.Plan[result.SubtypeSummary], err error) {
	j := &job{Study: s, options: o, method: m}
	layers, err := input.OpenLayers(ctx, s, &o.Layered)
	if err != nil {
		return none, err
	}
	if j.cohort, err = input.JoinForFusion(s, layers, o.SampleMode); err != nil {
		return none, err
	}
	if j.cohort.Layers, err = input.OpenBatches(ctx, s, j.cohort.Layers, o.Tables()); err != nil {
		return none, err
	}
	if err := fitToCohort(o, len(j.cohort.Patients)); err != nil {
		return none, err
	}
	if err := j.planEnrichment(ctx); err != nil {
		return none, err
	}
	if err := j.planClinical(ctx); err != nil {
		return none, err
	}
	if err := j.planDescription(ctx); err != nil {
		return none, err
	}
	return jobkind.Plan[result.SubtypeSummary]{LiveBytes: j.liveBytes(ctx), Run: j.run}, nil
}

// fitToCohort fills in the default K, and refuses numbers that are too large for so many patients.
func fitToCohort(o *model.SubtypeOptions, patients int) error {
	o.Neighbors = cmp.Or(o.Neighbors, fusion.DefaultKernel(patients).Neighbors)
	switch {
	case o.Neighbors >= patients:
		return problem.Invalid("neighbors: %d is too many for %d patients. Use at most %d.", o.Neighbors, patients, patients-1)
	case o.Clusters > patients:
		return problem.Invalid("clusters: %d is more than the %d patients.", o.Clusters, patients)
	}
	return nil
}

func (j *job) planClinical(ctx context.Context) (err error) {
	if j.clinical, err = input.OpenClinical(ctx, j.Study, j.options.ClinicalOptions); err != nil {
		return err
	}
	if err := j.clinical.CheckMatches(j.cohort.Patients, j.cohort.Layers); err != nil {
		return err
	}
	if j.clinical.Survival == nil {
		return nil
	}
	if j.followUp, err = outcomes.Follow(j.Study, j.clinical, j.options.Seed, j.cohort.Patients, ""); err != nil {
		return err
	}
	return j.followUp.CheckReference(outcomes.Subtype, subtypeNames(j.mostSubtypes()))
}

func (j *job) run(ctx context.Context) (summary result.SubtypeSummary, err error) {
	layers, err := input.Prepare(j.Stage(ctx, "preparing", 0.15), j.Study, j.cohort.Layers)
	if err != nil {
		return summary, err
	}
	if err := j.compareLayers(ctx, layers); err != nil {
		return summary, err
	}
	factors, err := j.findFactors(ctx, layers)
	if err != nil {
		return summary, err
	}
	if j.evidence, err = j.testStructure(ctx, factors, layers); err != nil {
		return summary, err
	}
	alike, err := j.method.relate(ctx, j, layers, factors)
	if err != nil {
		return summary, err
	}
	found, err := j.cluster(ctx, alike)
	if err != nil {
		return summary, err
	}
	summary = found.summary(layers, j.evidence)
	study.Publish(j.Study, result.Subtypes, found.rows(j.cohort))
	study.Publish(j.Study, result.Agreements, found.agreement(j.cohort, j.describer.Compared()))
	if err := j.describeSubtypes(ctx, layers, found); err != nil {
		return summary, err
	}
	markers, err := j.findMarkers(j.Stage(ctx, "markers", 0.88), layers, found)
	if err != nil {
		return summary, err
	}
	if err := j.testCoreGenes(ctx, layers, markers); err != nil {
		return summary, err
	}
	if j.followUp == nil {
		return summary, nil
	}
	overall, err := j.testSurvival(j.Stage(ctx, "survival", 0.95), found, markers)
	summary.PValue, summary.Log10P, summary.PPermutation = overall.PValue, overall.Log10P, overall.PPermutation
	return summary, err
}

func kernelOf(o *model.SubtypeOptions) fusion.Kernel {
	return fusion.Kernel{Neighbors: o.Neighbors, Width: o.KernelWidth}
}

// numeric presents the layers to the algorithms.
func (j *job) numeric(prepared []input.Prepared) []fusion.Layer {
	layers := make([]fusion.Layer, len(prepared))
	for i, l := range prepared {
		layers[i] = fusion.Layer{Values: l.Values, Patients: j.cohort.Members[i], Standardize: j.options.Layers[i].Standardize}
	}
	return layers
}

func (j *job) compareLayers(ctx context.Context, layers []input.Prepared) error {
	if bare(j.options) {
		return nil
	}
	return quality.PublishAgreement(j.Stage(ctx, "agreement", 0.16), j.Study, j.cohort, layers, j.options.Layers, j.options.Seed)
}

// needsFactors is true but for the bare fusion, since the test of structure is made on them.
func (j *job) needsFactors() bool { return j.method.needsFactors() || !bare(j.options) }

func (j *job) findFactors(ctx context.Context, layers []input.Prepared) (*joint.Factors, error) {
	if !j.needsFactors() {
		return nil, nil
	}
	return joint.Find(j.Stage(ctx, "factors", 0.18), j.numeric(layers), len(j.cohort.Patients))
}
