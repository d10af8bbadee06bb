package subtypes

import (
	"context"
	"math/bits"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/scratch"
)

func (j *job) liveBytes(ctx context.Context) int {
	held, preparing := input.LayerBytes(j.cohort.Layers)
	held += input.LibraryBytes(j.libraries) + j.clinical.Bytes()
	for _, m := range j.maps {
		if m != nil {
			held += input.LibraryBytes([]*input.Library{m.Library})
		}
	}
	factors, finding := 0, 0
	if j.needsFactors() {
		factors, finding = factorBytes(ctx, j.cohort, j.mayLackLayers())
	}
	mutations, describing := j.describer.Bytes(ctx, j.mostSubtypes())
	if !j.describes() {
		describing = 0
	}
	// The method's results are held to the end, and its peak stands in for them.
	relating := j.method.liveBytes(ctx, j) + max(describing, j.followUp.Bytes(j.mostSubtypes()))
	return held + mutations + max(preparing, factors+max(finding, relating))
}

// mayLackLayers allows for samples that turn out to have no values.
func (j *job) mayLackLayers() bool { return j.options.SampleMode == model.AllSamples }

// factorBytes returns what a cohort's factors hold, and what finding and testing them takes on top of that.
func factorBytes(ctx context.Context, cohort input.Cohort, partial bool) (held, finding int) {
	const (
		stretchBytes = 32 << 20 // a part of a layer, packed
		lanczosBytes = 2000     // for each row of a Gram matrix
		cloudBytes   = 6000     // for each patient of one worker's cloud
	)
	n := len(cohort.Patients)
	stack := input.Float64Bytes * joint.MostComponents * len(cohort.Layers) * n
	grams := 0
	for _, l := range cohort.Layers {
		short := min(l.MostFeatures(), len(l.Samples))
		grams += input.Float32Bytes*short*short + lanczosBytes*short + min(stretchBytes, l.ValueBytes())
		held += (input.Float64Bytes*joint.MostFactors + scalingBytes) * l.MostFeatures()
	}
	copies := 2 // of the stack: for the test, and centred
	if partial {
		copies = 6 // and those of the regression
	}
	clouds := cloudBytes * min(n, joint.MostTested) * parallel.Workers(ctx)
	return held + 2*stack + input.Float64Bytes*joint.MostFactors*n, max(grams, copies*stack+clouds)
}

const scalingBytes = 48 // how one feature is clipped and weighted

func (byFusion) liveBytes(ctx context.Context, j *job) int {
	const ( // for each patient
		stripBytes      = 256    // a worker has a strip for each layer, and one more
		clusteringBytes = 12_000 // Lanczos vectors, resampled labels, and result rows
	)
	n, layers, workers := len(j.cohort.Patients), len(j.cohort.Layers), parallel.Workers(ctx)
	square := input.Float32Bytes * n * n
	views := layers * square
	measuring := 2*square + input.LargestLayer(j.cohort.Layers) // one layer's distances in float64, and its packed values
	if j.mayLackLayers() {
		views *= 2                           // each as it is, and filled
		measuring += (2*layers + 3) * square // all in float64 until they are filled
	}
	graphs := min(layers, workers) * (square + clusteringBytes*n) // of the layers that are clustered side by side
	fusing := 2*layers*square + stripBytes*n*(layers+1)*workers   // an estimate and an anchor for each layer
	// The fused matrix, the consensus, and a graph of each.
	clustering := 4*square + clusteringBytes*n + enrichment.Bytes(ctx, j.libraries)
	unsaved := layers * min(square/2, scratch.MemoryBytes) // the layers' own affinities, while they wait for the database
	return unsaved + max(views+max(measuring, graphs), fusing, clustering)
}

// Sizes in bytes for each patient of a network.
const (
	pointBytes     = input.Float64Bytes * joint.MostFactors
	linkBytes      = 16   // for each neighbour: an entry of the graph, and its mirror image
	searchBytes    = 90   // for each neighbour: shortlists, and links as they are sorted
	vectorBytes    = 100  // for each eigenvector: two of a subspace, each in six states
	resampledBytes = 2000 // the subsets that advance together, or one worker's strip of their vectors
	markerBytes    = 100  // for each marker: its z-score, and a point of its survival curves
)

// linkingBytes is what it takes to link patients: their scores, their points, a packed copy, and the search.
func linkingBytes(patients, neighbors int) int {
	return patients * (3*pointBytes + searchBytes*neighbors)
}

func (byFactors) liveBytes(ctx context.Context, j *job) int {
	o, n, workers := j.options, len(j.cohort.Patients), parallel.Workers(ctx)
	most := max(o.Clusters, cluster.MostAutomatic(n))
	draws := input.Float64Bytes * (1 + bits.Len(uint(most))) * (o.Resamples/64 + 1)
	stored := input.Float32Bytes * (joint.MostFactors + joint.MostComponents*len(o.Layers))
	held := pointBytes + linkBytes*o.Neighbors + 2*input.Float64Bytes*most + draws + stored

	linking := linkingBytes(1, o.Neighbors)
	solving := vectorBytes * (most + 10)
	dividing := min(workers, most) * (2*pointBytes + 2*input.Float64Bytes*most)
	resampling := min(o.Resamples, 1) * resampledBytes * (1 + min(workers, 3))
	marking := markerBytes * o.FeaturesPerLayer * len(o.Layers)
	return n*(held+max(linking, solving, dividing, resampling, marking)) + enrichment.Bytes(ctx, j.libraries)
}

func (j *classifyJob) liveBytes(ctx context.Context) int {
	trained := input.Cohort{
		Layers: order.Pick(j.trained.Layers, j.layerOf), Members: order.Pick(j.trained.Members, j.layerOf), Patients: j.trained.Patients,
	}
	held, preparing := input.LayerBytes(trained.Layers)
	n, newcomers := len(trained.Patients), len(j.newcomers.Patients)
	aligned, aligning := 0, 0
	for _, l := range trained.Layers {
		projected := input.Float64Bytes * l.MostFeatures() * newcomers
		aligned += l.ValueBytes() + projected // each on the shared features
		aligning = max(aligning, projected+fusion.FitBytes(l.MostFeatures(), n, newcomers))
	}
	voting := input.LargestLayer(trained.Layers) + input.Float64Bytes*n*n
	if j.parent.Job.Kind == model.Joint {
		factors, finding := factorBytes(ctx, trained, !trained.Complete())
		voting = factors + max(finding, linkingBytes(n+newcomers, j.parent.Request.Neighbors))
	}
	return held + max(preparing, aligned+max(aligning, voting))
}
