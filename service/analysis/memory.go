package analysis

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// The estimates here count the bytes that are live at a job's peak, from its shapes alone.
// bench/speed compares them with real peaks.

// withGarbage adds what the collector has yet to free, and what the process needs around any job.
func withGarbage(live int) int64 { return int64(live)*27/20 + 96<<20 }

func (l *layer) valueBytes() int { return 8 * l.mostFeatures() * len(l.samples) }

// layerBytes returns what prepared layers hold, and what preparing them takes on top of that.
func layerBytes(layers []*layer) (held, preparing int) {
	for _, l := range layers {
		held += l.valueBytes() + 150*len(l.rowOf)
		preparing += 100*len(l.rowOf) + 8*(len(l.rowOf)-l.features.size())*len(l.samples)
		switch {
		case *l.source.summary.Missing > 0 && l.Impute == preprocess.ImputeKNN:
			preparing += l.valueBytes() * 5 / 2
		case *l.source.summary.Missing > 0 || l.TopFeatures > 0:
			preparing += l.valueBytes()
		}
	}
	return held, preparing
}

func largestLayer(layers []*layer) int {
	return slices.MaxFunc(layers, func(a, b *layer) int { return a.valueBytes() - b.valueBytes() }).valueBytes()
}

func libraryBytes(libraries []*library) (bytes int) {
	for _, l := range libraries {
		if bytes += 100*(len(l.genes)+len(l.sets)) + 12*l.entries(); l.pairs == nil {
			bytes += 40 * l.entries()
		}
	}
	return bytes
}

// peak returns the bytes of finding modules with k neighbours, in so many runs at once, and of then holding the results.
func (f *moduleFinder) peak(ctx context.Context, k, together, results int) int {
	held, preparing := layerBytes(f.layers)
	rows, genes := 0, 0
	for _, l := range f.layers {
		rows += l.mostFeatures()
	}
	genes = min(rows, f.genes.size())
	searching := largestLayer(f.layers)/2 + rows*(300+28*k)
	if f.Similarity == knn.Spearman {
		searching += largestLayer(f.layers)
	}
	solving := together*(genes*400+rows*k*32) + parallel.Workers(ctx)*genes*1536
	return held + 16*rows*k + libraryBytes(f.priors) + libraryBytes(f.libraries) + max(preparing, searching, solving, results)
}

func (p *clamPipeline) memory(ctx context.Context) int64 {
	k, results := p.request.Neighbors, 0
	genesPerModule := max(2*k, clam.MinScoredGenes) // even copy-number data has none smaller, on average
	for _, l := range p.layers {
		scores := l.mostFeatures() / genesPerModule * len(l.samples)
		if results += l.mostFeatures()*(450+80*k) + 90*scores + l.valueBytes()/4; p.outcomes != nil {
			results += 150 * scores
		}
	}
	return withGarbage(p.peak(ctx, k, 1, results))
}

func (p *sweepPipeline) memory(ctx context.Context) int64 {
	ks := p.request.Neighbors
	return withGarbage(p.peak(ctx, slices.Max(ks), min(len(ks), parallel.Workers(ctx)), 0) + 200*len(ks)*p.genes.size())
}

func (p *evaluationPipeline) memory(ctx context.Context) int64 {
	memberships, entries := 0, 0
	for _, module := range p.found {
		memberships += len(module)
	}
	for _, l := range p.known {
		entries = max(entries, l.entries())
	}
	// A worker holds a record for each gene, found module and known module that go together.
	live := libraryBytes(p.known) + 700*p.genes.size() + parallel.Workers(ctx)*24*min(entries*(1+memberships/p.genes.size()), 1<<24)
	if p.finder != nil {
		live += p.finder.peak(ctx, p.clam.Neighbors, 1, 0)
	}
	return withGarbage(live)
}

func (p *subtypePipeline) memory(ctx context.Context) int64 {
	held, preparing := layerBytes(p.layers)
	n, layers := len(p.patients), len(p.layers)
	square := 4 * n * n // in float32
	views, measuring := layers*square, 2*square+largestLayer(p.layers)
	if slices.ContainsFunc(p.members, func(members []int) bool { return len(members) < n }) {
		views, measuring = 2*views, measuring+(2*layers+3)*square
	}
	fusing := (2*layers+2)*square + 512*n*parallel.Workers(ctx)
	clustering := 4*square + 12000*n
	return withGarbage(held + libraryBytes(p.libraries) + max(preparing, views+max(measuring, fusing, clustering)))
}

func (p *classifyPipeline) memory() int64 {
	trained := pick(p.trained.layers, p.layerOf)
	held, preparing := layerBytes(trained)
	n, newcomers, features := len(p.trained.patients), len(p.newcomers.patients), 0
	for _, l := range trained {
		features = max(features, l.mostFeatures())
	}
	return withGarbage(held + max(preparing, largestLayer(trained)+8*n*(n+newcomers)+16*features*newcomers))
}
