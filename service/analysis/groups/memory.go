package groups

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/differential"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
)

// Sizes in bytes.
const (
	contrastBytes = 48  // a feature in one group: its effect, t, p, AUC, rank and q
	sortingBytes  = 64  // a feature in one worker's sort, or its variance
	rankerBytes   = 40  // a sample in one worker's scratch space
	setBytes      = 150 // a set's places in the lists of those tested and scored
	setTestBytes  = 64  // a set's rank and score in each group, and the t, p and q of both tests
	memberBytes   = 8   // a gene of a set that is scored
	geneTestBytes = 160 // a mutated gene's row in one group
	cellBytes     = 160 // a row of characteristics
	patientBytes  = 150 // a patient's value of one column, as text, as a level and as a rank
)

// Bytes returns what the describer holds from the start, and what describing so many groups takes on top of that.
// It leaves out the layers, the libraries and the clinical tables.
func (d *Describer) Bytes(ctx context.Context, groups int) (held, describing int) {
	patients, workers := len(d.Cohort.Patients), parallel.Workers(ctx)
	held = d.mutations.Bytes() + patientBytes*patients*len(d.adjusters)

	allFeatures, mostFeatures, pathways := 0, 0, 0
	for _, l := range d.Cohort.Layers {
		allFeatures, mostFeatures = allFeatures+l.MostFeatures(), max(mostFeatures, l.MostFeatures())
	}
	for _, l := range d.Libraries {
		own := (setBytes+setTestBytes*groups)*len(l.Sets) + memberBytes*l.Entries()
		pathways = max(pathways, own+differential.ScoringBytes(ctx, mostFeatures, patients))
	}
	design := input.Float64Bytes * patients * (d.adjustingTerms() + 1) // one as given, and an orthonormal one for each layer
	rankings := input.Float64Bytes*(groups+1)*allFeatures + design*len(d.Cohort.Layers)
	testing := design + (contrastBytes*groups+sortingBytes*workers)*mostFeatures + rankerBytes*patients*workers
	tabulating := patientBytes*patients + cellBytes*groups*mostLevels*(len(d.compared)+1)
	if d.mutations != nil {
		tabulating += (geneTestBytes + input.Float64Bytes*groups) * d.mutations.Genes.Size()
	}
	return held, rankings + max(testing, pathways, tabulating)
}
