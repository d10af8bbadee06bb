// Package ontology reads terms and their parents, and passes annotated genes up through them.
package ontology

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Kind declares ontologies.
var Kind = ingest.Declare(ingest.Declaration[Options, dataset.OntologySummary]{
	Name:        dataset.KindOntology,
	Title:       "Upload an ontology",
	Description: "OBO, such as go-basic.obo. An upload of gene sets names it, to get the terms' names and their parents' sets.",
	Read:        ingest.ReadWhole(Read),
	Write:       ingest.WriteWhole(Write),
})

// Options say how to read an ontology.
type Options struct {
	Encoding string `query:"encoding" doc:"The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark."`
}

// Read reads OBO, or the table that [Write] writes.
func Read(ctx context.Context, source ingest.Source, options Options) (*dataset.Ontology, ingest.Report[dataset.OntologySummary], error) {
	var report ingest.Report[dataset.OntologySummary]
	t, err := table.OpenText(ctx, source, options.Encoding)
	if err != nil {
		return nil, report, err
	}
	defer t.Close()
	c := &collector{file: t, places: map[string]int32{}}
	if t.StartsWith(header[0]) {
		err = c.readTable()
	} else {
		report.Summary.Version, err = c.readOBO()
	}
	if err != nil {
		return nil, report, err
	}
	o := c.finish()
	if len(o.Terms) == 0 {
		return nil, report, ingest.InvalidFile("The file has no [Term] with an id, so it is not an ontology in OBO format. " +
			"For the Gene Ontology, upload go-basic.obo here, and its GAF to /v1/datasets/gene-sets.")
	}
	for _, term := range o.Terms {
		report.Summary.Links += len(term.Parents)
		if len(report.Summary.FirstSets) < ingest.Previewed {
			report.Summary.FirstSets = append(report.Summary.FirstSets, cmp.Or(term.Name, term.ID))
		}
	}
	report.Summary.Terms, report.Notes = len(o.Terms), t.AllNotes()
	return o, report, nil
}

var header = []string{"term", "name", "parents", "other_ids"}

func (c *collector) readTable() error {
	t, isHeader := c.file, func(cells []string) bool { return slices.Equal(cells, header) }
	if err := t.AsTable(isHeader); err != nil {
		return err
	}
	if !isHeader(t.Head[0].Strings()) {
		return ingest.InvalidFile("The file is neither OBO nor a table with the columns %s.", strings.Join(header, ", "))
	}
	t.StartBelow(t.Head[0])
	for t.Next() {
		c.add(entry{
			id: t.Keep(t.Row.Cell(0)), name: t.Keep(t.Row.Cell(1)),
			parents: c.keepWords(t.Row.Cell(2)), otherIDs: c.keepWords(t.Row.Cell(3)),
		})
	}
	return t.Err
}

// Write writes a row for each term. Spaces part the ids in a list, as no id has one.
func Write(w io.Writer, o *dataset.Ontology, separator byte) error {
	out := table.NewWriter(w, separator)
	if err := out.Row(header...); err != nil {
		return err
	}
	for _, term := range o.Terms {
		parents := make([]string, len(term.Parents))
		for i, parent := range term.Parents {
			parents[i] = o.Terms[parent].ID
		}
		if err := out.Row(term.ID, term.Name, strings.Join(parents, " "), strings.Join(term.OtherIDs, " ")); err != nil {
			return err
		}
	}
	return out.Flush()
}
