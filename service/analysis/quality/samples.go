package quality

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/quality"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
)

// mostMissing is the share of gaps above which a sample is sparse.
const mostMissing = 0.5

// Among calls, many patients have the same profile, and a few have hundreds of changes.
func holdsCalls(l input.Prepared) bool { return preprocess.Scale(l.Summary.Scale) == preprocess.Calls }

func sampleRows(ctx context.Context, l input.Prepared, values quality.Layer, leading []quality.Component, seed uint64) (
	[]result.SampleQuality, error,
) {
	offsets, err := l.Offsets(ctx)
	if err != nil {
		return nil, err
	}
	described, err := quality.Samples(ctx, values, seed)
	if err != nil {
		return nil, err
	}
	score := func(component, sample int) result.Number {
		if component >= len(leading) {
			return result.Null()
		}
		return result.Number(leading[component].Scores[sample])
	}
	var rows []result.SampleQuality
	for i, sample := range described {
		rows = append(rows, result.SampleQuality{
			Sample: l.Samples[i], Layer: l.Name, Missing: result.Number(l.Missing(i)), Offset: result.Number(offsets[i]),
			MedianCorrelation: result.Number(sample.MedianCorrelation), PC1: score(0, i), PC2: score(1, i),
			Nearest: result.Text(l.Samples[sample.Nearest]), Flags: flagsOf(l, i, sample),
		})
	}
	null := result.Null()
	for _, absent := range l.Summary.AbsentSamples {
		rows = append(rows, result.SampleQuality{
			Sample: absent, Layer: l.Name, Missing: null, Offset: null, MedianCorrelation: null, PC1: null, PC2: null,
			Flags: []string{result.FlagSparse},
		})
	}
	return rows, nil
}

func flagsOf(l input.Prepared, place int, sample quality.Sample) []string {
	flags := []string{}
	if sample.Outlier && !holdsCalls(l) {
		flags = append(flags, result.FlagOutlier)
	}
	if sample.Duplicate && !holdsCalls(l) {
		flags = append(flags, result.FlagDuplicate)
	}
	if l.Missing(place) > mostMissing {
		flags = append(flags, result.FlagSparse)
	}
	return flags
}
