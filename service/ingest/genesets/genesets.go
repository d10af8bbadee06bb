// Package genesets reads and writes libraries of gene sets.
package genesets

import (
	"cmp"
	"context"
	"io"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/links"
	"github.com/nacre-omics/nacre/service/ingest/ontology"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Options say how to read gene sets.
type Options struct {
	ingest.TableOptions
	links.Options
	Ontology  string `query:"ontology" json:",omitempty" doc:"The id of an ontology whose terms the sets are. It gives their names, and their parents get their genes."`
	Propagate string `query:"propagate" json:",omitempty" enum:"true,false" doc:"false keeps each gene in its own terms only. A GAF needs this or an ontology."`
}

// openOntology returns nil if the options name none.
func (o Options) openOntology(ctx context.Context, source ingest.Source, r *links.Reader) (*ontology.Annotator, error) {
	switch {
	case o.Ontology != "":
		return ontology.Open(ctx, source, o.Ontology, r.Reader)
	case o.Propagate == "true" || r.IsGAF() && o.Propagate != "false":
		return nil, ingest.InvalidOption("A gene that is annotated to a term belongs to all of its parents too, and only an ontology " +
			"knows those. Upload go-basic.obo to /v1/datasets/ontology, and give its id as ontology=. " +
			"To keep the annotations as they are, give propagate=false.")
	}
	return nil, nil
}

// Read reads a library of sets. The sets keep the file's order, or the ontology's, and the genes come out sorted.
func Read(ctx context.Context, source ingest.Source, options Options) (*dataset.GeneSets, ingest.Report[dataset.GeneSetSummary], error) {
	r, err := links.Open(ctx, source, options.TableOptions, options.Options, true)
	if err != nil {
		return nil, ingest.Report[dataset.GeneSetSummary]{}, err
	}
	defer r.Close()
	annotator, err := options.openOntology(ctx, source, r)
	if err != nil {
		return nil, ingest.Report[dataset.GeneSetSummary]{}, err
	}

	var library dataset.GeneSets
	var sets, genes links.NameIndex
	var merged ingest.Tally
	lastLine := 0
	err = r.Read(func(name, gene []byte) {
		set := r.SourceNumber(&sets, name)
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
	if annotator != nil {
		err = annotator.Annotate(ctx, &library, options.Propagate != "false")
	}
	var firstSets []string
	for _, set := range library.Sets[:min(len(library.Sets), ingest.Previewed)] {
		firstSets = append(firstSets, set.Name)
	}
	return &library, ingest.Report[dataset.GeneSetSummary]{Notes: r.AllNotes(), Summary: dataset.GeneSetSummary{
		Sets: len(library.Sets), Genes: len(library.Genes),
		FirstSets: firstSets, FirstFeatures: ingest.Preview(library.Genes),
	}}, err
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
