package preprocess

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A sink takes each transformed, merged feature. The row is its own to change, but not to keep.
type sink func(feature int, row []float64)

// A reader streams a source's features, transformed and merged.
type reader struct {
	source        Source
	duplicates    Merge
	keepLowCounts bool

	survey           *survey
	choices          Choices   // with the transform and the zeros settled
	totals           []float64 // with [LogCPM]
	merged, lowCount []int
}

// surveyAndRead settles the choices, and sends the features to a sink that newSink returns. It
// guesses the choices from the first row, and reads again, into a new sink, only if the guess does
// not hold throughout, or if the samples' totals are needed.
func (r *reader) surveyAndRead(ctx context.Context, asked Choices, newSink func() sink) error {
	r.survey = newSurvey()
	var merged *merger
	guessHolds, guessed, depths := true, 0, make([]sum, len(r.source.Samples))
	err := eachRow(ctx, r.source, func(feature int, row []float64) error {
		r.survey.add(row)
		guess := r.choices
		r.choices = asked.settleValues(r.survey.scale())
		guessHolds = guessHolds && r.choices.Transform != LogCPM && (guessed == 0 || r.choices == guess)
		if !guessHolds {
			addDepths(depths, row)
			return nil
		}
		if guessed == 0 {
			merged = newMerger(r.source, r.duplicates, newSink())
			r.merged = merged.repeated
		}
		guessed++
		r.transform(row)
		merged.add(feature, row)
		return nil
	})
	switch {
	case err != nil:
		return err
	case r.choices.Transform != None && r.survey.negative > 0 && !r.survey.isLinear():
		return ErrNegative
	case guessHolds:
		return nil
	case r.choices.Transform == LogCPM:
		if err := r.finishTotals(ctx, depths, guessed); err != nil {
			return err
		}
	}
	return r.read(ctx, newSink())
}

var errEnough = errors.New("no more rows are needed")

// finishTotals adds the first rows, which went by under a guess that needed no totals.
func (r *reader) finishTotals(ctx context.Context, depths []sum, rows int) (err error) {
	if rows > 0 {
		err = eachRow(ctx, r.source, func(_ int, row []float64) error {
			addDepths(depths, row)
			rows--
			if rows == 0 {
				return errEnough
			}
			return nil
		})
	}
	if err == nil || errors.Is(err, errEnough) {
		r.totals, err = totalsOf(depths, r.choices.Zeros)
	}
	return err
}

// read sends the features to a sink, once the choices are settled.
func (r *reader) read(ctx context.Context, emit sink) error {
	merged := newMerger(r.source, r.duplicates, emit)
	r.merged, r.lowCount = merged.repeated, nil
	err := eachRow(ctx, r.source, func(feature int, row []float64) error {
		if !r.transform(row) {
			r.lowCount = append(r.lowCount, feature)
			row = nil
		}
		merged.add(feature, row)
		return nil
	})
	slices.Sort(r.lowCount)
	return err
}

// transform changes a row in place, unless it is too barely expressed to keep.
func (r *reader) transform(row []float64) (keep bool) {
	if r.choices.Transform != None && r.survey.negative > 0 {
		for i, v := range row {
			row[i] = max(v, 0)
		}
	}
	if r.choices.Zeros == ZerosMissing {
		for i, v := range row {
			if v == 0 {
				row[i] = math.NaN()
			}
		}
	}
	if r.choices.Transform == LogCPM && !perMillion(row, r.totals) && !r.keepLowCounts {
		return false
	}
	if r.choices.Transform != None {
		for i, v := range row {
			row[i] = math.Log(v+1) * math.Log2E
		}
	}
	return true
}

// eachRow visits the used samples of each row.
func eachRow(ctx context.Context, source Source, visit func(feature int, row []float64) error) error {
	const rowsPerStep = 256
	done := parallel.Steps(ctx, len(source.FeatureOf)/rowsPerStep+1)
	row, number := make([]float64, len(source.Samples)), 0
	return source.Scan(ctx, func(stored []float64) error {
		gather(row, stored, source.Samples)
		number++
		if number%rowsPerStep == 0 {
			done()
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		return visit(source.FeatureOf[number-1], row)
	})
}

func gather(picked, row []float64, columns []int) {
	for i, column := range columns {
		picked[i] = row[column]
	}
}
