package subtypes

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A clustering is the patients' subtypes, and what describes them.
type clustering struct {
	count      int
	labels     []int
	spectrum   cluster.Spectrum // one vector more than count
	stability  []float64
	pac        float64
	silhouette []float64
	components [][]float64
	byLayer    [][]int // each layer's own labels, for its own patients
}

func (j *job) cluster(ctx context.Context, fused kernel.Matrix[float32], views []fusion.View, distinct int) (*clustering, error) {
	stage := j.Stage(ctx, "clustering", 0.65)
	graph, err := cluster.NewGraph(stage, fused, j.options.Seed)
	if err != nil {
		return nil, err
	}
	count, err := j.chooseCount(stage, graph, distinct)
	if err != nil {
		return nil, err
	}
	c, err := clusterOnce(stage, graph, views, count, j.options.Seed)
	if err != nil {
		return nil, err
	}
	if j.options.Resamples > 0 {
		if err := j.takeConsensus(j.Stage(ctx, "consensus", 0.85), graph, c); err != nil {
			return nil, err
		}
	}
	c.silhouette, err = graph.Silhouettes(ctx, c.labels)
	return c, err
}

// chooseCount publishes the evidence for each number of subtypes. Outcomes take no part in it.
func (j *job) chooseCount(ctx context.Context, graph *cluster.Graph, distinct int) (int, error) {
	automatic := min(cluster.MostAutomatic(len(j.cohort.Patients)), distinct)
	gaps, silhouettes, err := graph.Survey(ctx, max(automatic, j.options.Clusters))
	if err != nil {
		return 0, err
	}
	best := 2
	for c := 3; c <= automatic; c++ {
		if gaps[c] > gaps[best] {
			best = c
		}
	}
	chosen := cmp.Or(j.options.Clusters, best)
	if j.options.Clusters == 0 {
		message := fmt.Sprintf("The largest eigengap among 2 to %d clusters is at %d. See cluster-counts.", automatic, best)
		j.Notes.AddCount("clusters_chosen", message, 1, nil)
	}
	var rows []result.ClusterCount
	for c := 2; c < len(gaps); c++ {
		rows = append(rows, result.ClusterCount{
			Clusters: c, Eigengap: result.Number(gaps[c]), Silhouette: result.Number(silhouettes[c]), Chosen: c == chosen,
		})
	}
	study.Publish(j.Study, result.ClusterCounts, rows)
	return chosen, nil
}

// clusterOnce clusters the fused graph and each layer's own, side by side.
func clusterOnce(ctx context.Context, graph *cluster.Graph, views []fusion.View, count int, seed uint64) (*clustering, error) {
	c := &clustering{count: count, byLayer: make([][]int, len(views)), pac: math.NaN()}
	steps := []func() error{
		func() (err error) {
			if c.spectrum, err = graph.Spectrum(ctx, count+1, cluster.Fine, true); err != nil {
				return err
			}
			c.labels, err = graph.Cluster(ctx, c.spectrum, count)
			return err
		},
		func() (err error) {
			c.components, err = graph.Components(ctx, 3)
			return err
		},
	}
	for i, view := range views {
		steps = append(steps, func() (err error) {
			c.byLayer[i], err = cluster.Spectral(ctx, view.Own, min(count, view.Own.Rows), seed)
			return err
		})
	}
	err := parallel.For(ctx, len(steps), func(_, i int) error { return steps[i]() })
	c.stability = slices.Repeat([]float64{math.NaN()}, len(c.labels))
	return c, err
}

// takeConsensus replaces the labels by those of the consensus matrix.
func (j *job) takeConsensus(ctx context.Context, graph *cluster.Graph, c *clustering) error {
	consensus, err := graph.Consensus(ctx, c.spectrum, c.labels, c.count, j.options.Resamples)
	if err != nil {
		return err
	}
	if c.labels, err = cluster.Spectral(study.Quiet(ctx), consensus, c.count, j.options.Seed); err != nil {
		return err
	}
	c.stability, c.pac = cluster.Stability(consensus, c.labels), cluster.PAC(consensus)
	j.PublishMatrix(result.Consensus, symmetric(j.cohort.Patients, consensus))
	return nil
}

// names returns "1", "2", ….
func (c *clustering) names() []string {
	names := make([]string, c.count)
	for subtype := range names {
		names[subtype] = strconv.Itoa(subtype + 1)
	}
	return names
}

func (c *clustering) rows(cohort input.Cohort) []result.Patient {
	rows, layersOf := make([]result.Patient, len(cohort.Patients)), cohort.LayersOf()
	for i, sample := range cohort.Patients {
		rows[i] = result.Patient{
			Sample: sample, Subtype: c.labels[i] + 1, Stability: result.Number(c.stability[i]), Silhouette: result.Number(c.silhouette[i]),
			PC1: result.Number(c.components[0][i]), PC2: result.Number(c.components[1][i]), PC3: result.Number(c.components[2][i]),
			Layers: layersOf[i],
		}
	}
	for l, labels := range c.byLayer {
		for column, label := range labels {
			row := &rows[cohort.Members[l][column]]
			row.LayerClusters = append(row.LayerClusters, result.LayerCluster{Layer: cohort.Layers[l].Name, Cluster: label + 1})
		}
	}
	return rows
}

func (c *clustering) summary(layers []input.Prepared) result.SubtypeSummary {
	sizes := make([]int, c.count)
	for _, label := range c.labels {
		sizes[label]++
	}
	return result.SubtypeSummary{
		SubtypeSizes: result.SubtypeSizes{Patients: len(c.labels), Sizes: sizes},
		Subtypes:     c.count, PAC: result.Number(c.pac), Silhouette: result.Number(kernel.Sum(c.silhouette) / float64(len(c.labels))),
		PValue: result.Null(), Log10P: result.Null(), PPermutation: result.Null(),
		Layers: input.Summaries(layers),
	}
}
