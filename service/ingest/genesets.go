package ingest

import (
	"context"

	"github.com/nacre-omics/nacre/service/dataset"
)

// GeneSets reads a library of sets. The sets keep the file's order, and the genes come out sorted.
func GeneSets(ctx context.Context, source Source, options GeneSetOptions) (*dataset.GeneSets, Report, error) {
	r, err := openLinks(ctx, source, options.TableOptions, options.LinkOptions, true)
	if err != nil {
		return nil, Report{}, err
	}
	defer r.close()

	var library dataset.GeneSets
	var sets, genes nameIndex
	var merged tally
	lastLine := 0
	err = r.read(func(name, gene []byte) {
		set := r.number(&sets, name)
		if int(set) == len(library.Sets) {
			library.Sets = append(library.Sets, dataset.GeneSet{Name: sets.names[set]})
		} else if r.linkLayout == gmtLayout && r.row.first != lastLine {
			merged.add(name)
		}
		if description := r.row.cell(r.description); library.Sets[set].Description == "" && !isMissing(description) {
			library.Sets[set].Description = r.keep(description)
		}
		r.addLink(set, r.number(&genes, gene))
		lastLine = r.row.first
	})
	if err != nil {
		return nil, Report{}, err
	}
	merged.note(&r.notes, "merged_sets", "Sets of the same name were merged.")

	var renumbered []int32
	library.Genes, renumbered = genes.sorted()
	r.noteSpellings(library.Genes)
	for _, l := range r.distinctLinks(func(l link) link { return newLink(l.source(), renumbered[l.target()]) }) {
		set := &library.Sets[l.source()]
		set.Members = append(set.Members, l.target())
	}
	return &library, Report{Notes: r.allNotes(), Summary: dataset.Summary{
		Sets: new(len(library.Sets)), Genes: new(len(library.Genes)),
		FirstSets: preview(sets.names), FirstFeatures: preview(library.Genes),
	}}, nil
}
