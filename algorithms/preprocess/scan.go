package preprocess

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A Transform puts values on a logarithmic scale.
type Transform string

// The transforms.
const (
	Auto   Transform = "auto"    // one of the others, by the look of the values
	None   Transform = "none"    // x
	Log2   Transform = "log2"    // log2(x + 1)
	LogCPM Transform = "log_cpm" // the same, of counts per million, without barely expressed features
)

// An EmptyLibraryError says that a sample's counts sum to zero, so they cannot be scaled.
type EmptyLibraryError struct{ Sample int }

func (e *EmptyLibraryError) Error() string { return fmt.Sprintf("sample %d has no counts", e.Sample) }

// scan sends each transformed, merged feature to the sink that restart returns. Most layers need
// no transform, so it first assumes that, and starts again with a new sink only if it was wrong.
func scan(ctx context.Context, source Source, opts Options, layer *Layer, restart func() func(feature int, row []float64)) error {
	look := survey{totals: make([]float64, len(source.Samples))}
	layer.Transform = opts.Transform
	if opts.Transform == Auto || opts.Transform == LogCPM {
		merged, complete := newMerger(source, opts.Duplicates, restart()), opts.Transform == Auto
		err := eachRow(ctx, source, func(feature int, row []float64) error {
			look.add(row)
			if complete = complete && look.choice() == None; complete {
				merged.add(feature, row)
			}
			return nil
		})
		if opts.Transform == Auto {
			layer.Transform = look.choice()
		}
		if layer.Merged = merged.repeated; err != nil || complete {
			return err
		}
	}
	if empty := slices.Index(look.totals, 0); layer.Transform == LogCPM && empty >= 0 && !look.negative {
		return &EmptyLibraryError{Sample: empty}
	}
	merged := newMerger(source, opts.Duplicates, restart())
	err := eachRow(ctx, source, func(feature int, row []float64) error {
		if layer.Transform != None && slices.ContainsFunc(row, func(v float64) bool { return v < 0 }) {
			return ErrNegative
		}
		if layer.Transform == LogCPM && !perMillion(row, look.totals) && !opts.keepLowCounts {
			layer.LowCount = append(layer.LowCount, feature)
			merged.add(feature, nil)
			return nil
		}
		if layer.Transform != None {
			for i, v := range row {
				row[i] = math.Log(v+1) * math.Log2E
			}
		}
		merged.add(feature, row)
		return nil
	})
	layer.Merged = merged.repeated
	slices.Sort(layer.LowCount)
	return err
}

// eachRow visits the used samples of each row.
func eachRow(ctx context.Context, source Source, visit func(feature int, row []float64) error) error {
	const rowsPerStep = 256
	row, number, done := make([]float64, len(source.Samples)), 0, parallel.Steps(ctx, len(source.FeatureOf)/rowsPerStep+1)
	return source.Scan(ctx, func(stored []float64) error {
		for i, column := range source.Samples {
			row[i] = stored[column]
		}
		if number++; number%rowsPerStep == 0 {
			if done(); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		return visit(source.FeatureOf[number-1], row)
	})
}

// A survey is what the choice of a transform needs to know.
type survey struct {
	negative, large, notCounts bool
	totals                     []float64
}

func (s *survey) add(row []float64) {
	totals := s.totals[:len(row)]
	for i, v := range row {
		switch {
		case v > 1000:
			totals[i], s.large = totals[i]+v, true
		case v >= 0:
			totals[i] += v
		case v < 0:
			s.negative = true
		}
	}
	s.notCounts = s.notCounts || slices.ContainsFunc(row, func(v float64) bool { return v != math.Floor(v) })
}

func (s *survey) choice() Transform {
	switch {
	case s.negative || !s.large:
		return None
	case s.notCounts:
		return Log2
	}
	return LogCPM
}

// perMillion scales counts, and reports whether they reach 1 in at least a fifth of the samples.
func perMillion(row, totals []float64) (expressed bool) {
	reached := 0
	for i := range row {
		if row[i] = row[i] * 1e6 / totals[i]; row[i] >= 1 {
			reached++
		}
	}
	return 5*reached >= len(row)
}
