package result

import (
	"cmp"
	"math"
)

// A Module is a group of co-expressed genes around a center.
type Module struct {
	Module            int      `json:"module" filter:"true" doc:"Numbered from 1, largest first." example:"1"`
	Center            string   `json:"center" doc:"The gene at the module's density peak." example:"COL6A1"`
	Size              int      `json:"size" example:"2"`
	Genes             []string `json:"genes" doc:"By falling membership." example:"COL6A1,COL6A2"`
	Hubs              []string `json:"hubs" nullable:"true" doc:"Its ten leading genes by kme." example:"COL6A2,COL6A1"`
	VarianceExplained Number   `json:"variance_explained" doc:"The share of its genes' variance that its eigengenes hold." example:"0.55"`
}

// A Role is the part that a gene plays in the modules.
type Role string

// The roles.
const (
	RoleCenter     Role = "center"
	RoleMember     Role = "member"
	RoleOutlier    Role = "outlier"
	RoleUnassigned Role = "unassigned"
)

// A Gene is one analysed gene and its module.
type Gene struct {
	Gene         string        `json:"gene" filter:"true" example:"COL6A2"`
	Module       Label         `json:"module" filter:"true" example:"1"`
	Center       Text          `json:"center" doc:"The center of its module." example:"COL6A1"`
	Membership   Number        `json:"membership" doc:"Of its module, before balancing. Null without a module." example:"0.82"`
	Role         Role          `json:"role" filter:"true" enum:"center,member,outlier,unassigned" doc:"An outlier resembles no module. An unassigned gene's module was too small, or noise."`
	Layers       []string      `json:"layers" doc:"The layers that measure it." example:"mrna,protein"`
	Alternatives []Alternative `json:"alternatives" doc:"The next two modules. In TSV, module:membership."`
	SourceIDs    []string      `json:"source_ids" nullable:"true" doc:"The ids that were translated to it, or null." example:"ENSG00000142173"`
	Centrality
}

// A Centrality says how central a gene is in its module.
type Centrality struct {
	KME          Number `json:"kme" doc:"Its correlation with the module's eigengene, averaged over the layers that score the module." example:"0.91"`
	Rank         Label  `json:"rank" doc:"Its place in the module by kme, or by its absolute value where opposite genes share a module." example:"1"`
	Connectivity Number `json:"connectivity" doc:"The sum of the weights of its edges in the network, both ways." example:"3.2"`
}

// HubsFirst orders a module's genes by rank. Those without one follow, by falling membership.
func HubsFirst(a, b Gene) int {
	last := Label(math.MaxInt)
	return cmp.Or(cmp.Compare(cmp.Or(a.Rank, last), cmp.Or(b.Rank, last)), cmp.Compare(b.Membership, a.Membership))
}

// A GeneKey is the form in which a gene's id matched those of other datasets.
type GeneKey struct {
	Key string `json:"key"`
}

// An Alternative is a module that a gene nearly joined.
type Alternative struct {
	Module     int    `json:"module" example:"4"`
	Membership Number `json:"membership" example:"0.11"`
}

// An Edge links a gene to one of its neighbours in the same module.
type Edge struct {
	Module     int      `json:"module" filter:"true" example:"1"`
	Gene       string   `json:"gene" filter:"true" example:"COL6A2"`
	Neighbor   string   `json:"neighbor" example:"COL6A1"`
	Weight     Number   `json:"weight" doc:"The trans-omics weight, after the prior." example:"0.12"`
	PriorScore Number   `json:"prior_score" doc:"Support from known interactions, from 0 to 1." example:"0.05"`
	Similarity Number   `json:"similarity" doc:"The highest among the layers in which it is a neighbour." example:"0.88"`
	Layers     []string `json:"layers" nullable:"true" doc:"Those layers." example:"mrna,protein"`
	Priors     []string `json:"priors" nullable:"true" doc:"The names of the priors that support it." example:"ppi"`
}

// A ModuleScore sums up a module's genes in one sample of one layer.
type ModuleScore struct {
	Module     int    `json:"module" filter:"true" example:"1"`
	Layer      string `json:"layer" filter:"true" example:"mrna"`
	Sample     string `json:"sample" filter:"true" example:"TCGA-A6-3807"`
	Eigengene  Number `json:"eigengene" doc:"The first principal component, with unit variance." example:"-0.4"`
	Mean       Number `json:"mean" doc:"The mean z-score, with opposed genes negated." example:"-0.3"`
	Dispersion Number `json:"dispersion" doc:"Their standard deviation. Low means tightly co-expressed." example:"0.6"`
}

