package input

import (
	"errors"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

// explain words a failure of preparation for users.
func (l Layer) explain(err error, made *preprocess.Layer) error {
	empty, hasEmpty := errors.AsType[*preprocess.EmptyLibraryError](err)
	switch {
	case hasEmpty:
		return problem.New(problem.UnusableData,
			"%s: the counts of sample %s are all zero, so they cannot be scaled to one million. Leave that sample out.",
			l, problem.Quote(l.Samples[empty.Sample]))
	case errors.Is(err, preprocess.ErrTooFewFeatures):
		hint := ""
		if made.ZerosAsGaps > 0 {
			hint = " Its zeros counted as gaps (zeros)."
		}
		return problem.New(problem.UnusableData,
			"%s: %v. Of %d, %d have too many gaps (max_missing), %d are constant, and %d are barely expressed.%s",
			l, err, l.Features.Size(), len(made.TooMissing), len(made.Constant), len(made.LowCount), hint)
	case errors.Is(err, preprocess.ErrNegative):
		return problem.New(problem.UnusableData, "%s: %v. It may be on a log scale already, and then needs the transform none.", l, err)
	case errors.Is(err, preprocess.ErrExtreme):
		return problem.New(problem.UnusableData, "%s: %v. Rescale it, or mark such values as missing.", l, err)
	}
	return err
}

var transformNotes = map[preprocess.Transform]string{
	preprocess.Log2:   "values were transformed to log2(x + 1).",
	preprocess.LogCPM: "values were taken as counts, and transformed to log2(counts per million + 1).",
}

const ambiguousAdvice = "values stay under 100, as logarithms do, but are as skewed as amounts, and were left as they are. " +
	"If they are amounts, set transform to log2 or log_cpm. If not, set it to none."

// noteChanges takes the rows that batch correction left as they were.
func (l Layer) noteChanges(notes *result.Notes, p *preprocess.Layer, uncorrected []int) {
	note := func(code string, count int, features []int, format string, args ...any) {
		examples := order.Pick(l.Features.Names, features[:min(len(features), result.MaxExamples)])
		notes.AddCount(code, l.String()+": "+fmt.Sprintf(format, args...), count, examples)
	}
	each := func(code string, features []int, format string, args ...any) {
		note(code, len(features), features, format, args...)
	}
	if p.Ambiguous {
		note("ambiguous_scale", 1, nil, ambiguousAdvice)
	}
	note("negative_values", p.Negatives, nil, "negative values were taken as 0.")
	note("zeros_missing", p.ZerosAsGaps, nil, "zeros were taken as missing.")
	if message, changed := transformNotes[p.Transform]; changed {
		note("transformed", len(l.rowOf), nil, "%s", message)
	}
	each("low_count_features", p.LowCount, "features that reach 1 count per million in under 20%% of samples were dropped.")
	each("merged_features", p.Merged, "rows with the same id were merged by their %s.", l.Duplicates)
	each("missing_features", p.TooMissing, "features with over %.3g%% of their values missing were dropped.", 100*l.MaxMissing)
	each("constant_features", p.Constant, "constant features were dropped.")
	note("normalized", len(p.Subtracted), nil, "each sample's median offset from the others was subtracted.")
	each("low_variance_features", p.LowVariance, "features outside the %d most variable were dropped.", l.TopFeatures)
	note("imputed_values", p.Gaps, p.Imputed, "gaps in %d features were filled by the method %s.", len(p.Imputed), l.Impute)
	switch c := l.correction; {
	case c == nil:
	case c.batches == 1:
		note("single_batch", 1, nil, "all samples have the same %s, so there was nothing to correct.", problem.Quote(l.Batch))
	default:
		note("batch_corrected", c.batches, nil, "the effects of %s batches in %s were removed by ComBat.",
			prose.Whole(c.batches), problem.Quote(l.Batch))
		each("uncorrected_features", order.Pick(p.Features, uncorrected),
			"features that do not vary within some batch were left uncorrected.")
	}
}
