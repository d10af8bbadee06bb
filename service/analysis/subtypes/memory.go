package subtypes

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/input"
)

// Sizes in bytes for each patient, beside the patients × patients matrices that the estimates count.
const (
	diffusionBytes  = 512    // one worker's panel of rows
	clusteringBytes = 12_000 // Lanczos vectors, resampled labels, and result rows
)

func (j *job) liveBytes(ctx context.Context) int {
	held, preparing := input.LayerBytes(j.cohort.Layers)
	n, layers := len(j.cohort.Patients), len(j.cohort.Layers)
	square := input.Float32Bytes * n * n
	views := layers * square
	measuring := 2*square + input.LargestLayer(j.cohort.Layers) // one layer's distances in float64, and its packed values
	if !j.cohort.Complete() {
		views *= 2                           // each as it is, and filled
		measuring += (2*layers + 3) * square // all in float64 until they are filled
	}
	fusing := (2*layers+2)*square + diffusionBytes*n*parallel.Workers(ctx)          // an estimate and a dual for each, their sum, and a product
	clustering := 4*square + clusteringBytes*n + enrichment.Bytes(ctx, j.libraries) // the fused matrix, the consensus, and a graph of each
	held += input.LibraryBytes(j.libraries) + j.clinical.Bytes()
	for _, m := range j.maps {
		if m != nil {
			held += input.LibraryBytes([]*input.Library{m.Library})
		}
	}
	return held + max(preparing, views+max(measuring, fusing, clustering))
}

func (j *classifyJob) liveBytes() int {
	trained := order.Pick(j.trained.Layers, j.layerOf)
	held, preparing := input.LayerBytes(trained)
	n, newcomers, features := len(j.trained.Patients), len(j.newcomers.Patients), 0
	for _, l := range trained {
		features = max(features, l.MostFeatures())
	}
	distances := input.Float64Bytes * n * (n + newcomers)
	projected := 2 * input.Float64Bytes * features * newcomers // as rows, and packed
	return held + max(preparing, input.LargestLayer(trained)+distances+projected)
}
