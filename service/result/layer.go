package result

// Prepared names the matrix of a layer as it was analysed.
const Prepared = "prepared"

// AmbiguousScale is the scale of a layer that may or may not hold logarithms.
const AmbiguousScale = "ambiguous"

// A LayerSummary describes a layer after preparation. It records each choice that was made, so that
// a later job can repeat it. The defaults are what happened in a job that did not record the choice.
type LayerSummary struct {
	Name          string   `json:"name" example:"mrna"`
	Scale         string   `json:"scale,omitempty" enum:"counts,intensities,fractions,calls,continuous,ambiguous" doc:"What its values were taken to be."`
	Transform     string   `json:"transform" enum:"none,log2,log_cpm" doc:"The one applied."`
	Zeros         string   `json:"zeros" required:"false" default:"value" enum:"missing,value"`
	Normalize     string   `json:"normalize" required:"false" default:"none" enum:"median,none"`
	Batch         string   `json:"batch,omitempty" doc:"The column whose effects were removed."`
	Protect       []string `json:"protect,omitempty" doc:"The columns whose effects were kept."`
	AbsentSamples []string `json:"absent_samples,omitempty" doc:"Those that have a column, but next to no values."`
	Description   string   `json:"description,omitempty" doc:"The choices, in words." example:"Values were taken to be fractions, and were not transformed."`
	Features      int      `json:"features" example:"12480"`
	Samples       int      `json:"samples" example:"150"`
}
