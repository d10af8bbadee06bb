// Package result holds the row types of every result. A type's fields give its JSON, its TSV
// columns and its OpenAPI schema; a field tagged `filter` is also a query parameter.
//
// Rows are stored by their JSON names, and a column that a stored table lacks is null. So a field
// that is added to a released type must be able to be null: a [Number], a [Label], a [Text], a
// pointer, or a list tagged `nullable:"true"`.
package result

import (
	"encoding/json"
	"math"
	"strconv"
)

const null = "null"

// A Number is null when it is NaN or infinite.
type Number float64

// Null returns the null Number.
func Null() Number { return Number(math.NaN()) }

// Numbers converts values.
func Numbers(values []float64) []Number {
	converted := make([]Number, len(values))
	for i, v := range values {
		converted[i] = Number(v)
	}
	return converted
}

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

// A Text is null when it is empty.
type Text string

// MarshalJSON implements [json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte(null), nil
	}
	return json.Marshal(string(t))
}
