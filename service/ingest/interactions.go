package ingest

import (
	"bytes"
	"context"

	"github.com/nacre-omics/nacre/service/dataset"
)

// Interactions reads pairs of names. The names and the pairs come out sorted.
func Interactions(ctx context.Context, source Source, options InteractionOptions) (*dataset.Interactions, Report, error) {
	if options.Type != dataset.PPI && options.Type != dataset.Regulatory {
		return nil, Report{}, invalidOption("Give type=ppi for pairs without a direction, or type=regulatory for regulators and their targets.")
	}
	r, err := openLinks(ctx, source, options.TableOptions, options.LinkOptions, false)
	if err != nil {
		return nil, Report{}, err
	}
	defer r.close()
	if r.minScore = options.MinScore; r.minScore != 0 {
		if r.score == noColumn {
			return nil, Report{}, invalidOption("min_score is given, but the table has no column named combined_score or score.")
		}
		for _, row := range r.head {
			r.numbers.observe(row.cell(r.score))
		}
	}

	var index nameIndex
	var selfPairs tally
	undirected := options.Type == dataset.PPI
	err = r.read(func(source, target []byte) {
		if undirected && bytes.EqualFold(source, target) {
			selfPairs.add(source)
		} else {
			r.addLink(r.number(&index, source), r.number(&index, target))
		}
	})
	if err != nil {
		return nil, Report{}, err
	}
	selfPairs.note(&r.notes, "self_pairs", "Pairs of a protein with itself were left out.")

	names, renumbered := index.sorted()
	r.noteSpellings(names)
	links := r.distinctLinks(func(l link) link {
		source, target := renumbered[l.source()], renumbered[l.target()]
		if undirected {
			return newLink(min(source, target), max(source, target))
		}
		return newLink(source, target)
	})
	x := &dataset.Interactions{Type: options.Type, Names: names, Sources: make([]int32, len(links)), Targets: make([]int32, len(links))}
	for i, l := range links {
		x.Sources[i], x.Targets[i] = l.source(), l.target()
	}
	summary := dataset.Summary{Type: x.Type, Pairs: new(len(links)), Genes: new(len(names)), FirstFeatures: preview(names)}
	if !undirected {
		summary.FirstSets, summary.FirstFeatures = firstNames(names, x.Sources), firstNames(names, x.Targets)
	}
	return x, Report{Summary: summary, Notes: r.allNotes()}, nil
}

// firstNames previews the distinct names on one side of the pairs.
func firstNames(names []string, side []int32) []string {
	var first []string
	seen := map[int32]bool{}
	for _, name := range side {
		if !seen[name] {
			if seen[name], first = true, append(first, names[name]); len(first) == previewed {
				break
			}
		}
	}
	return first
}
