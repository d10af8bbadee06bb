package model

// A Layer is a matrix, and how to prepare it. A kind of job embeds it in its own layer options.
type Layer struct {
	Dataset     string   `json:"dataset" doc:"The id of a matrix, or of mutations."`
	Name        string   `json:"name,omitempty" maxLength:"220" doc:"By default the dataset's, made unique." example:"mrna"`
	Transform   string   `json:"transform" required:"false" default:"auto" enum:"auto,none,log2,log_cpm" doc:"auto leaves a layer alone unless it is linear: its 99.9th percentile is over 100, and at most 5% of it is negative. It then takes log2 for intensities, and else log_cpm."`
	Zeros       string   `json:"zeros" required:"false" default:"auto" enum:"auto,missing,value" doc:"auto takes them as missing among intensities: a linear layer whose positive values have a 1st percentile of at least 50."`
	Normalize   string   `json:"normalize" required:"false" default:"auto" enum:"auto,median,none" doc:"median subtracts each sample's median offset from the features' means. auto does so for intensities, and wherever the offsets are large."`
	Duplicates  string   `json:"duplicates" required:"false" default:"mean" enum:"mean,max" doc:"How rows with the same id are merged."`
	MaxMissing  float64  `json:"max_missing" required:"false" default:"0.2" minimum:"0" maximum:"1" doc:"Features with a larger share of gaps are dropped."`
	TopFeatures int      `json:"top_features,omitempty" minimum:"2" maximum:"100000000" doc:"Keep only so many, by variance. By default, all."`
	Impute      string   `json:"impute" required:"false" default:"knn" enum:"knn,mean,min,zero" doc:"How gaps are filled."`
	Batch       string   `json:"batch,omitempty" doc:"A clinical column, whose effects are removed by ComBat."`
	Protect     []string `json:"protect,omitempty" uniqueItems:"true" maxItems:"20" doc:"With batch: clinical columns whose effects must stay."`
}

// Preparation returns the options that all kinds of job share.
func (l *Layer) Preparation() *Layer { return l }

// LayerOptions is a pointer to a [Layer], or to a type that embeds one.
type LayerOptions[L any] interface {
	*L
	Preparation() *Layer
}

// Layers returns a layer with the defaults for each of the datasets.
func Layers[L any, P LayerOptions[L]](datasets ...string) []L {
	layers := make([]L, len(datasets))
	for i, id := range datasets {
		layers[i] = Default[L]()
		P(&layers[i]).Preparation().Dataset = id
	}
	return layers
}

// Layered holds the fields of every job that takes layers. L is the kind's layer options.
type Layered[L any] struct {
	Layers         []L      `json:"layers" minItems:"1"`
	IncludeSamples []string `json:"include_samples,omitempty" minItems:"1" doc:"Use only these."`
	ExcludeSamples []string `json:"exclude_samples,omitempty" doc:"Leave these out."`
	Mapped
}
