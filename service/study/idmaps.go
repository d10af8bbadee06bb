package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// idMaps are the maps by which a study translates every list of genes that it opens.
type idMaps struct {
	named      []model.Dataset  // by id_maps
	contents   []*dataset.IDMap // of those
	implied    []*dataset.IDMap // by the data itself
	translator ids.Translator

	useful        ids.MapSet // those of named that have translated an id
	hasTranslated bool
	firstIDs      []string // of the first list, for a refusal
}

// UseIDMaps adds the maps that id_maps names, and those that the data implies, to the ones in use.
func (s *Study) UseIDMaps(ctx context.Context, named []string, implied ...*dataset.IDMap) error {
	m := &s.maps
	before := s.IDMapBytes()
	for i, id := range named {
		d, err := s.Dataset(ctx, fmt.Sprintf("id_maps[%d]", i), id, dataset.KindIDMap)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(m.named, func(other model.Dataset) bool { return other.ID == d.ID }) {
			continue
		}
		content, err := Content[dataset.IDMap](ctx, s, d)
		if err != nil {
			return err
		}
		m.named, m.contents = append(m.named, d), append(m.contents, content)
	}
	for _, content := range implied {
		if len(content.Genes) > 0 {
			m.implied = append(m.implied, content)
		}
	}
	added := s.IDMapBytes() - before
	if added == 0 {
		return nil
	}
	if err := s.Reserve(ctx, added); err != nil {
		return err
	}
	m.translator = ids.NewTranslator(slices.Concat(m.contents, m.implied))
	return nil
}

// Translate gives a list of genes the symbols of the maps in use.
func (s *Study) Translate(list []string) ids.Translation {
	m := &s.maps
	t := m.translator.Translate(list)
	m.useful |= t.Maps & ids.FirstMaps(len(m.named))
	m.hasTranslated = m.hasTranslated || t.Maps != 0
	if m.firstIDs == nil {
		m.firstIDs = list[:min(len(list), result.MaxExamples)]
	}
	return t
}

// CheckIDMaps refuses a map that has translated nothing, once all inputs are open. A map with
// aliases also serves by keeping another's symbols current.
func (s *Study) CheckIDMaps() error {
	m := &s.maps
	for i, content := range m.contents {
		if m.useful.Has(i) || m.hasTranslated && content.HasAliases() {
			continue
		}
		return problem.New(problem.UnmatchedIDs,
			"id_maps: %s translates none of the request's ids. It maps %s, while the data has %s. "+
				"Use a map for that kind of id and that species, or none if these are symbols already.",
			problem.Quote(m.named[i].Name), problem.Examples(content.FirstIDs(result.MaxExamples)), problem.Examples(m.firstIDs))
	}
	return nil
}

// IDMapBytes returns what the maps in use hold.
func (s *Study) IDMapBytes() (bytes int) {
	const nameBytes = 150 // in its map and in the translator, beside the text of it and its key
	for _, content := range slices.Concat(s.maps.contents, s.maps.implied) {
		for _, gene := range content.Genes {
			for _, names := range [...][]string{{gene.Symbol}, gene.IDs, gene.Aliases} {
				for _, name := range names {
					bytes += nameBytes + 2*len(name)
				}
			}
		}
	}
	return bytes
}
