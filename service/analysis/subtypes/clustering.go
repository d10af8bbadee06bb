package subtypes

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// A similarity says how alike the patients are. It is [fused] or a [network].
type similarity interface {
	// survey clusters once at each number up to most.
	survey(ctx context.Context, most int) (survey, error)
	// divide finds so many subtypes.
	divide(ctx context.Context, s survey, count int) (*clustering, error)
	// resample publishes the consensus, and returns it. It may change the labels.
	resample(ctx context.Context, c *clustering) (cluster.Consensus, cluster.Peers, error)
	silhouettes(ctx context.Context, labels []int) ([]float64, error)
}

// A survey compares numbers of subtypes.
type survey struct {
	spectrum   cluster.Spectrum // without the diagonal
	vectors    [][]float64      // that made the partitions, if they are not the spectrum's
	pieces     int              // the parts of the graph that nothing links
	partitions []partition      // by rising count
}

type partition struct {
	count       int
	labels      []int
	silhouettes []float64 // of all patients, or of a sample of them
}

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

func (j *job) cluster(ctx context.Context, alike similarity) (*clustering, error) {
	stage := j.Stage(ctx, "clustering", 0.65)
	surveyed, err := alike.survey(stage, j.mostSurveyed)
	if err != nil {
		return nil, err
	}
	found, err := alike.divide(stage, surveyed, j.count)
	if err != nil {
		return nil, err
	}
	found.pac, found.stability = math.NaN(), slices.Repeat([]float64{math.NaN()}, len(found.labels))
	if j.options.Resamples > 0 {
		if err := found.takeConsensus(j.Stage(ctx, "consensus", 0.85), alike); err != nil {
			return nil, err
		}
	}
	if found.silhouette, err = surveyed.silhouettesOf(ctx, found.labels, alike); err != nil {
		return nil, err
	}
	j.noteWeaknesses(surveyed, found)
	j.publishCounts(surveyed)
	return found, j.publishPartitions(surveyed, found)
}

// silhouettesOf gives every patient's, which the survey may have already.
func (s survey) silhouettesOf(ctx context.Context, labels []int, alike similarity) ([]float64, error) {
	for _, p := range s.partitions {
		if len(p.silhouettes) == len(labels) && slices.Equal(p.labels, labels) {
			return p.silhouettes, nil
		}
	}
	return alike.silhouettes(ctx, labels)
}

func invalidClusters(asked, distinct int) error {
	return problem.Invalid("clusters: %d is more than the %d distinct patients. The others have the same values as one of those.",
		asked, distinct)
}

// partitionEach clusters at each count from least to most, side by side.
func partitionEach(
	ctx context.Context, least, most int, at func(count int) (labels []int, silhouettes []float64, err error),
) ([]partition, error) {
	partitions := make([]partition, most-least+1)
	done := parallel.Steps(ctx, len(partitions))
	return partitions, parallel.For(ctx, len(partitions), func(_, task int) error {
		defer done()
		count := most - task // the slowest first
		labels, silhouettes, err := at(count)
		partitions[count-least] = partition{count, labels, silhouettes}
		return err
	})
}

func (c *clustering) takeConsensus(ctx context.Context, alike similarity) error {
	consensus, peers, err := alike.resample(ctx, c)
	if err != nil {
		return err
	}
	if c.stability, err = consensus.Stability(ctx, c.labels, peers); err != nil {
		return err
	}
	c.pac, err = consensus.PAC(ctx, peers.Sample)
	return err
}

func mean(values []float64) float64 { return kernel.Sum(values) / float64(len(values)) }

// names returns "1", "2", ….
func (c *clustering) names() []string { return subtypeNames(c.count) }

func (c *clustering) sizes() []int {
	sizes := make([]int, c.count)
	for _, label := range c.labels {
		sizes[label]++
	}
	return sizes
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

func (c *clustering) summary(layers []input.Prepared, evidence joint.Evidence) result.SubtypeSummary {
	return result.SubtypeSummary{
		SubtypeSizes: result.SubtypeSizes{Patients: len(c.labels), Sizes: c.sizes()},
		Structure:    result.Structure{StructureP: result.Number(evidence.P)},
		Subtypes:     c.count, PAC: result.Number(c.pac), Silhouette: result.Number(mean(c.silhouette)),
		PValue: result.Null(), Log10P: result.Null(), PPermutation: result.Null(),
		Layers: input.Summaries(layers),
	}
}
