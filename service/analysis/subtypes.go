package analysis

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/service/result"
)

// SubtypeOptions are the fields that HOPES and SNF share.
type SubtypeOptions struct {
	Common
	Outcomes
	Neighbors        int        `json:"neighbors,omitempty" minimum:"2" maximum:"1000" doc:"K. By default 20, or a third of the patients if that is fewer."`
	KernelWidth      float64    `json:"kernel_width" required:"false" default:"0.5" minimum:"0.3" maximum:"100" doc:"μ. Below 0.3, one outlying patient would wreck the clusters."`
	SampleMode       SampleMode `json:"sample_mode" required:"false" default:"shared" enum:"shared,all" doc:"Use the patients who are in every layer, or all of them."`
	Clusters         int        `json:"clusters,omitempty" minimum:"2" maximum:"50" doc:"The number of subtypes. By default the largest eigengap chooses it, from 2 to 10."`
	Resamples        int        `json:"resamples" required:"false" default:"100" minimum:"0" maximum:"10000" doc:"The 80% subsets behind the consensus. With 0, the fused matrix is clustered once."`
	FeaturesPerLayer int        `json:"features_per_layer" required:"false" default:"15" minimum:"0" maximum:"500" doc:"Markers to find in each layer."`
	Compare          []string   `json:"compare" required:"false" default:"[]" uniqueItems:"true" maxItems:"200" doc:"Clinical columns to compare the subtypes with."`
}

func (o *SubtypeOptions) kernel() fusion.Kernel {
	return fusion.Kernel{Neighbors: o.Neighbors, Width: o.KernelWidth}
}

// A subtypePipeline is everything that HOPES and SNF share, which is all but the method.
type subtypePipeline struct {
	*Study
	*SubtypeOptions
	cohort
	method    fusion.Method
	maps      []*featureMap // for each layer; nil where its features are genes themselves
	libraries []*library
	compared  []column
	clinical  *clinicalTables // nil without survival
	outcomes  *outcomes
}

func (o *SubtypeOptions) plan(ctx context.Context, s *Study, kind Kind, method fusion.Method) (Plan, error) {
	p := &subtypePipeline{Study: s, SubtypeOptions: o, method: method}
	layers, err := s.openLayers(ctx, &o.Common)
	if err != nil {
		return Plan{}, err
	}
	if p.cohort, err = s.joinForFusion(layers, o.SampleMode); err != nil {
		return Plan{}, err
	}
	n := len(p.patients)
	if o.Neighbors = cmp.Or(o.Neighbors, max(2, min(20, n/3))); o.Neighbors >= n {
		return Plan{}, invalid("neighbors: %d is too many for %d patients. Use at most %d.", o.Neighbors, n, n-1)
	}
	if o.Clusters > n {
		return Plan{}, invalid("clusters: %d is more than the %d patients.", o.Clusters, n)
	}
	if err := p.planEnrichment(ctx); err != nil {
		return Plan{}, err
	}
	if err := p.planClinical(ctx); err != nil {
		return Plan{}, err
	}
	o.Name = cmp.Or(o.Name, string(kind))
	return Plan{Name: o.Name, MemoryBytes: p.memory(ctx), Run: p.run}, nil
}

func (p *subtypePipeline) planClinical(ctx context.Context) error {
	tables, err := p.openClinical(ctx, p.Outcomes, p.Seed)
	if err != nil {
		return err
	}
	if err := tables.checkMatches(p.patients, p.layers); err != nil {
		return err
	}
	if p.compared, err = tables.columns("compare", p.Compare); err != nil {
		return err
	}
	for _, column := range p.compared {
		levels, _ := levelsOf(column.valuesFor(p.patients))
		if err := column.checkTyping("compare", levels); err != nil {
			return err
		}
	}
	if tables.survival == nil {
		return nil
	}
	p.clinical = tables
	p.outcomes, err = tables.outcomesOf(p.patients, "")
	return err
}

func (p *subtypePipeline) run(ctx context.Context) error {
	if err := p.prepare(p.Stage(ctx, "preparing", 0.15), p.layers); err != nil {
		return err
	}
	views, distinct, err := p.affinities(p.Stage(ctx, "affinity", 0.3))
	if err != nil {
		return err
	}
	fused, err := p.method.Fuse(p.Stage(ctx, "fusion", 0.55), views)
	if err != nil {
		return err
	}
	p.publishSimilarities(fused, views)
	subtypes, err := p.findSubtypes(ctx, fused, views, distinct)
	if err != nil {
		return err
	}
	p.publishSubtypes(subtypes)
	p.publishAgreement(subtypes)
	markers, err := p.findMarkers(p.Stage(ctx, "markers", 0.88), subtypes)
	if err != nil {
		return err
	}
	if len(p.libraries) > 0 {
		if err := p.enrichCoreGenes(p.Stage(ctx, "enrichment", 0.9), markers); err != nil {
			return err
		}
	}
	if p.outcomes != nil {
		return p.subtypeSurvival(p.Stage(ctx, "survival", 0.95), subtypes, markers)
	}
	return nil
}

// affinities also counts the patients that can be told apart.
func (p *subtypePipeline) affinities(ctx context.Context) (views []fusion.View, distinct int, err error) {
	layers := make([]fusion.Layer, len(p.layers))
	for l := range layers {
		layers[l] = p.fusionLayer(l)
	}
	if views, err = fusion.Views(ctx, layers, len(p.patients), p.kernel(), p.method); err != nil {
		return nil, 0, err
	}
	for l, view := range views {
		if view.Equidistant {
			p.Notes.AddCount("not_standardized", fmt.Sprintf("%s was not z-scored, as that would put all patients equally far apart. Principal components do that.", p.layers[l]), 1, nil)
		}
	}
	if distinct = fusion.DistinctPatients(views, layers, len(p.patients)); p.Clusters > distinct {
		return nil, 0, invalid("clusters: %d is more than the %d distinct patients. The others have the same values as one of those.", p.Clusters, distinct)
	}
	return views, distinct, nil
}

func (p *subtypePipeline) publishSimilarities(fused kernel.Matrix[float32], views []fusion.View) {
	p.publishMatrix(result.Similarity, result.Matrix{Samples: p.patients, Values: fused.Data})
	for l, view := range views {
		p.attachMatrix(result.LayerSimilarity(l), result.Matrix{Samples: pick(p.patients, p.members[l]), Values: view.Own.Data})
	}
}

func (p *subtypePipeline) subtypeSurvival(ctx context.Context, s *subtypes, markers []marker) error {
	g := grouping{variable: "subtype", of: pick(s.labels, p.outcomes.places)}
	for subtype := range s.count {
		g.names = append(g.names, strconv.Itoa(subtype+1))
	}
	overall, err := p.outcomes.compare(quiet(ctx), g, result.SurvivalTest{ID: string(result.SplitSubtypes), Split: result.SplitSubtypes})
	if err != nil {
		return err
	}
	p.Summary.PValue, p.Summary.Log10P, p.Summary.PPermutation = overall.PValue, overall.Log10P, overall.PPermutation
	byMarker, err := p.markerSurvival(ctx, markers)
	p.publishComparisons(append([]result.Comparison{overall}, byMarker...))
	return err
}
