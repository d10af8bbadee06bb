package dataset

import (
	"encoding/gob"
	"io"
)

// The names of a dataset's stored streams.
const (
	ContentStream = "content" // a gob of its Content
	ValuesStream  = "values"  // a matrix's rows
)

// Content is what one of the kinds of dataset holds.
type Content interface {
	Matrix | Interactions | GeneSets | Clinical
}

// Encoder returns a function that writes content in its stored form.
func Encoder[C Content](content *C) func(io.Writer) error {
	return func(w io.Writer) error { return gob.NewEncoder(w).Encode(content) }
}

// Decode reads stored content.
func Decode[C Content](r io.Reader) (*C, error) {
	content := new(C)
	return content, gob.NewDecoder(r).Decode(content)
}
