package result

import (
	"encoding/gob"
	"io"
	"slices"
	"strconv"
)

// A Table is the name of a result, tied to its row type.
type Table[Row any] string

// The tables.
const (
	Modules       Table[Module]       = "modules"
	Genes         Table[Gene]         = "genes"
	Network       Table[Edge]         = "network"
	ModuleScores  Table[ModuleScore]  = "module-scores"
	GeneSurvivals Table[GeneSurvival] = "gene-survival"
	Subtypes      Table[Patient]      = "subtypes"
	ClusterCounts Table[ClusterCount] = "cluster-counts"
	Agreements    Table[Agreement]    = "agreement"
	Markers       Table[Marker]       = "features"
	CoreGenes     Table[CoreGene]     = "core-genes"
	Enrichments   Table[Enrichment]   = "enrichment"
	SurvivalTests Table[SurvivalTest] = "survival"
	SweepRuns     Table[SweepRun]     = "sweep-runs"
	SweepGenes    Table[SweepGene]    = "sweep-genes"
	SweepTerms    Table[SweepTerm]    = "sweep-terms"
	Evaluations   Table[Evaluation]   = "evaluation"
	Predictions   Table[Prediction]   = "predictions"
)

// GeneKeys holds the key under which each row of [Genes] was matched, for the jobs that build on it.
const GeneKeys Table[string] = "genes/keys"

// The names of the matrices.
const (
	Similarity    = "similarity"
	Consensus     = "consensus"
	FeatureValues = "feature-values"
)

// LayerSimilarity names the affinities of a job's layer, counted from 0.
func LayerSimilarity(layer int) string { return Similarity + "/" + strconv.Itoa(layer) }

// ComparisonTable holds one row: the comparison with that id.
func ComparisonTable(id string) Table[Comparison] {
	return Table[Comparison](string(SurvivalTests) + "/" + id)
}

// Encode writes the stored form: the number of rows, then the rows in batches.
func (Table[Row]) Encode(w io.Writer, rows []Row) error {
	encoder := gob.NewEncoder(w)
	err := encoder.Encode(len(rows))
	for batch := range slices.Chunk(rows, 2048) {
		if err == nil {
			err = encoder.Encode(batch)
		}
	}
	return err
}

// Decode reads what [Table.Encode] wrote.
func (Table[Row]) Decode(r io.Reader) ([]Row, error) {
	decoder, count := gob.NewDecoder(r), 0
	err := decoder.Decode(&count)
	rows := make([]Row, 0, count)
	for err == nil && len(rows) < count {
		batch := rows[len(rows):] // has the room, so gob fills it in place
		err = decoder.Decode(&batch)
		rows = append(rows, batch...)
	}
	return rows, err
}

// A JobSummary holds a job's headline numbers. Each kind fills its own.
type JobSummary struct {
	Genes int `json:"genes,omitempty" doc:"The genes analysed." example:"12546"`
	*ModuleSummary
	Patients int   `json:"patients,omitempty" example:"150"`
	Sizes    []int `json:"sizes,omitempty" doc:"The patients in subtype 1, 2, …." example:"[70,50,30]"`
	*SubtypeSummary
	StableTerms *int           `json:"stable_terms,omitempty" doc:"Sweep: the terms enriched at every k."`
	Overall     *Number        `json:"overall,omitempty" doc:"Evaluation: the overall score against the first library."`
	Layers      []LayerSummary `json:"layers,omitempty" doc:"Each layer as it was analysed."`
}

// A ModuleSummary sums up a set of modules.
type ModuleSummary struct {
	Modules    int `json:"modules" required:"false" example:"84"`
	Unassigned int `json:"unassigned" required:"false" doc:"Genes in no module, outliers included." example:"512"`
}

// A SubtypeSummary sums up a set of subtypes.
type SubtypeSummary struct {
	Subtypes     int    `json:"subtypes" required:"false" example:"3"`
	PAC          Number `json:"pac" required:"false" doc:"The share of pairs with a consensus between 0.1 and 0.9. Null without resamples." example:"0.04"`
	Silhouette   Number `json:"silhouette" required:"false" doc:"The mean over patients." example:"0.2"`
	PValue       Number `json:"p_value" required:"false" doc:"Of the log-rank test between subtypes. Null without survival data."`
	Log10P       Number `json:"log10_p" required:"false"`
	PPermutation Number `json:"p_permutation" required:"false"`
}

// A LayerSummary describes a layer after preparation.
type LayerSummary struct {
	Name      string `json:"name" example:"mrna"`
	Transform string `json:"transform" enum:"none,log2,log_cpm" doc:"The one applied."`
	Features  int    `json:"features" example:"12480"`
	Samples   int    `json:"samples" example:"150"`
}
