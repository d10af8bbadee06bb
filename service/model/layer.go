package model

// A Layer is a matrix, and how to prepare it. A kind of job embeds it in its own layer options.
type Layer struct {
	Dataset     string  `json:"dataset" doc:"The id of a matrix."`
	Name        string  `json:"name,omitempty" maxLength:"220" doc:"By default the dataset's, made unique." example:"mrna"`
	Transform   string  `json:"transform" required:"false" default:"auto" enum:"auto,none,log2,log_cpm" doc:"auto leaves a layer alone if it has a negative value or none above 1,000. Otherwise it takes log_cpm for whole numbers without gaps, and else log2."`
	Duplicates  string  `json:"duplicates" required:"false" default:"mean" enum:"mean,max" doc:"How rows with the same id are merged."`
	MaxMissing  float64 `json:"max_missing" required:"false" default:"0.2" minimum:"0" maximum:"1" doc:"Features with a larger share of gaps are dropped."`
	TopFeatures int     `json:"top_features,omitempty" minimum:"2" maximum:"100000000" doc:"Keep only so many, by variance. By default, all."`
	Impute      string  `json:"impute" required:"false" default:"knn" enum:"knn,mean,min,zero" doc:"How gaps are filled."`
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
}
