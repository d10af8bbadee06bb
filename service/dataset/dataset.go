// Package dataset holds the parsed content of the four kinds of dataset, and its stored form.
//
// Content is stored with encoding/gob, which matches fields by their Go names. Renaming a field
// therefore needs a migration. A matrix's values are stored apart, as blocks of rows.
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
	Features []string // may repeat
	Samples  []string // distinct
	Symbols  []string // of each feature, where a column gives them beside Ensembl or UniProt ids; else nil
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
	Type             InteractionType
	Names            []string
	Sources, Targets []int32 // indexes into Names, one of each for a pair
}

// GeneSets is a library of named sets.
type GeneSets struct {
	Genes []string
	Sets  []GeneSet
}

// A GeneSet is a pathway, a term, or a regulator's targets.
type GeneSet struct {
	Name, Description string
	Members           []int32 // distinct indexes into Genes
}

// Clinical has a row for each distinct id, which names a patient or a sample.
type Clinical struct {
	IDs      []string
	Columns  []Column // all but the id, the time and the event
	Patients []string // each row's patient, where a column says so; else nil

	// The rest is empty in a table without survival.
	Times                             []float64 // NaN where the row takes no part in survival
	Events                            []bool
	TimeColumn, EventColumn, TimeUnit string
	Tagged                            bool // their names do not suffice to find them, so the download tags them
}

// A Column is a clinical variable.
type Column struct {
	Name    string
	Values  []string // "" where missing
	Numeric bool     // every value is missing, or a finite number that strconv.ParseFloat reads
}

// A Summary shows how a file was read. Each kind fills its own fields.
type Summary struct {
	Features *int `json:"features,omitempty" doc:"Matrix: its rows." example:"12501"`
	Samples  *int `json:"samples,omitempty" doc:"Matrix: its columns." example:"18"`
	Missing  *int `json:"missing,omitempty" doc:"Matrix: cells without a value." example:"0"`

	Type  InteractionType `json:"type,omitempty" enum:"ppi,regulatory" doc:"Interactions."`
	Pairs *int            `json:"pairs,omitempty" doc:"Interactions: distinct pairs."`
	Sets  *int            `json:"sets,omitempty" doc:"Gene sets."`
	Genes *int            `json:"genes,omitempty" doc:"Interactions and gene sets: distinct genes."`

	Patients    *int     `json:"patients,omitempty" doc:"Clinical: distinct patients."`
	Events      *int     `json:"events,omitempty" doc:"Clinical: patients with an event."`
	TimeColumn  string   `json:"time_column,omitempty" doc:"Clinical."`
	EventColumn string   `json:"event_column,omitempty" doc:"Clinical."`
	TimeUnit    string   `json:"time_unit,omitempty" doc:"Clinical."`
	Columns     []string `json:"columns,omitempty" doc:"Clinical: the columns that can serve as covariates."`

	FirstFeatures []string `json:"first_features,omitempty" doc:"The first few features or genes, to show a misread at once." example:"A1BG,A1CF"`
	FirstSamples  []string `json:"first_samples,omitempty" doc:"The first few samples or patients." example:"TCGA-A6-3807"`
	FirstSets     []string `json:"first_sets,omitempty" doc:"The first few sets or regulators."`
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
