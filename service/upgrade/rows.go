package upgrade

// The rows of version 1. Gob goes by the Go names, and the current form by the JSON names.
// Only those that are embedded are exported, as gob would skip them otherwise.

// A Module is a row of modules, and part of one of sweep-runs.
type Module struct {
	Module int      `json:"module"`
	Center string   `json:"center"`
	Size   int      `json:"size"`
	Genes  []string `json:"genes"`
}

type gene struct {
	Gene         string        `json:"gene"`
	Module       int           `json:"module"`
	Center       string        `json:"center"`
	Membership   float64       `json:"membership"`
	Role         string        `json:"role"`
	Layers       []string      `json:"layers"`
	Alternatives []alternative `json:"alternatives"`
}

type alternative struct {
	Module     int     `json:"module"`
	Membership float64 `json:"membership"`
}

type edge struct {
	Module     int     `json:"module"`
	Gene       string  `json:"gene"`
	Neighbor   string  `json:"neighbor"`
	Weight     float64 `json:"weight"`
	PriorScore float64 `json:"prior_score"`
}

type moduleScore struct {
	Module     int     `json:"module"`
	Layer      string  `json:"layer"`
	Sample     string  `json:"sample"`
	Eigengene  float64 `json:"eigengene"`
	Mean       float64 `json:"mean"`
	Dispersion float64 `json:"dispersion"`
}

type sweepRun struct {
	Neighbors int `json:"neighbors"`
	Module
}

type sweepGene struct {
	Neighbors  int     `json:"neighbors"`
	Gene       string  `json:"gene"`
	Module     int     `json:"module"`
	Center     string  `json:"center"`
	Membership float64 `json:"membership"`
}

type sweepTerm struct {
	Library     string  `json:"library"`
	LibraryID   string  `json:"library_id"`
	Term        string  `json:"term"`
	Description string  `json:"description"`
	Neighbors   []int   `json:"neighbors"`
	Stable      bool    `json:"stable"`
	QValue      float64 `json:"q_value"`
	UsedAsPrior bool    `json:"used_as_prior"`
}

type evaluation struct {
	Library             string  `json:"library"`
	LibraryID           string  `json:"library_id"`
	Fold                int     `json:"fold"`
	Recovery            float64 `json:"recovery"`
	Relevance           float64 `json:"relevance"`
	Recall              float64 `json:"recall"`
	Precision           float64 `json:"precision"`
	RecoveryNormalized  float64 `json:"recovery_normalized"`
	RelevanceNormalized float64 `json:"relevance_normalized"`
	RecallNormalized    float64 `json:"recall_normalized"`
	PrecisionNormalized float64 `json:"precision_normalized"`
	Overall             float64 `json:"overall"`
	Reason              string  `json:"reason"`
}

type patient struct {
	Sample        string         `json:"sample"`
	Subtype       int            `json:"subtype"`
	Stability     float64        `json:"stability"`
	Silhouette    float64        `json:"silhouette"`
	PC1           float64        `json:"pc1"`
	PC2           float64        `json:"pc2"`
	PC3           float64        `json:"pc3"`
	Layers        []string       `json:"layers"`
	LayerClusters []layerCluster `json:"layer_clusters"`
}

type layerCluster struct {
	Layer   string `json:"layer"`
	Cluster int    `json:"cluster"`
}

type clusterCount struct {
	Clusters   int     `json:"clusters"`
	Eigengap   float64 `json:"eigengap"`
	Silhouette float64 `json:"silhouette"`
	Chosen     bool    `json:"chosen"`
}

type agreement struct {
	Of        string      `json:"of"`
	With      string      `json:"with"`
	Source    string      `json:"source"`
	Patients  int         `json:"patients"`
	Test      string      `json:"test"`
	Statistic float64     `json:"statistic"`
	DF        int         `json:"df"`
	PValue    float64     `json:"p_value"`
	Log10P    float64     `json:"log10_p"`
	NMI       float64     `json:"nmi"`
	ARI       float64     `json:"ari"`
	Accuracy  float64     `json:"accuracy"`
	Table     []tableCell `json:"table"`
	Reason    string      `json:"reason"`
}

type tableCell struct {
	Cluster  int    `json:"cluster"`
	Label    string `json:"label"`
	Patients int    `json:"patients"`
}

