package result

// A Patient is one sample and its subtype.
type Patient struct {
	Sample        string         `json:"sample" filter:"true" example:"TCGA-A6-3807"`
	Subtype       int            `json:"subtype" filter:"true" doc:"Numbered from 1, largest first." example:"1"`
	Stability     Number         `json:"stability" doc:"Mean consensus with the rest of its subtype. Null without resamples, or if it is alone." example:"0.97"`
	Silhouette    Number         `json:"silhouette" example:"0.21"`
	PC1           Number         `json:"pc1" doc:"The first principal component of the fused similarity, or the first joint factor." example:"0.04"`
	PC2           Number         `json:"pc2" example:"-0.01"`
	PC3           Number         `json:"pc3" example:"0.02"`
	Layers        []string       `json:"layers" doc:"The layers that measure it." example:"mrna,protein"`
	LayerClusters []LayerCluster `json:"layer_clusters" doc:"Its cluster in each of those layers alone. In TSV, layer:cluster."`
}

// A LayerCluster is a patient's cluster in one layer alone.
type LayerCluster struct {
	Layer   string `json:"layer" example:"mrna"`
	Cluster int    `json:"cluster" example:"2"`
}

// A ClusterCount is the evidence for one number of subtypes.
type ClusterCount struct {
	Clusters   int    `json:"clusters" filter:"true" example:"3"`
	Evidence   Number `json:"evidence" doc:"How far the relative eigengap exceeds that of Gaussian clouds. The automatic choice is the largest. Null where it was not tested." example:"0.3"`
	Eigengap   Number `json:"eigengap" doc:"c · (λ_c − λ_{c+1})." example:"0.8"`
	Silhouette Number `json:"silhouette" doc:"The mean, for one spectral clustering into this many." example:"0.2"`
	Chosen     bool   `json:"chosen"`
}

// A Partition is a patient's subtype at one number of subtypes.
type Partition struct {
	Clusters int    `json:"clusters" filter:"true" example:"3"`
	Sample   string `json:"sample" filter:"true" example:"TCGA-A6-3807"`
	Subtype  int    `json:"subtype" filter:"true" doc:"Numbered from 1, largest first." example:"1"`
}

// An Agreement compares a clustering with a single layer's, or with a clinical column.
type Agreement struct {
	Of        string      `json:"of" filter:"true" doc:"\"subtypes\", or the layer whose own clusters are compared." example:"subtypes"`
	With      string      `json:"with" filter:"true" doc:"A layer or a clinical column." example:"stage"`
	Source    string      `json:"source" filter:"true" enum:"layer,clinical"`
	Patients  int         `json:"patients" doc:"Those who have both labels." example:"150"`
	Test      string      `json:"test" enum:"chi_square,kruskal_wallis"`
	Statistic Number      `json:"statistic" example:"31.2"`
	DF        int         `json:"df" example:"6"`
	PValue    Number      `json:"p_value" doc:"For a layer it is descriptive only: that layer helped make the subtypes." example:"0.00002"`
	Log10P    Number      `json:"log10_p" example:"-4.7"`
	NMI       Number      `json:"nmi" doc:"Normalised mutual information." example:"0.4"`
	ARI       Number      `json:"ari" doc:"Adjusted Rand index." example:"0.35"`
	Accuracy  Number      `json:"accuracy" doc:"Under the best one-to-one matching of labels." example:"0.7"`
	Table     []TableCell `json:"table" doc:"The contingency table. In TSV, cluster:label:patients."`
	Reason    Text        `json:"reason" doc:"Why values are null."`
}

// A TableCell counts the patients in one cluster who have one label.
type TableCell struct {
	Cluster  int    `json:"cluster" example:"1"`
	Label    string `json:"label" example:"Stage II"`
	Patients int    `json:"patients" example:"17"`
}

// A Marker is a feature that carries the subtypes' structure.
type Marker struct {
	Layer        string   `json:"layer" filter:"true" example:"mrna"`
	Feature      string   `json:"feature" filter:"true" example:"ESR1"`
	Rank         int      `json:"rank" doc:"Within its layer, from 1." example:"1"`
	Score        Number   `json:"score" doc:"Its largest absolute lasso coefficient." example:"0.028"`
	SubtypeMeans []Number `json:"subtype_means" doc:"Its mean z-score in subtype 1, 2, …. Null where the layer has none of a subtype."`
	SourceIDs    []string `json:"source_ids" nullable:"true" doc:"The ids that were translated to the feature, or null." example:"ENSG00000091831"`
}

