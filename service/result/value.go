// Package result holds the row types of every result. A type's fields give its JSON, its TSV
// columns and its OpenAPI schema; a field tagged `filter` is also a query parameter.
//
// Rows are stored with encoding/gob, which matches fields by their Go names. Renaming a field
// therefore needs a migration. Rows hold no pointers, since gob turns a pointer to zero into nil:
// [Number], [Label] and [Text] express null.
package result

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
)

const null = "null"

// A Number is null when it is NaN or infinite.
type Number float64

// Null returns the null Number.
func Null() Number { return Number(math.NaN()) }

// IsNull reports whether n has no finite value.
func (n Number) IsNull() bool { return math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) }

// MarshalJSON implements [json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) {
	if n.IsNull() {
		return []byte(null), nil
	}
	return AppendFloat(nil, float64(n), 64), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (n *Number) UnmarshalJSON(text []byte) error {
	*n = Null()
	return json.Unmarshal(text, (*float64)(n))
}

// Schema implements [huma.SchemaProvider].
func (Number) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeNumber, Nullable: true}
}

// AppendFloat appends the shortest text that reads back as the finite value v, of 32 or 64 bits.
func AppendFloat(text []byte, v float64, bits int) []byte {
	if size := math.Abs(v); size != 0 && (size < 1e-5 || size >= 1e21) {
		return strconv.AppendFloat(text, v, 'e', -1, bits)
	}
	return strconv.AppendFloat(text, v, 'f', -1, bits)
}

// A Label numbers a module, a subtype or a fold from 1. Zero is null.
type Label int

// MarshalJSON implements [json.Marshaler].
func (l Label) MarshalJSON() ([]byte, error) {
	if l == 0 {
		return []byte(null), nil
	}
	return strconv.AppendInt(nil, int64(l), 10), nil
}

// Schema implements [huma.SchemaProvider].
func (Label) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeInteger, Nullable: true}
}

// A Text is null when it is empty.
type Text string

// MarshalJSON implements [json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte(null), nil
	}
	return json.Marshal(string(t))
}

// Schema implements [huma.SchemaProvider].
func (Text) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Nullable: true}
}
