package dataset

// KindMutations is the kind of a table of somatic mutations.
const KindMutations Kind = "mutations"

// Mutations say which genes have a non-silent change in which samples.
//
// The first two fields are stored as a [Matrix]'s are, and beside them lie values of 0 and 1. So
// the dataset also reads as a matrix.
type Mutations struct {
	Genes   []string `json:"features"` // those mutated in some sample, sorted
	Samples []string `json:"samples"`  // all that have a row, if only a silent one, sorted
	Changes []Change `json:"changes"`  // by gene, then by sample
}

// A Change is one mutated gene of one sample, however many mutations it has there.
type Change struct {
	Gene   int32  `json:"gene"`   // an index into Genes
	Sample int32  `json:"sample"` // an index into Samples
	Effect Effect `json:"effect"` // the most severe
}

// An Effect is what a mutation does to the protein.
type Effect string

// The effects.
const (
	Truncating  Effect = "truncating"
	Splice      Effect = "splice"
	InFrame     Effect = "in_frame"
	Missense    Effect = "missense"
	OtherEffect Effect = "other" // or not stated
)

// Effects lists the effects, the most severe first.
var Effects = []Effect{Truncating, Splice, InFrame, Missense, OtherEffect}

// A MutationSummary shows how mutations were read.
type MutationSummary struct {
	Samples      int         `json:"samples" doc:"Those that have any row, if only a silent one." example:"193"`
	Genes        int         `json:"genes" doc:"Those with a non-silent change." example:"1241"`
	Mutations    int         `json:"mutations" doc:"The rows that count." example:"1732"`
	TopGenes     []GeneCount `json:"top_genes" doc:"The ten genes that are mutated in the most samples."`
	FirstSamples []string    `json:"first_samples" doc:"The first few samples, to show a misread at once." example:"TCGA-AB-2802"`
}

// A GeneCount is the number of samples in which a gene is mutated.
type GeneCount struct {
	Gene    string `json:"gene" example:"FLT3"`
	Samples int    `json:"samples" example:"52"`
}
