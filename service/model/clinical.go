package model

// ClinicalOptions name a request's clinical tables, and say how survival is tested.
type ClinicalOptions struct {
	Clinical     []string `json:"clinical" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The ids of clinical tables: one with survival, and others that add columns."`
	Covariates   []string `json:"covariates" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The columns that Cox models adjust for."`
	Categorical  []string `json:"categorical" required:"false" default:"[]" doc:"Columns whose values are levels just as they are: numeric codes, or words that differ only in case."`
	Permutations int      `json:"permutations" required:"false" default:"100000" minimum:"0" maximum:"10000000" doc:"The most shuffles for one p_permutation. With 0, it and q_value are null."`
}
