package ontology

import (
	"cmp"
	"context"
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// An Annotator applies an ontology to the sets of an upload.
type Annotator struct {
	terms  []dataset.Term
	places map[string]int32 // of the term that each id stands for
	upload *table.Reader    // for its memory and its notes
}

// Open reads the ontology with that id.
func Open(ctx context.Context, source ingest.Source, id string, upload *table.Reader) (*Annotator, error) {
	const unpackedTimes = 12 // a stored term is short, beside its lists and its entries in a map
	stream, err := source.OpenDataset(ctx, "ontology", id, dataset.KindOntology)
	if err != nil {
		return nil, err
	}
	upload.Use(unpackedTimes * int(stream.Size()))
	if upload.Err != nil {
		return nil, upload.Err
	}
	o, err := codec.ReadRecord[dataset.Ontology](stream)
	if err != nil {
		return nil, err
	}
	a := &Annotator{terms: o.Terms, places: map[string]int32{}, upload: upload}
	for place, term := range o.Terms {
		a.places[term.ID] = int32(place)
	}
	for place, term := range o.Terms {
		for _, id := range term.OtherIDs {
			a.places[id] = int32(place)
		}
	}
	return a, nil
}

// Annotate gives each set its term's current id and name, in the ontology's order. With propagate, a
// term also gets the genes of all terms below it. Sets that are no term follow, as they are.
func (a *Annotator) Annotate(ctx context.Context, library *dataset.GeneSets, propagate bool) error {
	termsOf := make([][]int32, len(library.Genes))
	var others []dataset.GeneSet
	var otherNames []string
	for _, set := range library.Sets {
		term, known := a.places[set.Name]
		if !known {
			others, otherNames = append(others, set), append(otherNames, set.Name)
			continue
		}
		for _, gene := range set.Members {
			termsOf[gene] = append(termsOf[gene], term)
		}
	}
	if len(others) == len(library.Sets) {
		return problem.New(problem.UnmatchedIDs, "ontology: it has none of the file's sets. It has %s, while the file has %s.",
			problem.Quote(a.terms[0].ID), problem.Examples(otherNames))
	}
	members, err := a.membersOfTerms(ctx, termsOf, propagate)
	if err != nil {
		return err
	}
	library.Sets = nil
	for place, term := range a.terms {
		if members[place] != nil {
			library.Sets = append(library.Sets, dataset.GeneSet{Name: term.ID, Description: term.Name, Members: members[place]})
		}
	}
	library.Sets = append(library.Sets, others...)
	a.upload.Notes.Add("unknown_terms", "The ontology lacks these sets, so they have neither its names nor parents.", otherNames)
	return nil
}

// membersOfTerms climbs from each gene's terms. It meets a term once for each gene, so a cycle does no harm.
func (a *Annotator) membersOfTerms(ctx context.Context, termsOf [][]int32, propagate bool) ([][]int32, error) {
	const memberBytes = 12 // in a list that grows, and as stored
	members, added := make([][]int32, len(a.terms)), 0
	for gene, own := range termsOf {
		slices.Sort(own)
		pending := slices.Compact(own)
		added -= len(pending)
		for len(pending) > 0 {
			term := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if genes := members[term]; len(genes) > 0 && genes[len(genes)-1] == int32(gene) {
				continue
			}
			a.upload.Hold(memberBytes)
			members[term], added = append(members[term], int32(gene)), added+1
			if propagate {
				pending = append(pending, a.terms[term].Parents...)
			}
		}
		if err := cmp.Or(a.upload.Err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	a.upload.Notes.AddCount("propagated_annotations", "Genes were passed up to their terms' parents, by is_a and part_of.", added, nil)
	return members, nil
}
