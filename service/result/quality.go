package result

// The tables of quality control.
const (
	SampleQualities Table[SampleQuality]  = "sample-quality"
	LayerAgreements Table[LayerAgreement] = "layer-agreement"
	ComponentTraits Table[ComponentTrait] = "component-traits"
)

// The flags of a sample.
const (
	FlagOutlier   = "outlier"
	FlagDuplicate = "duplicate"
	FlagSparse    = "sparse"
)

// A SampleQuality describes one sample in one layer. The numbers are null if it lacks the layer.
type SampleQuality struct {
	Sample            string   `json:"sample" filter:"true" example:"TCGA-A6-3807"`
	Layer             string   `json:"layer" filter:"true" example:"mrna"`
	Missing           Number   `json:"missing" doc:"The share of the kept features that were imputed." example:"0.02"`
	Offset            Number   `json:"offset" doc:"Its median difference from the features' means, before any normalization." example:"-0.1"`
	MedianCorrelation Number   `json:"median_correlation" doc:"With the other samples." example:"0.93"`
	PC1               Number   `json:"pc1" doc:"The layer's first principal component." example:"12.5"`
	PC2               Number   `json:"pc2" example:"-3.1"`
	Nearest           Text     `json:"nearest" doc:"The sample most like it: for a duplicate, its twin." example:"TCGA-A6-3808"`
	Trait             Text     `json:"trait" doc:"The layer's batch column, or else the first column of labels in compare. It colours the figure." example:"batch"`
	Level             Text     `json:"level" doc:"The sample's value in that column." example:"3"`
	Flags             []string `json:"flags" enum:"outlier,duplicate,sparse"`
}

// A LayerAgreement says whether two layers describe the same patients.
type LayerAgreement struct {
	Layer    string `json:"layer" filter:"true" example:"mrna"`
	Other    string `json:"other" filter:"true" example:"protein"`
	Patients int    `json:"patients" doc:"Those who have both layers." example:"150"`
	Tested   int    `json:"tested" doc:"Those of them that were used: a seeded subset, in a large cohort." example:"150"`
	RV       Number `json:"rv" doc:"The RV coefficient, from 0 to 1. Null under 4 patients." example:"0.45"`
	PValue   Number `json:"p_value" doc:"Against shuffled patients. It cannot go below 0.001." example:"0.001"`
}

// A ComponentTrait says how much of a principal component a clinical column explains.
type ComponentTrait struct {
	Layer     string `json:"layer" filter:"true" example:"mrna"`
	Component int    `json:"component" filter:"true" doc:"From 1." example:"1"`
	Variance  Number `json:"variance" doc:"The component's share of the layer's." example:"0.3"`
	Trait     string `json:"trait" filter:"true" example:"batch"`
	Patients  int    `json:"patients" doc:"Those who have a value." example:"57"`
	RSquared  Number `json:"r_squared" doc:"Null if there is nothing to test, as with one level." example:"0.6"`
	PValue    Number `json:"p_value" doc:"Of the F test." example:"0.00001"`
	QValue    Number `json:"q_value" doc:"Benjamini–Hochberg, within the layer." example:"0.0001"`
}

// A QualitySummary holds a quality job's headline numbers. A sample counts once for each layer that flags it.
type QualitySummary struct {
	Patients   int            `json:"patients" doc:"Those in any layer." example:"150"`
	Outliers   int            `json:"outliers" example:"2"`
	Duplicates int            `json:"duplicates" example:"0"`
	Sparse     int            `json:"sparse" example:"0"`
	Layers     []LayerSummary `json:"layers" doc:"Each layer as it was analysed."`
}

// CountFlags adds the samples' flags to the counts.
func (s *QualitySummary) CountFlags(samples []SampleQuality) {
	counts := map[string]*int{FlagOutlier: &s.Outliers, FlagDuplicate: &s.Duplicates, FlagSparse: &s.Sparse}
	for _, sample := range samples {
		for _, flag := range sample.Flags {
			*counts[flag]++
		}
	}
}
