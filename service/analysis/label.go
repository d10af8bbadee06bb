package analysis

import (
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"
)

// A GroupLabel is text, or a number such as a subtype's. Null or "" means none.
type GroupLabel string

// UnmarshalJSON implements [json.Unmarshaler].
func (l *GroupLabel) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, (*string)(l)) != nil {
		*l = GroupLabel(text)
	}
	return nil
}

// Schema implements [huma.SchemaProvider].
func (GroupLabel) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString, Nullable: true}, {Type: huma.TypeNumber}, {Type: huma.TypeBoolean}}}
}
