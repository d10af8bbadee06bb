package result

// The tables that say more about modules.
const (
	ModuleTraits  Table[ModuleTrait]  = "module-traits"
	Preservations Table[Preservation] = "preservation"
)

// A ModuleTrait compares a module's eigengene with a number, or with one level of a trait against the rest.
type ModuleTrait struct {
	Module      int    `json:"module" filter:"true" example:"1"`
	Layer       string `json:"layer" filter:"true" example:"mrna"`
	Trait       string `json:"trait" filter:"true" doc:"A clinical column, subtype, or a mutated gene." example:"weight"`
	Level       Text   `json:"level" filter:"true" doc:"Null for a number."`
	Correlation Number `json:"correlation" doc:"Pearson's." example:"0.62"`
	Patients    int    `json:"patients" doc:"Those of the layer who have a value of the trait." example:"132"`
	PValue      Number `json:"p_value" doc:"Two-sided, by Student's t. Null where under three patients have the level, or lack it." example:"0.00002"`
	QValue      Number `json:"q_value" doc:"Benjamini–Hochberg over all modules and traits of the layer." example:"0.001"`
}

// Name is the trait, with its level if it has one.
func (t ModuleTrait) Name() string {
	if t.Level == "" {
		return t.Trait
	}
	return t.Trait + ": " + string(t.Level)
}

// A Preservation says how well a module holds together in one layer of a new cohort.
type Preservation struct {
	Module        int    `json:"module" filter:"true" example:"1"`
	Layer         string `json:"layer" filter:"true" example:"mrna"`
	Genes         int    `json:"genes" doc:"Those of the module that the layer has." example:"88"`
	Density       Number `json:"density" doc:"Their mean correlation, with each signed as in the first cohort." example:"0.41"`
	Connectivity  Number `json:"connectivity" doc:"The correlation of their kme between the cohorts." example:"0.8"`
	ZDensity      Number `json:"z_density" doc:"In standard deviations above random genes." example:"31"`
	ZConnectivity Number `json:"z_connectivity" example:"7.5"`
	ZSummary      Number `json:"z_summary" doc:"The mean of the two. Under 2 is no evidence, and over 10 is strong." example:"19.25"`
}

// The z_summary above which there is some evidence of preservation, and strong evidence.
const (
	WeakPreservation   = 2
	StrongPreservation = 10
)

// A PreservationSummary holds a preservation job's headline numbers.
type PreservationSummary struct {
	Modules   int            `json:"modules" doc:"Those of the first cohort." example:"49"`
	Tested    int            `json:"tested" doc:"Those with a z_summary in some layer." example:"49"`
	Preserved int            `json:"preserved" doc:"Those with a z_summary over 2 in some layer." example:"48"`
	Strong    int            `json:"strong" doc:"Those with one over 10." example:"42"`
	Layers    []LayerSummary `json:"layers" doc:"Each new layer as it was analysed."`
}
