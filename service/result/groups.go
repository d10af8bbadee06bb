package result

// The tables that say what sets groups apart.
const (
	Differentials   Table[Differential]   = "differential"
	Pathways        Table[Pathway]        = "pathways"
	Mutations       Table[Mutation]       = "mutations"
	MutationCalls   Table[MutationCall]   = "mutation-calls"
	Characteristics Table[Characteristic] = "characteristics"
	Members         Table[Member]         = "groups"
)

// A Differential compares one feature in one subtype with the other subtypes.
type Differential struct {
	Subtype     string `json:"subtype" filter:"true" doc:"A subtype's number, or a group's name." example:"1"`
	Layer       string `json:"layer" filter:"true" example:"mrna"`
	Feature     string `json:"feature" filter:"true" example:"FOXC1"`
	Effect      Number `json:"effect" doc:"Its mean here, less the mean of the other subtypes' means. On logged data, the log fold change." example:"2.9"`
	T           Number `json:"t" doc:"limma's moderated t." example:"18.4"`
	PValue      Number `json:"p_value" example:"1e-55"`
	Log10P      Number `json:"log10_p" example:"-55"`
	QValue      Number `json:"q_value" doc:"Benjamini–Hochberg within the subtype and the layer." example:"4e-52"`
	AUC         Number `json:"auc" doc:"The chance that a patient of this subtype has a higher value than any other patient. It is not adjusted." example:"0.97"`
	Descriptive bool   `json:"descriptive" filter:"true" doc:"The layer made the groups, or holds calls. Its p-values then only rank."`

	SourceIDs []string `json:"source_ids" nullable:"true" doc:"The ids that were translated to it, or null." example:"ENSG00000054598"`
}

// A Pathway tests whether a gene set is higher or lower in one subtype than the layer's other features are.
type Pathway struct {
	Subtype     string    `json:"subtype" filter:"true" doc:"A subtype's number, or a group's name." example:"1"`
	Layer       string    `json:"layer" filter:"true" example:"mrna"`
	Library     string    `json:"library" filter:"true" doc:"The name of the gene-sets dataset." example:"hallmark"`
	LibraryID   string    `json:"library_id" filter:"true" format:"uuid"`
	Term        string    `json:"term" filter:"true" example:"HALLMARK_E2F_TARGETS"`
	Description string    `json:"description"`
	SetSize     int       `json:"set_size" doc:"Among the layer's features." example:"190"`
	Direction   Direction `json:"direction" filter:"true" enum:"up,down"`
	PValue      Number    `json:"p_value" doc:"Of limma's cameraPR, two-sided." example:"2e-12"`
	Log10P      Number    `json:"log10_p" example:"-11.7"`
	QValue      Number    `json:"q_value" doc:"The larger of rank_q and score_q, or 1 if the two tests disagree on the direction." example:"1e-10"`
	RankQ       Number    `json:"rank_q" doc:"Benjamini–Hochberg of p_value within the subtype, the layer and the library: limma's FDR. Alone, it finds sets even between random groups." example:"1e-10"`
	ScoreP      Number    `json:"score_p" doc:"The t-test of the set's summed genes, which holds however correlated they are. Given where rank_q ≤ 0.05." example:"3e-20"`
	ScoreQ      Number    `json:"score_q" doc:"Benjamini–Hochberg in the same family, with 1 for the sets that have no score_p." example:"1e-18"`
	Descriptive bool      `json:"descriptive" filter:"true" doc:"As in differential."`
	Genes       []string  `json:"genes" doc:"The leading ones: up to ten whose t lies furthest in that direction." example:"CDC20,MCM5"`
}

// A Direction says whether something is higher or lower in a subtype.
type Direction string

// The directions.
const (
	Up   Direction = "up"
	Down Direction = "down"
)

// DirectionOf returns the direction of an effect.
func DirectionOf(effect float64) Direction {
	if effect < 0 {
		return Down
	}
	return Up
}