type marker struct {
	Layer        string    `json:"layer"`
	Feature      string    `json:"feature"`
	Rank         int       `json:"rank"`
	Score        float64   `json:"score"`
	SubtypeMeans []float64 `json:"subtype_means"`
}

type coreGene struct {
	Gene    string `json:"gene"`
	Layer   string `json:"layer"`
	Feature string `json:"feature"`
}

type prediction struct {
	Sample  string    `json:"sample"`
	Subtype int       `json:"subtype"`
	Votes   []float64 `json:"votes"`
	Layers  []string  `json:"layers"`
}

type enrichment struct {
	Module         int      `json:"module"`
	Library        string   `json:"library"`
	LibraryID      string   `json:"library_id"`
	Term           string   `json:"term"`
	Description    string   `json:"description"`
	Overlap        int      `json:"overlap"`
	SetSize        int      `json:"set_size"`
	QuerySize      int      `json:"query_size"`
	UniverseSize   int      `json:"universe_size"`
	FoldEnrichment float64  `json:"fold_enrichment"`
	PValue         float64  `json:"p_value"`
	Log10P         float64  `json:"log10_p"`
	QValue         float64  `json:"q_value"`
	UsedAsPrior    bool     `json:"used_as_prior"`
	Genes          []string `json:"genes"`
}

// A SurvivalTest is a row of survival, and part of a comparison.
type SurvivalTest struct {
	ID           string  `json:"id"`
	Split        string  `json:"split"`
	Module       int     `json:"module"`
	Layer        string  `json:"layer"`
	Feature      string  `json:"feature"`
	Patients     int     `json:"patients"`
	Events       int     `json:"events"`
	ChiSquare    float64 `json:"chi_square"`
	DF           int     `json:"df"`
	PValue       float64 `json:"p_value"`
	Log10P       float64 `json:"log10_p"`
	PPermutation float64 `json:"p_permutation"`
	QValue       float64 `json:"q_value"`
	PRandom      float64 `json:"p_random"`
	HazardRatio  float64 `json:"hazard_ratio"`
	Reason       string  `json:"reason"`
}

type comparison struct {
	SurvivalTest
	TimeUnit    string         `json:"time_unit"`
	Groups      []group        `json:"groups"`
	Pairwise    []pairwiseTest `json:"pairwise"`
	Cox         []coxTerm      `json:"cox"`
	CoxPatients int            `json:"cox_patients"`
}

type group struct {
	Name        string       `json:"name"`
	Patients    int          `json:"patients"`
	Events      int          `json:"events"`
	Median      float64      `json:"median"`
	MedianLower float64      `json:"median_lower"`
	MedianUpper float64      `json:"median_upper"`
	Samples     []string     `json:"samples"`
	Curve       []curvePoint `json:"curve"`
}

type curvePoint struct {
	Time     float64 `json:"time"`
	AtRisk   int     `json:"at_risk"`
	Events   int     `json:"events"`
	Censored int     `json:"censored"`
	Survival float64 `json:"survival"`
	Lower    float64 `json:"lower"`
	Upper    float64 `json:"upper"`
}

type pairwiseTest struct {
	First        string  `json:"first"`
	Second       string  `json:"second"`
	ChiSquare    float64 `json:"chi_square"`
	PValue       float64 `json:"p_value"`
	Log10P       float64 `json:"log10_p"`
	PPermutation float64 `json:"p_permutation"`
	QValue       float64 `json:"q_value"`
	Reason       string  `json:"reason"`
}

type coxTerm struct {
	Term        string  `json:"term"`
	Variable    string  `json:"variable"`
	Type        string  `json:"type"`
	Level       string  `json:"level"`
	Reference   string  `json:"reference"`
	HazardRatio float64 `json:"hazard_ratio"`
	Lower       float64 `json:"lower"`
	Upper       float64 `json:"upper"`
	PValue      float64 `json:"p_value"`
	Log10P      float64 `json:"log10_p"`
}

type geneSurvival struct {
	Gene   string  `json:"gene"`
	Module int     `json:"module"`
	Layer  string  `json:"layer"`
	PValue float64 `json:"p_value"`
	Log10P float64 `json:"log10_p"`
	QValue float64 `json:"q_value"`
	Reason string  `json:"reason"`
}

type geneKey struct {
	Key string `json:"key"`
}
