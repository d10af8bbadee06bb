package result

// A Matrix has a column for each sample, and a row for each feature or else each sample. Its values
// are reached through Scan, so they may be in memory, in storage, or made on request.
type Matrix struct {
	Samples  []string
	Features []string // nil if the rows are the samples, and the matrix is symmetric
	Layers   []string // of each feature; may be nil
	Scan     RowScanner
}

// A RowScanner calls visit with each of the given rows, in that order. The values are lent for the call.
type RowScanner func(rows []int, visit func(row int, values []float32) error) error

// Dense scans values that are in memory, row by row.
func Dense(values []float32, columns int) RowScanner {
	return func(rows []int, visit func(int, []float32) error) error {
		for _, row := range rows {
			if err := visit(row, values[row*columns:(row+1)*columns]); err != nil {
				return err
			}
		}
		return nil
	}
}

// Symmetric reports whether the rows are the samples.
func (m Matrix) Symmetric() bool { return m.Features == nil }

// RowIDs names the rows.
func (m Matrix) RowIDs() []string {
	if m.Symmetric() {
		return m.Samples
	}
	return m.Features
}

// RowsOfLayer returns the rows of one layer's features.
func (m Matrix) RowsOfLayer(layer string) Matrix {
	part := Matrix{Samples: m.Samples, Features: []string{}, Layers: []string{}}
	var inWhole []int
	for row, name := range m.Layers {
		if name == layer {
			part.Features = append(part.Features, m.Features[row])
			part.Layers = append(part.Layers, layer)
			inWhole = append(inWhole, row)
		}
	}
	part.Scan = func(rows []int, visit func(int, []float32) error) error {
		wanted := make([]int, len(rows))
		for i, row := range rows {
			wanted[i] = inWhole[row]
		}
		next := -1
		return m.Scan(wanted, func(_ int, values []float32) error {
			next++
			return visit(rows[next], values)
		})
	}
	return part
}
