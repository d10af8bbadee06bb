package upgrade

// The content of datasets in version 1.

type matrixContent struct {
	Features []string `json:"features"`
	Samples  []string `json:"samples"`
}

type interactions struct {
	Type    string   `json:"type"`
	Names   []string `json:"names"`
	Sources []int32  `json:"sources"`
	Targets []int32  `json:"targets"`
}

type geneSets struct {
	Genes []string  `json:"genes"`
	Sets  []geneSet `json:"sets"`
}

type geneSet struct {
	Name        string  `json:"name"`
	Description string  `json:"description"`
	Members     []int32 `json:"members"`
}

type clinical struct {
	IDs         []string  `json:"ids"`
	Columns     []column  `json:"columns"`
	Patients    []string  `json:"patients"`
	Times       []float64 `json:"times"`
	Events      []bool    `json:"events"`
	TimeColumn  string    `json:"time_column"`
	EventColumn string    `json:"event_column"`
	TimeUnit    string    `json:"time_unit"`
	Tagged      bool      `json:"tagged"`
}

type column struct {
	Name    string   `json:"name"`
	Values  []string `json:"values"`
	Numeric bool     `json:"numeric"`
}
