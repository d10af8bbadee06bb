package result

// A Split is a way to divide patients into groups.
type Split string

// The splits.
const (
	SplitSubtypes   Split = "subtypes"
	SplitFeature    Split = "feature"
	SplitDispersion Split = "dispersion"
	SplitMean       Split = "mean"
	SplitGroups     Split = "groups" // the caller's own
)

// A SurvivalTest is a log-rank test between groups of patients.
type SurvivalTest struct {
	ID           string `json:"id" doc:"Its curves are at survival/{id}." example:"subtypes"`
	Split        Split  `json:"split" filter:"true" enum:"subtypes,feature,dispersion,mean,groups"`
	Module       Label  `json:"module" filter:"true"`
	Layer        Text   `json:"layer" filter:"true"`
	Feature      Text   `json:"feature" filter:"true"`
	Patients     int    `json:"patients" example:"60"`
	Events       int    `json:"events" example:"41"`
	ChiSquare    Number `json:"chi_square" example:"21.59"`
	DF           int    `json:"df" example:"2"`
	PValue       Number `json:"p_value" doc:"The χ² approximation, too small when groups are small or unequal." example:"0.00002"`
	Log10P       Number `json:"log10_p" example:"-4.69"`
	PPermutation Number `json:"p_permutation" doc:"From shuffling the group labels. Report this one." example:"0.00007"`
	QValue       Number `json:"q_value" doc:"Benjamini–Hochberg on p_permutation, within one layer and one kind of split." example:"0.00007"`
	PRandom      Number `json:"p_random" doc:"How often random gene sets of this size do as well. Only for modules with p_permutation < 0.05."`
	HazardRatio  Number `json:"hazard_ratio" doc:"Adjusted for covariates. For a module, per standard deviation of its score; for two groups, the second against the first."`
	Reason       Text   `json:"reason" doc:"Why the test or the Cox fit could not be made, or what the model had to leave out."`
	HazardLower  Number `json:"hazard_lower" doc:"The hazard ratio's 95% Wald limit."`
	HazardUpper  Number `json:"hazard_upper"`
	HazardP      Number `json:"hazard_p" doc:"Wald's test of the hazard ratio. The other p-values are the log-rank test's."`
	Model        Text   `json:"model" doc:"The terms of the Cox model, as R writes them." example:"subtype + age + strata(site)"`
}

// A Comparison is a survival test with its curves and models.
type Comparison struct {
	SurvivalTest
	TimeUnit    Text           `json:"time_unit" doc:"As the clinical table gave it." example:"days"`
	Groups      []Group        `json:"groups"`
	Pairwise    []PairwiseTest `json:"pairwise" doc:"Empty for fewer than three groups."`
	Cox         []CoxTerm      `json:"cox"`
	CoxPatients int            `json:"cox_patients" doc:"Those who have every covariate and stratum." example:"58"`

	CoxEvents         *int   `json:"cox_events" example:"40"`
	LikelihoodRatio   Number `json:"likelihood_ratio" doc:"The χ² of adding the grouping to a Cox model of the covariates and strata alone." example:"18.2"`
	LikelihoodRatioDF *int   `json:"likelihood_ratio_df" example:"2"`
	LikelihoodRatioP  Number `json:"likelihood_ratio_p" example:"0.00011"`
	Concordance       Number `json:"concordance" doc:"Harrell's C of the whole Cox model, within strata. 0.5 is chance." example:"0.68"`
	ProportionalP     Number `json:"proportional_hazards_p" doc:"The global test of cox.zph. If it is small, a hazard ratio changes over time." example:"0.47"`
	Endpoint          Text   `json:"endpoint" doc:"As requested. Null for the table's own." example:"PFI"`
}

