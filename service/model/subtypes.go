package model

// The kinds of job that are about patient subtypes.
const (
	HOPES    JobKind = "hopes"
	SNF      JobKind = "snf"
	Joint    JobKind = "joint"
	Classify JobKind = "classify"
)

// A SubtypeLayer is a layer in which to find subtypes.
type SubtypeLayer struct {
	Layer
	Standardize  bool   `json:"standardize" required:"false" default:"true" doc:"Z-score each feature before measuring distances. A joint job clips and weights it instead."`
	FeatureGenes string `json:"feature_genes,omitempty" doc:"The id of a regulatory or gene-sets dataset that maps features, such as miRNAs or CpG sites, to genes."`
}

// A SampleMode says which patients take part in fusion.
type SampleMode string

// The sample modes.
const (
	SharedSamples SampleMode = "shared" // those in every layer
	AllSamples    SampleMode = "all"    // those in any
)

// SubtypeOptions are the fields that HOPES, SNF and joint share.
type SubtypeOptions struct {
	Named
	Layered[SubtypeLayer]
	Seeded
	EnrichmentOptions
	ClinicalOptions
	GroupOptions
	Neighbors        int        `json:"neighbors,omitempty" minimum:"2" maximum:"1000" doc:"K. By default 20, or a third of the patients if that is fewer."`
	KernelWidth      float64    `json:"kernel_width" required:"false" default:"0.5" minimum:"0.3" maximum:"100" doc:"μ. Below 0.3, one outlying patient would wreck the clusters."`
	SampleMode       SampleMode `json:"sample_mode" required:"false" default:"shared" enum:"shared,all" doc:"Use the patients who are in every layer, or all of them."`
	Clusters         int        `json:"clusters,omitempty" minimum:"2" maximum:"50" doc:"The number of subtypes. By default the largest evidence chooses it, from 2 to 10."`
	Resamples        int        `json:"resamples" required:"false" default:"100" minimum:"0" maximum:"10000" doc:"The 80% subsets behind the consensus. With 0, the patients are clustered once."`
	FeaturesPerLayer int        `json:"features_per_layer" required:"false" default:"15" minimum:"0" maximum:"500" doc:"Markers to find in each layer."`
}

// A HOPESRequest asks for subtypes, fused by HOPES.
type HOPESRequest struct {
	SubtypeOptions
	Alpha float64 `json:"alpha" required:"false" default:"0.5" minimum:"0" maximum:"100" doc:"The weight of first-order paths."`
	Beta  float64 `json:"beta" required:"false" default:"0.25" minimum:"0" maximum:"100" doc:"The weight of second-order paths."`
}

// An SNFRequest asks for subtypes, fused by SNF.
type SNFRequest struct {
	SubtypeOptions
	Iterations int `json:"iterations" required:"false" default:"20" minimum:"1" maximum:"1000"`
}

// A JointRequest asks for subtypes in the factors that the layers share.
type JointRequest struct{ SubtypeOptions }

// A ClassifyRequest asks for the subtypes of new patients.
type ClassifyRequest struct {
	Named
	Mapped
	Job    string     `json:"job" doc:"The id of a HOPES, SNF or joint job that has succeeded."`
	Layers []NewLayer `json:"layers" minItems:"1" doc:"Any of that job's layers."`
	Scale  Scale      `json:"scale" required:"false" default:"auto" enum:"auto,job,cohort" doc:"Whose means and deviations scale the new patients. auto keeps the job's, unless they lie too far off for that. It then takes the cohort's own, or refuses under 20 patients."`
}

// A Scale says whose means and deviations scale new patients.
type Scale string

// The scales.
const (
	AutoScale   Scale = "auto"
	JobScale    Scale = "job"
	CohortScale Scale = "cohort"
)

// A NewLayer holds new patients' values for one of a job's layers.
type NewLayer struct {
	Name    string `json:"name" doc:"The layer's name in the job." example:"mrna"`
	Dataset string `json:"dataset" doc:"The id of a matrix. It needs 20 of the job's features, or half of a smaller layer's."`
}