// A SweepRun is one module found at one number of neighbours.
type SweepRun struct {
	Neighbors int `json:"neighbors" filter:"true" example:"10"`
	Module
}

// A SweepGene is a gene's module at one number of neighbours.
type SweepGene struct {
	Neighbors  int    `json:"neighbors" filter:"true" example:"10"`
	Gene       string `json:"gene" filter:"true" example:"COL6A2"`
	Module     Label  `json:"module" filter:"true" example:"1"`
	Center     Text   `json:"center" example:"COL6A1"`
	Membership Number `json:"membership" example:"0.82"`
	Centrality
}

// A SweepTerm is a term that some module is enriched for, at some number of neighbours.
type SweepTerm struct {
	Library        string `json:"library" filter:"true" example:"kegg"`
	LibraryID      string `json:"library_id" filter:"true" format:"uuid"`
	Term           string `json:"term" filter:"true" example:"Focal adhesion"`
	Description    string `json:"description"`
	Neighbors      []int  `json:"neighbors" doc:"Each k at which some module has q ≤ 0.05." example:"[5,6,7]"`
	Stable         bool   `json:"stable" filter:"true" doc:"Enriched at every k of the sweep."`
	QValue         Number `json:"q_value" doc:"The smallest over all modules and k." example:"0.0002"`
	UsedAsPrior    bool   `json:"used_as_prior" doc:"The library also shaped the modules, so this is partly circular."`
	Representative *bool  `json:"representative" filter:"true" doc:"It is representative in some module where it is enriched."`
}

// An Evaluation scores modules against one library of known modules.
type Evaluation struct {
	Library             string `json:"library" filter:"true" example:"kegg"`
	LibraryID           string `json:"library_id" filter:"true" format:"uuid"`
	Fold                Label  `json:"fold" doc:"The fold left out of the priors. Null for their mean, or a library scored whole."`
	Recovery            Number `json:"recovery" doc:"Mean over known modules of the best Jaccard index with a found one." example:"0.26"`
	Relevance           Number `json:"relevance" doc:"The same with the roles swapped." example:"0.32"`
	Recall              Number `json:"recall" doc:"How far genes that share a known module share a found one." example:"0.09"`
	Precision           Number `json:"precision" doc:"The same with the roles swapped." example:"0.13"`
	RecoveryNormalized  Number `json:"recovery_normalized" doc:"Divided by its mean over shuffles of the gene names." example:"2.4"`
	RelevanceNormalized Number `json:"relevance_normalized" example:"2.6"`
	RecallNormalized    Number `json:"recall_normalized" example:"5.1"`
	PrecisionNormalized Number `json:"precision_normalized" example:"5.5"`
	Overall             Number `json:"overall" doc:"The harmonic mean of the four ratios. Chance scores 1." example:"3.4"`
	Reason              Text   `json:"reason" doc:"Why scores are null."`
}

// A ModuleSummary holds a CLAM job's headline numbers.
type ModuleSummary struct {
	ModuleCounts
	NoiseModules  *int           `json:"noise_modules,omitempty" doc:"The modules dissolved as noise. Absent if that test was not made."`
	MovedByPriors *int           `json:"moved_by_priors,omitempty" doc:"The genes whose module would be another, or none, without the priors."`
	Strata        *int           `json:"enrichment_strata,omitempty" doc:"The groups of genes that the same layers measure, within which enrichment was tested."`
	PriorDigests  []string       `json:"prior_digests,omitempty" doc:"They identify the gene sets of each prior, in whatever file."`
	Layers        []LayerSummary `json:"layers" doc:"Each layer as it was analysed."`
}

// ModuleCounts sum up a set of modules.
type ModuleCounts struct {
	Genes      int `json:"genes" doc:"The genes analysed." example:"12546"`
	Modules    int `json:"modules" example:"84"`
	Unassigned int `json:"unassigned" doc:"Genes in no module, outliers included." example:"512"`
}

// A SweepSummary holds a sweep's headline numbers.
type SweepSummary struct {
	Genes       int            `json:"genes" doc:"The genes analysed." example:"12546"`
	StableTerms *int           `json:"stable_terms,omitempty" doc:"The terms enriched at every k. Only with gene_sets."`
	Layers      []LayerSummary `json:"layers" doc:"Each layer as it was analysed."`
}

// An EvaluationSummary holds an evaluation's headline numbers.
type EvaluationSummary struct {
	ModuleCounts
	Overall Number         `json:"overall" doc:"The overall score against the first library."`
	Layers  []LayerSummary `json:"layers,omitempty" doc:"Only if a library was cross-validated."`
}
