package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/result"
)

// subtypes are a clustering of the patients, and what describes it.
type subtypes struct {
	count      int
	labels     []int
	spectrum   cluster.Spectrum // one vector more than count
	stability  []float64
	pac        float64
	silhouette []float64
	components [][]float64
	byLayer    [][]int // each layer's own labels, for its own patients
}

func (p *subtypePipeline) findSubtypes(ctx context.Context, fused kernel.Matrix[float32], views []fusion.View, distinct int) (*subtypes, error) {
	stage := p.Stage(ctx, "clustering", 0.65)
	graph, err := cluster.NewGraph(stage, fused, p.Seed)
	if err != nil {
		return nil, err
	}
	s := &subtypes{byLayer: make([][]int, len(views)), pac: math.NaN(), stability: slices.Repeat([]float64{math.NaN()}, len(p.patients))}
	if s.count, err = p.chooseCount(stage, graph, distinct); err != nil {
		return nil, err
	}
	steps := []func() error{
		func() (err error) {
			if s.spectrum, err = graph.Spectrum(stage, s.count+1, cluster.Fine, true); err == nil {
				s.labels, err = graph.Cluster(stage, s.spectrum, s.count)
			}
			return err
		},
		func() (err error) { s.components, err = graph.Components(stage, 3); return err },
	}
	for l, view := range views {
		steps = append(steps, func() (err error) {
			s.byLayer[l], err = cluster.Spectral(stage, view.Own, min(s.count, view.Own.Rows), p.Seed)
			return err
		})
	}
	if err := parallel.For(stage, len(steps), func(_, i int) error { return steps[i]() }); err != nil {
		return nil, err
	}
	if p.Resamples > 0 {
		if err := p.consensus(p.Stage(ctx, "consensus", 0.85), graph, s); err != nil {
			return nil, err
		}
	}
	s.silhouette, err = graph.Silhouettes(ctx, s.labels)
	return s, err
}

// chooseCount publishes the evidence for each number of subtypes. Outcomes take no part in it.
func (p *subtypePipeline) chooseCount(ctx context.Context, graph *cluster.Graph, distinct int) (int, error) {
	automatic := min(cluster.MostAutomatic(len(p.patients)), distinct)
	gaps, silhouettes, err := graph.Survey(ctx, max(automatic, p.Clusters))
	if err != nil {
		return 0, err
	}
	best := 2
	for c := 3; c <= automatic; c++ {
		if gaps[c] > gaps[best] {
			best = c
		}
	}
	chosen := cmp.Or(p.Clusters, best)
	if p.Clusters == 0 {
		p.Notes.AddCount("clusters_chosen", fmt.Sprintf("The largest eigengap among 2 to %d clusters is at %d. See cluster-counts.", automatic, best), 1, nil)
	}
	var rows []result.ClusterCount
	for c := 2; c < len(gaps); c++ {
		rows = append(rows, result.ClusterCount{Clusters: c, Eigengap: result.Number(gaps[c]), Silhouette: result.Number(silhouettes[c]), Chosen: c == chosen})
	}
	publish(p.Study, result.ClusterCounts, rows)
	return chosen, nil
}

// consensus replaces the labels by those of the consensus matrix.
func (p *subtypePipeline) consensus(ctx context.Context, graph *cluster.Graph, s *subtypes) error {
	consensus, err := graph.Consensus(ctx, s.spectrum, s.labels, s.count, p.Resamples)
	if err != nil {
		return err
	}
	if s.labels, err = cluster.Spectral(quiet(ctx), consensus, s.count, p.Seed); err != nil {
		return err
	}
	s.stability, s.pac = cluster.Stability(consensus, s.labels), cluster.PAC(consensus)
	p.publishMatrix(result.Consensus, result.Matrix{Samples: p.patients, Values: consensus.Data})
	return nil
}

func (p *subtypePipeline) publishSubtypes(s *subtypes) {
	rows, sizes, layersOf := make([]result.Patient, len(p.patients)), make([]int, s.count), p.layersOf()
	for i, sample := range p.patients {
		sizes[s.labels[i]]++
		rows[i] = result.Patient{
			Sample: sample, Subtype: s.labels[i] + 1, Stability: result.Number(s.stability[i]), Silhouette: result.Number(s.silhouette[i]),
			PC1: result.Number(s.components[0][i]), PC2: result.Number(s.components[1][i]), PC3: result.Number(s.components[2][i]), Layers: layersOf[i],
		}
	}
	for l, labels := range s.byLayer {
		for column, label := range labels {
			row := &rows[p.members[l][column]]
			row.LayerClusters = append(row.LayerClusters, result.LayerCluster{Layer: p.layers[l].Name, Cluster: label + 1})
		}
	}
	publish(p.Study, result.Subtypes, rows)
	p.Summary.Patients, p.Summary.Sizes = len(rows), sizes
	p.Summary.SubtypeSummary = &result.SubtypeSummary{
		Subtypes: s.count, PAC: result.Number(s.pac), Silhouette: result.Number(kernel.Sum(s.silhouette) / float64(len(rows))),
		PValue: result.Null(), Log10P: result.Null(), PPermutation: result.Null(),
	}
}
