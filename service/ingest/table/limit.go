package table

import "github.com/nacre-omics/nacre/service/ingest"

// A columnLimit stops a row of millions of cells before they take up memory.
type columnLimit struct {
	most     int
	exceeded error
}

// TooWide is the problem of a row with more cells than any dataset has.
type TooWide struct {
	error
	Cells int // the limit
}

func (e TooWide) Unwrap() error { return e.error }

func newColumnLimit(limits ingest.Limits, transposed bool) columnLimit {
	const spare = 1000 // room for annotations
	most, flag := max(limits.Samples, ingest.DefaultLimits.Samples)+spare, "--max-samples"
	if transposed && limits.Features > limits.Samples {
		most, flag = limits.Features+spare, "--max-features"
	}
	return columnLimit{most, TooWide{ingest.TooMany("cells in a row", most, flag), most}}
}
