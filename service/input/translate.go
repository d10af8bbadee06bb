package input

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// SourceIDs holds, by a gene's key, the ids that it had before translation. It lacks genes that had no other.
type SourceIDs map[string][]string

// IndexTranslated is [IndexGenes] for a list that has been translated.
func IndexTranslated(list []string, t ids.Translation) (index Genes, numbers []int, sources SourceIDs) {
	index, numbers = IndexGenes(t.Symbols)
	if t.Maps == 0 {
		return index, numbers, nil
	}
	sources = SourceIDs{}
	for i, outcome := range t.Outcomes {
		if outcome.Changed() {
			sources[index.Keys[numbers[i]]] = nil
		}
	}
	for i, id := range list {
		key := index.Keys[numbers[i]]
		if others, translated := sources[key]; translated {
			sources[key] = append(others, id)
		}
	}
	for key, all := range sources {
		slices.Sort(all)
		sources[key] = slices.Compact(all)
	}
	return index, numbers, sources
}

// NoteTranslation says what became of a list's ids, unless the maps have nothing to do with it.
func NoteTranslation(notes *result.Notes, title string, list []string, t ids.Translation) {
	byOutcome := map[ids.Outcome][]string{}
	for i, outcome := range t.Outcomes {
		byOutcome[outcome] = append(byOutcome[outcome], list[i])
	}
	translated := slices.Concat(byOutcome[ids.ByID], byOutcome[ids.ByAlias])
	notes.Add("translated_ids", title+": these ids were translated to gene symbols.", translated)
	notes.Add("ambiguous_ids", title+": these ids stand for several genes, and were left as they are.", byOutcome[ids.Ambiguous])
	if len(translated) > 0 {
		notes.Add("untranslated_ids", title+": no map has these ids, so they were left as they are.", byOutcome[ids.Unknown])
	}
}

// translateLayers numbers the layers' features, under the request's maps and the matrices' own.
func translateLayers(ctx context.Context, s *study.Study, layers []Layer, maps []string) error {
	own := make([]*dataset.IDMap, len(layers))
	for i, l := range layers {
		own[i] = ids.OwnMap(l.stored)
	}
	if err := s.UseIDMaps(ctx, maps, own...); err != nil {
		return err
	}
	for i := range layers {
		l := &layers[i]
		t := s.Translate(l.stored.Features)
		NoteTranslation(&s.Notes, l.String(), l.stored.Features, t)
		l.Features, l.rowOf, l.sources = IndexTranslated(l.stored.Features, t)
	}
	return nil
}

// OpenNewLayer reads the ids of a matrix that holds new samples for an earlier job's layer. A row
// takes the name of the feature that has its id, or else of the only one that has its symbol.
func OpenNewLayer(ctx context.Context, s *study.Study, field, id string, like Layer) (Layer, error) {
	options := like.Layer
	options.Dataset = id
	l, err := openLayer(ctx, s, field, options)
	if err != nil {
		return l, err
	}
	if err := s.UseIDMaps(ctx, nil, ids.OwnMap(l.stored)); err != nil {
		return l, err
	}
	names, keys := slices.Clone(l.stored.Features), Resolve(l.stored.Features)
	byID, bySymbol := like.Features.find(keys, names), matchSymbols(s, names, like.Features)
	var translated []string
	for row, feature := range bySymbol {
		if byID[row] < 0 && feature >= 0 {
			translated = append(translated, names[row])
			names[row], keys[row] = like.Features.Names[feature], like.Features.Keys[feature]
		}
	}
	s.Notes.Add("translated_ids", fmt.Sprintf("%s: these ids met the job's features through their gene symbols.", l), translated)
	l.Features, l.rowOf = IndexResolved(names, keys)
	return l, nil
}

// matchSymbols returns, for each id, the only feature that translates to the same symbol, or −1.
func matchSymbols(s *study.Study, list []string, features Genes) []int {
	const several = -1
	ofList := s.Translate(list).Symbols
	symbols, symbolOf := IndexGenes(s.Translate(features.Names).Symbols)
	featureOf := map[int]int{-1: -1}
	for feature, symbol := range symbolOf {
		if _, taken := featureOf[symbol]; taken {
			feature = several
		}
		featureOf[symbol] = feature
	}
	matches := symbols.Find(ofList)
	for i, symbol := range matches {
		matches[i] = featureOf[symbol]
	}
	return matches
}
