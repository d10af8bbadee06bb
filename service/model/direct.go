package model

import (
	"encoding/json"

	"github.com/nacre-omics/nacre/service/result"
)

// An EnrichmentRequest asks for the enrichment of one gene list, at once.
type EnrichmentRequest struct {
	Genes    []string `json:"genes" minItems:"1" doc:"The genes to test."`
	Universe []string `json:"universe" minItems:"1" doc:"All genes that could have been among them: those you measured, not the genome."`
	GeneSets []string `json:"gene_sets" minItems:"1" maxItems:"100" uniqueItems:"true" doc:"The ids of libraries. Each is corrected on its own."`
	SetSizes
	Mapped
}

// A SurvivalRequest asks for one comparison, at once.
type SurvivalRequest struct {
	ClinicalOptions
	GroupBy string                `json:"group_by,omitempty" doc:"The clinical column whose values are the groups. Give this or groups." example:"stage"`
	Groups  map[string]GroupLabel `json:"groups,omitempty" doc:"The group of each sample."`
	Seeded
}

// A GroupLabel is text, or a number such as a subtype's. Null or "" means none.
type GroupLabel string

// UnmarshalJSON implements [json.Unmarshaler].
func (l *GroupLabel) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, (*string)(l)) != nil {
		*l = GroupLabel(text)
	}
	return nil
}

// A DirectComparison is a comparison of the caller's own groups.
type DirectComparison struct {
	result.Comparison
	Notes result.Notes `json:"notes"`
}