// A Group is some patients and their Kaplan-Meier curve.
type Group struct {
	Name        string       `json:"name" doc:"A subtype's number, \"low\", \"high\", or the caller's label." example:"1"`
	Patients    int          `json:"patients" example:"20"`
	Events      int          `json:"events" example:"12"`
	Median      Number       `json:"median" doc:"Null if the curve stays above one half. Likewise its limits." example:"16"`
	MedianLower Number       `json:"median_lower" example:"11"`
	MedianUpper Number       `json:"median_upper"`
	Samples     []string     `json:"samples"`
	Curve       []CurvePoint `json:"curve" doc:"One point for each distinct time."`
}

// A CurvePoint is a Kaplan-Meier curve just after one time.
type CurvePoint struct {
	Time     Number `json:"time" example:"2"`
	AtRisk   int    `json:"at_risk" example:"19"`
	Events   int    `json:"events" example:"1"`
	Censored int    `json:"censored" example:"0"`
	Survival Number `json:"survival" example:"0.9"`
	Lower    Number `json:"lower" doc:"95% limit on the log scale, from Greenwood's variance. Null once survival is 0." example:"0.78"`
	Upper    Number `json:"upper" example:"1"`
}

// A PairwiseTest is the log-rank test between two groups.
type PairwiseTest struct {
	First        string `json:"first" example:"1"`
	Second       string `json:"second" example:"2"`
	ChiSquare    Number `json:"chi_square" example:"2.1"`
	PValue       Number `json:"p_value" example:"0.15"`
	Log10P       Number `json:"log10_p" example:"-0.82"`
	PPermutation Number `json:"p_permutation" example:"0.16"`
	QValue       Number `json:"q_value" doc:"Benjamini–Hochberg on p_permutation, over the pairs." example:"0.16"`
	Reason       Text   `json:"reason" doc:"Why the test could not be made."`
}

// A CoxTerm is one coefficient of a Cox regression.
type CoxTerm struct {
	Term        string `json:"term" doc:"The variable, followed by the level if it has one, as R names it." example:"sexmale"`
	Variable    string `json:"variable" filter:"true" example:"sex"`
	Type        string `json:"type" enum:"level,slope" doc:"A level is compared with the reference. A slope is per unit of the variable."`
	Level       Text   `json:"level" example:"male"`
	Reference   Text   `json:"reference" example:"female"`
	HazardRatio Number `json:"hazard_ratio" example:"0.73"`
	Lower       Number `json:"lower" doc:"95% Wald limit." example:"0.38"`
	Upper       Number `json:"upper" example:"1.38"`
	PValue      Number `json:"p_value" example:"0.33"`
	Log10P      Number `json:"log10_p" example:"-0.49"`

	Patients      *int   `json:"patients" doc:"Those in the model who have this level. For a slope, all." example:"31"`
	Events        *int   `json:"events" example:"19"`
	ProportionalP Number `json:"proportional_hazards_p" doc:"The test of cox.zph for this term's variable." example:"0.6"`
	Model         Text   `json:"model" doc:"All the model's terms, as R writes them." example:"subtype + sex"`
	Reason        Text   `json:"reason" doc:"Why this term has no hazard ratio."`
}

// CoxOf names the table of a comparison's Cox terms.
func CoxOf(id string) string { return string(ComparisonTable(id)) + CoxSuffix }

// CoxSuffix ends that name.
const CoxSuffix = "/cox"

// A GeneSurvival is the log-rank test of one gene's median split.
type GeneSurvival struct {
	Gene   string `json:"gene" filter:"true" example:"COL6A2"`
	Module int    `json:"module" filter:"true" example:"1"`
	Layer  string `json:"layer" filter:"true" example:"mrna"`
	PValue Number `json:"p_value" doc:"The χ² approximation." example:"0.03"`
	Log10P Number `json:"log10_p" example:"-1.52"`
	QValue Number `json:"q_value" doc:"Benjamini–Hochberg within the layer." example:"0.4"`
	Reason Text   `json:"reason" doc:"Why the test could not be made."`
}
