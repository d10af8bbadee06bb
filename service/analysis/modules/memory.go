package modules

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/parallel"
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
	placedGeneBytes    = 200  // a gene's place in a finished clustering
	geneRowBytes       = 250  // a row's key, layers and survival test, while they are written
	scoreBytes         = 3 * input.Float64Bytes
	splitBytes         = 8   // a patient's group in one split
	comparisonBytes    = 900 // a survival test and its stream, without curves
	evaluatedGeneBytes = 700 // a gene of the universe, and its memberships
	cellBytes          = 24  // a gene, found module and known module that go together
	mostCells          = 1 << 24
)

// peak returns the bytes of finding modules with k neighbours, in so many runs at once, and of what then follows.
func (u setup) peak(ctx context.Context, k, together, afterwards int) int {
	held, preparing := input.LayerBytes(u.layers)
	rows := 0
	for _, l := range u.layers {
		rows += l.MostFeatures()
	}
	genes, largest := min(rows, u.genes), input.LargestLayer(u.layers)
	searching := largest/2 + rows*(searchRowBytes+searchLinkBytes*k) // with the layer as 16-bit panels
	if knn.Similarity(u.options.Similarity) == knn.Spearman {
		searching += largest // its ranks
	}
	graph := genes*graphGeneBytes + rows*k*graphLinkBytes
	solving := together*graph + parallel.Workers(ctx)*genes*solverGeneBytes
	finishing := graph + afterwards + enrichment.Bytes(ctx, u.libraries)
	held += linkBytes*rows*k + input.LibraryBytes(u.priors) + input.LibraryBytes(u.libraries)
	return held + max(preparing, searching, solving, finishing)
}

// liveBytes allows for every module being as small as it may be.
func (j *clamJob) liveBytes(ctx context.Context) int {
	afterwards := 0
	for _, l := range j.layers {
		scored := l.MostFeatures() / max(j.request.MinModuleSize, clam.MinScoredGenes)
		afterwards += l.MostFeatures()*geneRowBytes + scored*len(l.Samples)*scoreBytes + l.ValueBytes()/4 // a large module's rows
		if j.followUps != nil {
			afterwards += scored * len(splits) * (comparisonBytes + len(l.Samples)*splitBytes)
		}
	}
	return j.clinical.Bytes() + j.peak(ctx, j.request.Neighbors, 1, afterwards)
}

func (j *sweepJob) liveBytes(ctx context.Context) int {
	together := min(len(j.ks), parallel.Workers(ctx))
	return j.peak(ctx, slices.Max(j.ks), together, 0) + placedGeneBytes*len(j.ks)*j.genes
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
		live += j.rerun.peak(ctx, j.parent.Request.Neighbors, 1, 0)
	}
	return live
}
