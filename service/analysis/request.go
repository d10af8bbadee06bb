package analysis

import (
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// A Layer is a matrix, and how to prepare it.
type Layer struct {
	Dataset      string                `json:"dataset" doc:"The id of a matrix."`
	Name         string                `json:"name,omitempty" maxLength:"220" doc:"By default the dataset's, made unique." example:"mrna"`
	Transform    preprocess.Transform  `json:"transform" required:"false" default:"auto" enum:"auto,none,log2,log_cpm" doc:"auto leaves a layer alone if it has a negative value or none above 1,000. Otherwise it takes log_cpm for whole numbers without gaps, and else log2."`
	Duplicates   preprocess.Merge      `json:"duplicates" required:"false" default:"mean" enum:"mean,max" doc:"How rows with the same id are merged."`
	MaxMissing   float64               `json:"max_missing" required:"false" default:"0.2" minimum:"0" maximum:"1" doc:"Features with a larger share of gaps are dropped."`
	TopFeatures  int                   `json:"top_features,omitempty" minimum:"2" maximum:"100000000" doc:"Keep only so many, by variance. By default, all."`
	Impute       preprocess.Imputation `json:"impute" required:"false" default:"knn" enum:"knn,mean,min,zero" doc:"How gaps are filled."`
	Standardize  bool                  `json:"standardize" required:"false" default:"true" doc:"HOPES and SNF: z-score each feature before measuring distances."`
	FeatureGenes string                `json:"feature_genes,omitempty" doc:"HOPES and SNF: the id of a regulatory or gene-sets dataset that maps features, such as miRNAs or CpG sites, to genes."`
}

// Common holds the fields of every job that takes layers.
type Common struct {
	Name           string   `json:"name" required:"false" maxLength:"200" doc:"Yours, to find it by. By default, the kind."`
	Layers         []Layer  `json:"layers" minItems:"1"`
	IncludeSamples []string `json:"include_samples,omitempty" minItems:"1" doc:"Use only these."`
	ExcludeSamples []string `json:"exclude_samples,omitempty" doc:"Leave these out."`
	Seed           uint64   `json:"seed" required:"false" default:"1" maximum:"9007199254740991" doc:"All randomness derives from it."`
	GeneSets       []string `json:"gene_sets" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The ids of libraries to test for enrichment: gene sets or regulatory tables."`
	SetSizes
}

// SetSizes bound the gene sets that are tested.
type SetSizes struct {
	MinSetSize int `json:"min_set_size" required:"false" default:"5" minimum:"1" maximum:"100000000" doc:"Counting only genes in the universe."`
	MaxSetSize int `json:"max_set_size" required:"false" default:"2000" minimum:"1" maximum:"100000000"`
}

// Outcomes holds the fields of a survival analysis.
type Outcomes struct {
	Clinical     []string `json:"clinical" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The ids of clinical tables: one with survival, and others that add columns."`
	Covariates   []string `json:"covariates" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The columns that Cox models adjust for."`
	Categorical  []string `json:"categorical" required:"false" default:"[]" doc:"Columns whose values are levels just as they are: numeric codes, or words that differ only in case."`
	Permutations int      `json:"permutations" required:"false" default:"100000" minimum:"0" maximum:"10000000" doc:"The most shuffles for one p_permutation. With 0, it and q_value are null."`
}
