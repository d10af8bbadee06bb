package modules

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/noise"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preservation"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/input"
)

// Sizes in bytes, for the estimates. A row is a gene in one layer, and a link one of its neighbours.
const (
	linkBytes          = 16   // a neighbour and its similarity
	searchRowBytes     = 300  // a row's bounds and candidates during the search
	searchLinkBytes    = 28   // likewise for each neighbour sought
	graphGeneBytes     = 400  // a gene's density, role and best memberships
	graphLinkBytes     = 32   // an edge of the combined graph, and of the linear system
	solverGeneBytes    = 1536 // a gene's part of the block of centers that one worker solves
	testedRowBytes     = 24   // a row's density, p and q in the noise test, for each k
	backedGeneBytes    = 32   // a gene's list of the edges that one prior supports
	contrastBytes      = 16   // a patient's value in one contrast
	traitTestBytes     = 32   // the test of a module against a contrast, while it is corrected
	placedGeneBytes    = 240  // a gene's place and centrality in a finished clustering
	geneRowBytes       = 250  // a row's key, layers and survival test, while they are written
	scoreBytes         = 3 * input.Float64Bytes
	splitBytes         = 8   // a patient's group in one split
	comparisonBytes    = 900 // a survival test and its stream, without curves
	evaluatedGeneBytes = 700 // a gene of the universe, and its memberships
	cellBytes          = 24  // a gene, found module and known module that go together
	mostCells          = 1 << 24
)

// peak returns the bytes of finding modules at each of the ks, in so many runs at once, and of what then follows.
func (u setup) peak(ctx context.Context, ks []int, together, afterwards int) int {
	k := slices.Max(ks)
	held, preparing := input.LayerBytes(u.layers)
	rows := 0
	for _, l := range u.layers {
		rows += l.MostFeatures()
	}
	genes, largest := min(rows, u.genes), input.LargestLayer(u.layers)
	searching := largest/2 + rows*(searchRowBytes+searchLinkBytes*k) // with the layer as 16-bit panels
	if s := knn.Similarity(u.options.Similarity); s == knn.Spearman || s == knn.MutualInformation {
		searching += largest // its ranks, or its bins
	}
	if u.options.DropNoise {
		searching = max(searching, u.noiseBytes(k)+rows*len(ks)*testedRowBytes)
	}
	graph := genes*graphGeneBytes + rows*k*graphLinkBytes
	solving := together*graph + parallel.Workers(ctx)*genes*solverGeneBytes
	finishing := graph + afterwards + enrichment.Bytes(ctx, u.libraries)
	held += linkBytes*rows*k + input.LibraryBytes(u.priors) + input.LibraryBytes(u.libraries)
	return held + max(preparing, searching, solving, finishing)
}

// noiseBytes is for two 16-bit copies of a layer and of its shuffled genes. Mutual information holds
// their bins, and copies the rows that have gaps in full.
func (u setup) noiseBytes(k int) (bytes int) {
	for _, l := range u.layers {
		copies := l.ValueBytes() + noise.Shuffled*len(l.Samples)*input.Float64Bytes
		if knn.Similarity(u.options.Similarity) == knn.MutualInformation {
			copies *= 2
		} else {
			copies /= 2
		}
		if len(l.Samples) < noise.FewSamples { // the layer shuffled, and as much again
			copies += l.ValueBytes() + copies
		}
		bytes = max(bytes, copies+noise.Shuffled*k*linkBytes)
	}
	return bytes
}

// mostScored allows for every module being as small as it may be.
func (u setup) mostScored(l input.Layer) int {
	return l.MostFeatures() / max(u.options.MinModuleSize, clam.MinScoredGenes)
}

// scoringBytes is the scores of so many modules in a layer, and a copy of a large one's rows.
func scoringBytes(l input.Layer, modules int) int {
	return l.MostFeatures()*geneRowBytes + modules*len(l.Samples)*scoreBytes + l.ValueBytes()/4
}

// heldBytes is what planning the tests has read and made.
func (t *moduleTests) heldBytes() int {
	bytes := t.clinical.Bytes() + t.mutations.Bytes()
	for _, c := range slices.Concat(t.contrasts...) {
		bytes += contrastBytes * c.Patients()
	}
	return bytes
}

// testingBytes is for so many modules in the layer at that place.
func (t *moduleTests) testingBytes(place int, l input.Layer, modules int) (bytes int) {
	if t.followUps != nil {
		bytes += modules * len(splits) * (comparisonBytes + len(l.Samples)*splitBytes)
	}
	if t.contrasts != nil {
		bytes += modules * len(t.contrasts[place]) * traitTestBytes
	}
	return bytes
}

func (j *clamJob) liveBytes(ctx context.Context) int {
	afterwards, together, k := 0, 1, j.request.Neighbors
	for i, l := range j.layers {
		afterwards += scoringBytes(l, j.mostScored(l)) + j.tests.testingBytes(i, l, j.mostScored(l))
		afterwards += len(j.priors) * l.MostFeatures() * (backedGeneBytes + k)
	}
	if len(j.priors) > 0 {
		together = 2 // with the run that shows which genes they moved
	}
	return j.tests.heldBytes() + j.peak(ctx, []int{k}, together, afterwards)
}

func (j *sweepJob) liveBytes(ctx context.Context) int {
	together, scoring := min(len(j.ks), parallel.Workers(ctx)), 0
	for _, l := range j.layers {
		scoring += together * scoringBytes(l, j.mostScored(l))
	}
	return j.peak(ctx, j.ks, together, 0) + scoring + placedGeneBytes*len(j.ks)*j.genes
}

func (j *preservationJob) liveBytes(ctx context.Context) int {
	held, preparing := input.LayerBytes(j.layers)
	modules, largest := len(j.first.modules), 0
	for _, genes := range j.first.modules {
		largest = max(largest, len(genes))
	}
	testing := 2 * modules * preservation.Draws * input.Float64Bytes
	for i, l := range j.layers {
		testing += scoringBytes(l, modules) + j.tests.testingBytes(i, l, modules)
		testing += parallel.Workers(ctx) * min(l.ValueBytes(), largest*len(l.Samples)*input.Float64Bytes)
	}
	return held + evaluatedGeneBytes*j.first.genes.Size() + j.tests.heldBytes() + max(preparing, testing)
}

func (j *evaluationJob) liveBytes(ctx context.Context) int {
	memberships, entries := 0, 0
	for _, module := range j.found {
		memberships += len(module)
	}
	for _, l := range j.known {
		entries = max(entries, l.Entries())
	}
	cells := min(entries*(1+memberships/j.genes.Size()), mostCells)
	live := input.LibraryBytes(j.known) + evaluatedGeneBytes*j.genes.Size() + parallel.Workers(ctx)*cellBytes*cells
	if j.rerun != nil {
		live += j.rerun.peak(ctx, []int{j.parent.Request.Neighbors}, 1, 0)
	}
	return live
}
