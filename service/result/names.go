package result

import "strconv"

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
const GeneKeys Table[GeneKey] = "genes/keys"

// The names of the matrices.
const (
	Similarity    = "similarity"
	Consensus     = "consensus"
	FeatureValues = "feature-values"
)

// OfLayer names the matrix that a result has for one of the job's layers, counted from 0.
func OfLayer(name string, layer int) string { return name + "/" + strconv.Itoa(layer) }

// ComparisonTable holds one row: the comparison with that id.
func ComparisonTable(id string) Table[Comparison] {
	return Table[Comparison](string(SurvivalTests) + "/" + id)
}