// A Mutation compares how often a gene is mutated in one subtype and in the rest.
type Mutation struct {
	Subtype       string `json:"subtype" filter:"true" doc:"A subtype's number, or a group's name." example:"1"`
	Gene          string `json:"gene" filter:"true" example:"TP53"`
	Mutated       int    `json:"mutated" example:"55"`
	Patients      int    `json:"patients" doc:"Those of the subtype who were sequenced." example:"66"`
	OthersMutated int    `json:"others_mutated" example:"70"`
	Others        int    `json:"others" doc:"The sequenced patients of all other subtypes." example:"270"`
	OddsRatio     Number `json:"odds_ratio" doc:"The conditional maximum-likelihood estimate. Null where it is infinite or undefined." example:"14.1"`
	PValue        Number `json:"p_value" doc:"Of Fisher's exact test, two-sided." example:"1e-17"`
	Log10P        Number `json:"log10_p" example:"-17"`
	QValue        Number `json:"q_value" doc:"Benjamini–Hochberg within the subtype." example:"5e-15"`
	Descriptive   bool   `json:"descriptive" filter:"true" doc:"These mutations were also a layer that made the groups. The p-values then only rank."`
}

// Direction says whether the subtype has the mutation more or less often than the rest.
func (m Mutation) Direction() Direction {
	return DirectionOf(float64(m.Mutated*m.Others - m.OthersMutated*m.Patients))
}

// A MutationCall is a tested gene that is mutated in one patient.
type MutationCall struct {
	Sample  string `json:"sample" filter:"true" example:"TCGA-A1-A0SK"`
	Subtype string `json:"subtype" filter:"true" example:"1"`
	Gene    string `json:"gene" filter:"true" example:"TP53"`
	Effect  string `json:"effect" filter:"true" enum:"truncating,splice,in_frame,missense,other" doc:"The most severe."`
}

// A Characteristic is one cell of a paper's Table 1. All rows of a variable repeat its test.
type Characteristic struct {
	Variable string `json:"variable" filter:"true" doc:"A column in compare, or mutation_burden: a patient's number of mutated genes." example:"stage"`
	Level    Text   `json:"level" filter:"true" doc:"Null for a measurement." example:"II"`
	Subtype  string `json:"subtype" filter:"true" doc:"A subtype's number, or a group's name." example:"1"`
	Count    int    `json:"count" doc:"The patients who have this level, or for a measurement any value." example:"40"`
	Missing  int    `json:"missing" doc:"The subtype's patients who have no value." example:"2"`
	Share    Number `json:"share" doc:"Of the subtype's patients who have a value. Null for a measurement." example:"0.62"`
	Median   Number `json:"median" doc:"Null for a level. Likewise the quartiles."`
	Q1       Number `json:"q1"`
	Q3       Number `json:"q3"`
	Test     Text   `json:"test" doc:"fisher, fisher_simulated, chi_square or kruskal_wallis." example:"chi_square"`
	PValue   Number `json:"p_value" doc:"Of the whole variable, across all subtypes." example:"0.03"`
	Log10P   Number `json:"log10_p" example:"-1.52"`
	QValue   Number `json:"q_value" doc:"Benjamini–Hochberg over the variables." example:"0.09"`
	Reason   Text   `json:"reason" doc:"Why the test could not be made."`
}

// A Member is one sample of a profile, and its group.
type Member struct {
	Sample  string `json:"sample" filter:"true" example:"TCGA-A1-A0SK"`
	Subtype string `json:"subtype" filter:"true" example:"Basal"`
}

// A ProfileSummary holds the headline numbers of a profile.
type ProfileSummary struct {
	Patients     int            `json:"patients" example:"400"`
	Groups       []string       `json:"groups" example:"Basal,Her2,LumA"`
	Sizes        []int          `json:"sizes" doc:"The patients in each of the groups." example:"[70,50,280]"`
	Structure                   // that of the job whose subtypes these are
	PValue       Number         `json:"p_value" doc:"Of the log-rank test between the groups. Null without survival data."`
	Log10P       Number         `json:"log10_p"`
	PPermutation Number         `json:"p_permutation"`
	Layers       []LayerSummary `json:"layers" doc:"Each layer as it was analysed."`
}

// A Track is a clinical column beside a heatmap.
type Track struct {
	Name   string
	Levels []string  // nil for a measurement
	Values []float64 // for each sample: the measurement, or its place in Levels; NaN if it is missing
}
