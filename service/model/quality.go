package model

// Quality is the kind of job that checks samples, layers and batches.
const Quality JobKind = "quality"

// A QualityRequest asks for quality control. Its layers are those that a subtype job would take.
type QualityRequest struct {
	Named
	Layered[SubtypeLayer]
	Seeded
	ClinicalTables
	Compare []string `json:"compare" required:"false" default:"[]" uniqueItems:"true" maxItems:"200" doc:"Clinical columns to look for in the principal components. By default, the first 40 that vary and are not ids."`
}