// A CoreGene is a gene that a marker is, or maps to.
type CoreGene struct {
	Gene    string `json:"gene" filter:"true" example:"PTEN"`
	Layer   string `json:"layer" filter:"true" example:"mirna"`
	Feature string `json:"feature" filter:"true" example:"hsa-mir-21"`
}

// A Prediction is the subtype of a new patient.
type Prediction struct {
	Sample     string   `json:"sample" filter:"true" example:"TCGA-A6-3807"`
	Subtype    int      `json:"subtype" filter:"true" example:"2"`
	Votes      []Number `json:"votes" doc:"The share of its neighbours' weight in subtype 1, 2, …."`
	Layers     []string `json:"layers" doc:"The layers that voted." example:"mrna,protein"`
	Confidence Number   `json:"confidence" doc:"The share of the votes that its subtype got." example:"0.9"`
	Typical    *bool    `json:"typical" filter:"true" doc:"False if, in some layer, it is unlike any of the job's patients."`
}

// SubtypeSizes count a cohort's patients.
type SubtypeSizes struct {
	Patients int   `json:"patients" example:"150"`
	Sizes    []int `json:"sizes" doc:"The patients in subtype 1, 2, …." example:"[70,50,30]"`
}

// Structure says whether a cohort has subtypes at all.
type Structure struct {
	StructureP Number `json:"structure_p" doc:"The p-value of there being any clusters. Above 0.05 the data show no distinct subtypes. Null if it was not tested." example:"0.025"`
}

// A SubtypeSummary holds the headline numbers of a job that finds subtypes.
type SubtypeSummary struct {
	SubtypeSizes
	Structure
	Subtypes     int            `json:"subtypes" example:"3"`
	PAC          Number         `json:"pac" doc:"The share of pairs with a consensus between 0.1 and 0.9. Null without resamples." example:"0.04"`
	Silhouette   Number         `json:"silhouette" doc:"The mean over patients." example:"0.2"`
	PValue       Number         `json:"p_value" doc:"Of the log-rank test between subtypes. Null without survival data."`
	Log10P       Number         `json:"log10_p"`
	PPermutation Number         `json:"p_permutation"`
	Layers       []LayerSummary `json:"layers" doc:"Each layer as it was analysed."`
}

// A ClassifySummary holds the headline numbers of a job that classifies new patients.
type ClassifySummary struct {
	SubtypeSizes
	Structure
	Layers []LayerSummary `json:"layers" doc:"Each layer as it was analysed."`
	Scales []LayerScale   `json:"scales,omitempty" doc:"How each layer was compared with the job's."`
}

// A LayerScale says how new patients were put beside a job's, in one layer.
type LayerScale struct {
	Layer    string `json:"layer" example:"mrna"`
	Scale    string `json:"scale" enum:"job,cohort" doc:"Whose means and deviations were used."`
	Features int    `json:"features" doc:"Those that both cohorts have." example:"416"`
	Distance Number `json:"distance" doc:"On that scale, the new patients' median distance to their nearest in the job, over that of the job's own." example:"0.95"`
}

// A Factor is what one joint factor means in one layer.
type Factor struct {
	Factor            int    `json:"factor" filter:"true" doc:"Numbered from 1, strongest first." example:"1"`
	Layer             string `json:"layer" filter:"true" example:"mrna"`
	Strength          Number `json:"strength" doc:"The mean square of its scores, which is near the number of layers that share it." example:"2.4"`
	VarianceExplained Number `json:"variance_explained" doc:"The share of this layer's clipped and weighted variance, from 0 to 1." example:"0.12"`
}

// A FactorLoading is one of the features that follow a factor most closely.
type FactorLoading struct {
	Factor    int      `json:"factor" filter:"true" example:"1"`
	Layer     string   `json:"layer" filter:"true" example:"mrna"`
	Feature   string   `json:"feature" filter:"true" example:"ESR1"`
	Rank      int      `json:"rank" doc:"Within its factor and layer, from 1." example:"1"`
	Loading   Number   `json:"loading" doc:"The correlation of the clipped feature with the factor's scores." example:"-0.87"`
	SourceIDs []string `json:"source_ids" nullable:"true" doc:"The ids that were translated to the feature, or null." example:"ENSG00000091831"`
}

// The results that judge the number of subtypes, and those of joint factors.
const (
	Partitions     Table[Partition]     = "partitions"
	Factors        Table[Factor]        = "factors"
	FactorLoadings Table[FactorLoading] = "factor-loadings"
	FactorScores                        = "factor-scores"
)
