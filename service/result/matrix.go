package result

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"io"
	"math"
)

// A Matrix has a column for each sample, and a row for each feature or else each sample.
type Matrix struct {
	Samples  []string
	Features []string  // nil if the rows are the samples, and the matrix is symmetric
	Layers   []string  // of each feature
	Values   []float32 // row by row
}

// RowIDs names the rows.
func (m Matrix) RowIDs() []string {
	if m.Features != nil {
		return m.Features
	}
	return m.Samples
}

// Row returns the values of row i.
func (m Matrix) Row(i int) []float32 {
	return m.Values[i*len(m.Samples) : (i+1)*len(m.Samples)]
}

// storedRow leaves out what symmetry gives.
func (m Matrix) storedRow(i int) []float32 {
	if m.Features == nil {
		return m.Row(i)[:i+1]
	}
	return m.Row(i)
}

// Encode writes the stored form: the ids as a gob, then the rows as little-endian float32.
func (m Matrix) Encode(w io.Writer) error {
	ids := m
	ids.Values = nil
	if err := gob.NewEncoder(w).Encode(ids); err != nil {
		return err
	}
	encoded := make([]byte, 4*len(m.Samples))
	for i := range m.RowIDs() {
		row := m.storedRow(i)
		for j, v := range row {
			binary.LittleEndian.PutUint32(encoded[4*j:], math.Float32bits(v))
		}
		if _, err := w.Write(encoded[:4*len(row)]); err != nil {
			return err
		}
	}
	return nil
}

// DecodeMatrix reads what [Matrix.Encode] wrote.
func DecodeMatrix(r io.Reader) (m Matrix, err error) {
	in := bufio.NewReader(r) // gob reads no further than it must from a ByteReader
	if err := gob.NewDecoder(in).Decode(&m); err != nil {
		return m, err
	}
	n := len(m.Samples)
	m.Values = make([]float32, len(m.RowIDs())*n)
	encoded := make([]byte, 4*n)
	for i := range m.RowIDs() {
		row := m.storedRow(i)
		if _, err := io.ReadFull(in, encoded[:4*len(row)]); err != nil {
			return m, err
		}
		for j := range row {
			if row[j] = math.Float32frombits(binary.LittleEndian.Uint32(encoded[4*j:])); m.Features == nil {
				m.Values[j*n+i] = row[j]
			}
		}
	}
	return m, nil
}

// OfLayer returns the rows of one layer's features.
func (m Matrix) OfLayer(layer string) Matrix {
	part := Matrix{Samples: m.Samples, Features: []string{}}
	for i, feature := range m.Features {
		if m.Layers[i] == layer {
			part.Features, part.Layers, part.Values = append(part.Features, feature), append(part.Layers, layer), append(part.Values, m.Row(i)...)
		}
	}
	return part
}
