// Package genesets reads and writes libraries of gene sets.
package genesets

import (
	"cmp"
	"context"
	"io"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/links"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Options say how to read gene sets.
type Options struct {
	ingest.TableOptions
	links.Options
}

// Read reads a library of sets. The sets keep the file's order, and the genes come out sorted.
func Read(ctx context.Context, source ingest.Source, options Options) (*dataset.GeneSets, ingest.Report[dataset.GeneSetSummary], error) {
	r, err := links.Open(ctx, source, options.TableOptions, options.Options, true)
	if err != nil {
		return nil, ingest.Report[dataset.GeneSetSummary]{}, err
	}
	defer r.Close()

	var library dataset.GeneSets
	var sets, genes links.NameIndex
	var merged ingest.Tally
	lastLine := 0
	err = r.Read(func(name, gene []byte) {
		set := r.Number(&sets, name)
		if int(set) == len(library.Sets) {
			library.Sets = append(library.Sets, dataset.GeneSet{Name: sets.Names[set]})
		} else if r.IsGMT() && r.Row.First != lastLine {
			merged.Add(name)
		}
		if description := r.Row.Cell(r.Description); library.Sets[set].Description == "" && !table.IsMissing(description) {
			library.Sets[set].Description = r.Keep(description)
		}
		r.AddLink(set, r.Number(&genes, gene))
		lastLine = r.Row.First
	})
	if err != nil {
		return nil, ingest.Report[dataset.GeneSetSummary]{}, err
	}
	merged.Note(&r.Notes, "merged_sets", "Sets of the same name were merged.")

	var renumbered []int32
	library.Genes, renumbered = genes.Sorted()
	r.NoteSpellings(library.Genes)
	for _, l := range r.DistinctLinks(func(l links.Link) links.Link { return links.New(l.Source(), renumbered[l.Target()]) }) {
		set := &library.Sets[l.Source()]
		set.Members = append(set.Members, l.Target())
	}
	return &library, ingest.Report[dataset.GeneSetSummary]{Notes: r.AllNotes(), Summary: dataset.GeneSetSummary{
		Sets: len(library.Sets), Genes: len(library.Genes),
		FirstSets: ingest.Preview(sets.Names), FirstFeatures: ingest.Preview(library.Genes),
	}}, nil
}

// Write writes a row for each member of each set.
func Write(w io.Writer, g *dataset.GeneSets, separator byte) error {
	out := table.NewWriter(w, separator)
	if err := out.Row("set", "gene", "description"); err != nil {
		return err
	}
	for _, set := range g.Sets {
		for _, member := range set.Members {
			if err := out.Row(set.Name, g.Genes[member], cmp.Or(set.Description, table.MissingText)); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
