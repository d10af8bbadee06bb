package groups

import (
	"context"
	"math"

	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

const mostTracks, mostTrackLevels = 8, 20

// Tracks reads some of a finished job's clinical columns, recoded as it had them, to annotate a heatmap of the samples.
func Tracks(ctx context.Context, job *study.Results, names, samples []string) ([]result.Track, error) {
	if len(names) > mostTracks {
		return nil, problem.Invalid("annotate: a heatmap takes at most %d columns.", mostTracks)
	}
	options, err := model.Decode[model.ClinicalOptions](job.Job.Request)
	if err != nil {
		return nil, err
	}
	s := job.Study()
	defer s.Close()
	clinical, err := input.OpenClinical(ctx, s, options)
	if err != nil {
		return nil, err
	}
	columns, err := clinical.Columns("annotate", names)
	if err != nil {
		return nil, err
	}
	tracks := make([]result.Track, len(columns))
	for i, column := range columns {
		tracks[i] = trackOf(column, samples)
		if levels := len(tracks[i].Levels); levels > mostTrackLevels {
			return nil, problem.Invalid("annotate: the column %s has %d different values, but a track has colours for %d.",
				problem.Quote(column.Name), levels, mostTrackLevels)
		}
	}
	return tracks, nil
}

func trackOf(column input.Column, samples []string) result.Track {
	values := column.ValuesFor(samples)
	levels, places := input.LevelsOf(values)
	if isMeasurement(column, levels) {
		return result.Track{Name: column.Name, Values: input.Quantities(values)}
	}
	track := result.Track{Name: column.Name, Levels: levels, Values: make([]float64, len(samples))}
	for sample, place := range places {
		track.Values[sample] = float64(place)
		if place < 0 {
			track.Values[sample] = math.NaN()
		}
	}
	return track
}
