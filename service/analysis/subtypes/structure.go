package subtypes

import (
	"context"
	"fmt"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/writeup"
)

// The notes that a report repeats among its findings.
const (
	noComponents      = "no_components"
	smallCohort       = "small_cohort"
	disconnectedGraph = "disconnected_graph"
	smallSubtypes     = "small_subtypes"
)

// bare reports whether a job asks for the fusion and one clustering, and for nothing that judges them.
func bare(o *model.SubtypeOptions) bool {
	return o.Clusters > 0 && o.Resamples == 0 && o.FeaturesPerLayer == 0
}

// testStructure asks whether there are subtypes at all, and how many. Outcomes take no part in it.
func (j *job) testStructure(ctx context.Context, factors *joint.Factors, layers []input.Prepared) (joint.Evidence, error) {
	if bare(j.options) {
		return joint.Evidence{P: float64(result.Null())}, nil
	}
	var unstructured []string
	for i, l := range layers {
		if factors.Layers[i].Unstructured {
			unstructured = append(unstructured, l.Name)
		}
	}
	j.Notes.Add("unstructured_layers",
		"The features of these layers are no more correlated than shuffled ones, so they are no evidence of subtypes.", unstructured)
	if patients := len(j.cohort.Patients); patients < joint.FewestToTell {
		message := fmt.Sprintf("%s are too few to judge whether there are subtypes: under %d, the test has little power.",
			prose.Count(patients, "patient"), joint.FewestToTell)
		j.Notes.AddCount(smallCohort, message, patients, nil)
	}
	return factors.Evidence(j.Stage(ctx, "structure", 0.2), j.options.Seed)
}

// chooseCount sets the number of subtypes, and the largest number to survey, given how many patients can be told apart.
func (j *job) chooseCount(distinct int) error {
	asked, automatic := j.options.Clusters, max(2, min(cluster.MostAutomatic(len(j.cohort.Patients)), distinct))
	if asked > distinct {
		return invalidClusters(asked, distinct)
	}
	j.count, j.mostSurveyed = asked, max(asked, automatic)
	if asked == 0 {
		j.count = 2 + floats.MaxIdx(j.evidence.For[2:automatic+1])
		message := fmt.Sprintf("The evidence among 2 to %d clusters is largest at %d. See cluster-counts.", automatic, j.count)
		j.Notes.AddCount("clusters_chosen", message, 1, nil)
	}
	return nil
}

func (j *job) publishCounts(s survey) {
	rows := make([]result.ClusterCount, len(s.partitions))
	for i, p := range s.partitions {
		rows[i] = result.ClusterCount{
			Clusters: p.count, Evidence: result.Null(), Eigengap: result.Number(s.spectrum.Eigengap(p.count)),
			Silhouette: result.Number(mean(p.silhouettes)), Chosen: p.count == j.count,
		}
		if p.count < len(j.evidence.For) {
			rows[i].Evidence = result.Number(j.evidence.For[p.count])
		}
	}
	study.Publish(j.Study, result.ClusterCounts, rows)
}

// publishPartitions gives the subtypes themselves at the chosen number, since a consensus may have changed them.
func (j *job) publishPartitions(s survey, found *clustering) error {
	if bare(j.options) {
		return nil
	}
	return study.PublishEach(j.Study, result.Partitions, func(add func(...result.Partition)) error {
		for _, p := range s.partitions {
			if p.count == found.count {
				p.labels = found.labels
			}
			for i, sample := range j.cohort.Patients {
				add(result.Partition{Clusters: p.count, Sample: sample, Subtype: p.labels[i] + 1})
			}
		}
		return nil
	})
}

// noteWeaknesses says where the subtypes are arbitrary, or too small to be any.
func (j *job) noteWeaknesses(s survey, found *clustering) {
	if s.pieces > found.count {
		message := fmt.Sprintf("The patients' graph falls apart into at least %d unlinked pieces, so it cannot say which of them "+
			"belong together in %d subtypes. Raise clusters or neighbors.", s.pieces, found.count)
		j.Notes.AddCount(disconnectedGraph, message, s.pieces, nil)
	}
	const fewest = 3
	var small, members []string
	sizes := found.sizes()
	for subtype, size := range sizes {
		if size < fewest {
			small = append(small, strconv.Itoa(subtype+1))
		}
	}
	for i, label := range found.labels {
		if sizes[label] < fewest {
			members = append(members, j.cohort.Patients[i])
		}
	}
	j.NoteSamples(smallSubtypes, fmt.Sprintf("There are under %d patients in %s %s: these are likelier outliers than a subtype.",
		fewest, prose.Plural(len(small), "subtype"), prose.Series(small)), members)
}

// Caution is what a reader of a job's subtypes must be told first. It is empty unless they failed the test of structure.
func Caution(job model.Job) string {
	summary, err := model.Decode[result.Structure](job.Summary)
	if err != nil || !(summary.StructureP > significance.Level) {
		return ""
	}
	return fmt.Sprintf("The data show no distinct subtypes (%s).", writeup.Equation("p", summary.StructureP))
}
