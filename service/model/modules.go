package model

// The kinds of job that are about gene modules.
const (
	CLAM         JobKind = "clam"
	Sweep        JobKind = "clam-sweep"
	Evaluation   JobKind = "evaluation"
	Preservation JobKind = "preservation"
)

// A ModuleLayer is a layer in which to find modules. It accepts the options of a [SubtypeLayer], so
// that one list of layers serves both analyses.
type ModuleLayer struct {
	Layer
	Standardize  bool   `json:"standardize" required:"false" default:"true" doc:"Only for subtypes: it has no part in CLAM."`
	FeatureGenes string `json:"feature_genes,omitempty" doc:"Likewise."`
}

// ModuleOptions are CLAM's settings, but for the number of neighbours.
type ModuleOptions struct {
	Named
	Layered[ModuleLayer]
	Seeded
	EnrichmentOptions
	Priors        []string `json:"priors" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The ids of interactions or gene sets that strengthen the links they support."`
	Similarity    string   `json:"similarity" required:"false" default:"pearson" enum:"pearson,abs_pearson,spearman,cosine,euclidean,mutual_information"`
	PriorStrength float64  `json:"prior_strength" required:"false" default:"1" minimum:"0" maximum:"100" doc:"1 is the paper's, and is gentle."`
	Assignment    string   `json:"assignment" required:"false" default:"balanced" enum:"balanced,max" doc:"max is the paper's rule, which tends to make one huge module."`
	MinModuleSize int      `json:"min_module_size" required:"false" default:"5" minimum:"1" maximum:"100000000" doc:"Smaller modules are dissolved."`
	DropNoise     bool     `json:"drop_noise" required:"false" default:"true" doc:"Dissolve each module in which no gene is denser than shuffled genes are. The paper keeps them."`
}

// ModuleTestOptions ask a job to test its modules against survival and other traits.
type ModuleTestOptions struct {
	ClinicalOptions
	RandomSets int      `json:"random_sets" required:"false" default:"200" minimum:"0" maximum:"100000" doc:"The random gene sets behind each p_random."`
	Traits     []string `json:"traits" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The clinical columns to correlate each module with."`
	Subtypes   string   `json:"subtypes,omitempty" doc:"The id of a subtype or classify job. Its subtypes become the trait subtype."`
	Mutations  string   `json:"mutations,omitempty" doc:"The id of a table of mutations. Its 50 most often mutated genes become traits."`
}

// A CLAMRequest asks for gene modules.
type CLAMRequest struct {
	ModuleOptions
	Neighbors int `json:"neighbors,omitempty" minimum:"1" maximum:"1000" doc:"How many each gene has in each layer. By default 10, or fewer if a layer is tiny."`
	ModuleTestOptions
}

// A PreservationRequest asks whether a job's modules hold in a new cohort.
type PreservationRequest struct {
	Named
	Job string `json:"job" doc:"The id of a CLAM job that has succeeded."`
	Layered[ModuleLayer]
	Seeded
	ModuleTestOptions
}

// A SweepRequest asks for gene modules at several numbers of neighbours.
type SweepRequest struct {
	ModuleOptions
	ClinicalTables       // for batches
	Neighbors      []int `json:"neighbors" required:"false" default:"[5,6,7,8,9,10,11,12,13,14,15]" minItems:"1" maxItems:"100" uniqueItems:"true" minimum:"1" maximum:"1000"`
}

// An EvaluationRequest asks how well some modules agree with known ones.
type EvaluationRequest struct {
	Named
	Job      string   `json:"job,omitempty" doc:"The id of a CLAM job that has succeeded. Give this or modules."`
	Modules  string   `json:"modules,omitempty" doc:"The id of a gene-sets dataset with any tool's modules. They may overlap."`
	Universe []string `json:"universe,omitempty" minItems:"1" doc:"With modules: all genes that were analysed. By default, those in the modules."`
	Known    []string `json:"known" minItems:"1" maxItems:"100" uniqueItems:"true" doc:"The ids of libraries. One that was a prior of the job is cross-validated."`
	Shuffles int      `json:"shuffles" required:"false" default:"500" minimum:"0" maximum:"100000" doc:"Permutations of the gene names, for the normalised scores."`
	Folds    int      `json:"folds" required:"false" default:"5" minimum:"2" maximum:"100"`
	Seeded
	Mapped
}
