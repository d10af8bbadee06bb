// Package dataset holds the parsed content of each kind of dataset, and its summary.
//
// Content is stored by its JSON names, so a field that is added to a released type must be able to
// be null, as in package result. A matrix's values are stored apart.
package dataset

// A Kind is what a dataset holds.
type Kind string

// The kinds, named as in the upload routes.
const (
	KindMatrix       Kind = "matrix"
	KindInteractions Kind = "interactions"
	KindGeneSets     Kind = "gene-sets"
	KindClinical     Kind = "clinical"
)

// A Matrix names the rows and columns of a matrix, in the file's order and spelling.
type Matrix struct {
	Features []string `json:"features"` // may repeat
	Samples  []string `json:"samples"`  // distinct
	// Symbols name each feature, where a column gives them beside Ensembl or UniProt ids.
	Symbols []string `json:"symbols" nullable:"true"`
}

// An InteractionType says whether pairs have a direction.
type InteractionType string

// The interaction types.
const (
	PPI        InteractionType = "ppi"        // undirected, without self-pairs
	Regulatory InteractionType = "regulatory" // from regulator to target
)

// Interactions are distinct pairs of names.
type Interactions struct {
	Type    InteractionType `json:"type"`
	Names   []string        `json:"names"`
	Sources []int32         `json:"sources"` // indexes into Names, one for each pair
	Targets []int32         `json:"targets"` // likewise
}

// GeneSets is a library of named sets.
type GeneSets struct {
	Genes []string  `json:"genes"`
	Sets  []GeneSet `json:"sets"`
}

// A GeneSet is a pathway, a term, or a regulator's targets.
type GeneSet struct {
	Name        string  `json:"name"`
	Description string  `json:"description"`
	Members     []int32 `json:"members"` // distinct indexes into Genes
}

// Clinical has a row for each distinct id, which names a patient or a sample.
type Clinical struct {
	IDs      []string `json:"ids"`
	Columns  []Column `json:"columns"`  // all but the id, the time and the event
	Patients []string `json:"patients"` // each row's patient, where a column says so; else nil

	// The rest is empty in a table without survival.
	Times       []float64 `json:"times"` // NaN where the row takes no part in survival
	Events      []bool    `json:"events"`
	TimeColumn  string    `json:"time_column"`
	EventColumn string    `json:"event_column"`
	TimeUnit    string    `json:"time_unit"`
	Tagged      bool      `json:"tagged"` // their names do not suffice to find them, so the download tags them
}

// A Column is a clinical variable.
type Column struct {
	Name    string   `json:"name"`
	Values  []string `json:"values"`  // "" where missing
	Numeric bool     `json:"numeric"` // every value is missing, or a finite number that strconv.ParseFloat reads
}

// A MatrixSummary shows how a matrix was read.
type MatrixSummary struct {
	Features      int      `json:"features" doc:"Its rows." example:"12501"`
	Samples       int      `json:"samples" doc:"Its columns." example:"18"`
	Missing       int      `json:"missing" doc:"Cells without a value." example:"0"`
	FirstFeatures []string `json:"first_features" doc:"The first few features, to show a misread at once." example:"A1BG,A1CF"`
	FirstSamples  []string `json:"first_samples" doc:"The first few samples." example:"TCGA-A6-3807"`
}

// An InteractionSummary shows how interactions were read.
type InteractionSummary struct {
	Type          InteractionType `json:"type" enum:"ppi,regulatory"`
	Pairs         int             `json:"pairs" doc:"Distinct pairs."`
	Genes         int             `json:"genes" doc:"Distinct names."`
	FirstFeatures []string        `json:"first_features" doc:"The first few genes or targets, to show a misread at once." example:"A1BG,A1CF"`
	FirstSets     []string        `json:"first_sets,omitempty" doc:"The first few regulators."`
}

// A GeneSetSummary shows how gene sets were read.
type GeneSetSummary struct {
	Sets          int      `json:"sets"`
	Genes         int      `json:"genes" doc:"Distinct genes."`
	FirstFeatures []string `json:"first_features" doc:"The first few genes, to show a misread at once." example:"A1BG,A1CF"`
	FirstSets     []string `json:"first_sets" doc:"The first few sets."`
}

// A ClinicalSummary shows how a clinical table was read.
type ClinicalSummary struct {
	Patients     int      `json:"patients" doc:"Distinct patients."`
	Events       *int     `json:"events,omitempty" doc:"Patients with an event. Absent, like the next three, from a table of labels."`
	TimeColumn   string   `json:"time_column,omitempty"`
	EventColumn  string   `json:"event_column,omitempty"`
	TimeUnit     string   `json:"time_unit,omitempty"`
	Columns      []string `json:"columns,omitempty" doc:"The columns that can serve as covariates."`
	FirstSamples []string `json:"first_samples" doc:"The first few ids, to show a misread at once." example:"TCGA-A6-3807"`
}
