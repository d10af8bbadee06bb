package model

// Profile is the kind of job that says what sets any groups apart.
const Profile JobKind = "profile"

// GroupOptions say how groups of patients are described.
type GroupOptions struct {
	Compare   []string `json:"compare" required:"false" default:"[]" uniqueItems:"true" maxItems:"200" doc:"Clinical columns to compare the subtypes with."`
	AdjustFor []string `json:"adjust_for,omitempty" uniqueItems:"true" maxItems:"100" doc:"The clinical columns that differential adjusts for, such as a batch, or the patient in a paired study."`
	Mutations string   `json:"mutations,omitempty" doc:"The id of a mutations dataset, to test its genes."`
}

// A ProfileRequest asks what sets some groups apart.
type ProfileRequest struct {
	Named
	Job     string `json:"job,omitempty" doc:"The id of a subtype or classify job, whose subtypes are the groups. Give this or group_by."`
	GroupBy string `json:"group_by,omitempty" doc:"The clinical column whose values are the groups." example:"pam50"`
	Layered[Layer]
	// Layers hides the field of [Layered], which cannot be left out.
	Layers []Layer `json:"layers" required:"false" default:"[]" doc:"The patients are their samples that have a group. Without layers, all who have one."`
	Seeded
	EnrichmentOptions
	ClinicalOptions
	GroupOptions
}
