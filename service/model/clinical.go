package model

// ClinicalOptions name a request's clinical tables, and say how survival is tested.
type ClinicalOptions struct {
	Clinical     []string `json:"clinical" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The ids of clinical tables: one with survival, and others that add columns."`
	Covariates   []string `json:"covariates" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The columns that Cox models adjust for."`
	Categorical  []string `json:"categorical" required:"false" default:"[]" doc:"Columns whose values are levels just as they are: numeric codes, or words that differ only in case."`
	Permutations int      `json:"permutations" required:"false" default:"100000" minimum:"0" maximum:"10000000" doc:"The most shuffles for one p_permutation. With 0, it and q_value are null."`

	Endpoint  string                           `json:"endpoint,omitempty" maxLength:"200" doc:"Another time and event of the clinical table, by the name that their columns share. PFI finds PFI.time and PFI." example:"PFI"`
	MaxTime   float64                          `json:"max_time,omitempty" exclusiveMinimum:"0" doc:"Follow-up is censored at this time, in the table's unit."`
	Strata    []string                         `json:"strata,omitempty" uniqueItems:"true" maxItems:"10" doc:"Columns whose levels each get a baseline hazard of their own in Cox models."`
	Reference map[string]GroupLabel            `json:"reference,omitempty" doc:"For a covariate or the grouping, the level that hazard ratios compare with. A job's subtypes are the column subtype."`
	Recode    map[string]map[string]GroupLabel `json:"recode,omitempty" doc:"For a column, the new value of each old one. Null makes a value missing."`
}
