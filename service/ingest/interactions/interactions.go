// Package interactions reads and writes pairs of genes.
package interactions

import (
	"bytes"
	"context"
	"io"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/links"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Options say how to read interactions.
type Options struct {
	ingest.TableOptions
	links.Options
	Type     dataset.InteractionType `query:"type" required:"true" enum:"ppi,regulatory" doc:"ppi pairs have no direction. regulatory pairs run from regulator to target."`
	MinScore float64                 `query:"min_score" minimum:"0" doc:"Keep the pairs whose combined score is at least this, in the file's own scale."`
}

// Read reads pairs of names. The names and the pairs come out sorted.
func Read(ctx context.Context, source ingest.Source, options Options) (*dataset.Interactions, ingest.Report[dataset.InteractionSummary], error) {
	if options.Type != dataset.PPI && options.Type != dataset.Regulatory {
		return nil, ingest.Report[dataset.InteractionSummary]{}, ingest.InvalidOption("Give type=ppi for pairs without a direction, or type=regulatory for regulators and their targets.")
	}
	r, err := links.Open(ctx, source, options.TableOptions, options.Options, false)
	if err != nil {
		return nil, ingest.Report[dataset.InteractionSummary]{}, err
	}
	defer r.Close()
	if r.MinScore = options.MinScore; r.MinScore != 0 {
		if r.Score == table.NoColumn {
			return nil, ingest.Report[dataset.InteractionSummary]{}, ingest.InvalidOption("min_score is given, but the table has no column named combined_score or score.")
		}
		r.ObserveHead(r.Score)
	}

	var index links.NameIndex
	var selfPairs ingest.Tally
	undirected := options.Type == dataset.PPI
	evidence := findEvidence(r.Header)
	if undirected {
		r.Skip = evidence.isNoBinding
	}
	err = r.Read(func(source, target []byte) {
		if undirected && bytes.EqualFold(source, target) {
			selfPairs.Add(source)
		} else {
			r.AddLink(r.SourceNumber(&index, source), r.Number(&index, target))
		}
	})
	if err != nil {
		return nil, ingest.Report[dataset.InteractionSummary]{}, err
	}
	evidence.note(&r.Notes)
	selfPairs.Note(&r.Notes, "self_pairs", "Pairs of a protein with itself were left out.")

	names, renumbered := index.Sorted()
	r.NoteSpellings(names)
	pairs := r.DistinctLinks(func(l links.Link) links.Link {
		source, target := renumbered[l.Source()], renumbered[l.Target()]
		if undirected {
			return links.New(min(source, target), max(source, target))
		}
		return links.New(source, target)
	})
	x := &dataset.Interactions{Type: options.Type, Names: names, Sources: make([]int32, len(pairs)), Targets: make([]int32, len(pairs))}
	for i, l := range pairs {
		x.Sources[i], x.Targets[i] = l.Source(), l.Target()
	}
	summary := dataset.InteractionSummary{Type: x.Type, Pairs: len(pairs), Genes: len(names), FirstFeatures: ingest.Preview(names)}
	if !undirected {
		summary.FirstSets, summary.FirstFeatures = firstNames(names, x.Sources), firstNames(names, x.Targets)
	}
	return x, ingest.Report[dataset.InteractionSummary]{Summary: summary, Notes: r.AllNotes()}, nil
}

// firstNames previews the distinct names on one side of the pairs.
func firstNames(names []string, side []int32) []string {
	var first []string
	seen := map[int32]bool{}
	for _, name := range side {
		if !seen[name] {
			if seen[name], first = true, append(first, names[name]); len(first) == ingest.Previewed {
				break
			}
		}
	}
	return first
}

// Write writes a row for each pair.
func Write(w io.Writer, x *dataset.Interactions, separator byte) error {
	out := table.NewWriter(w, separator)
	if err := out.Row("source", "target"); err != nil {
		return err
	}
	for pair, source := range x.Sources {
		if err := out.Row(x.Names[source], x.Names[x.Targets[pair]]); err != nil {
			return err
		}
	}
	return out.Flush()
}
