// Package mutations reads and writes tables of somatic mutations.
package mutations

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/guess"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// A Report tells how a file was read.
type Report = ingest.Report[dataset.MutationSummary]

// Read reads a table with a row for each mutation of each sample.
func Read(ctx context.Context, source ingest.Source, options Options) (*dataset.Mutations, Report, error) {
	t, err := table.Open(ctx, source, options.TableOptions, options.isHeader)
	if err != nil {
		return nil, Report{}, err
	}
	defer t.Close()
	r := &reader{Reader: t, counted: classKeys(options.NonSilent), effects: map[string]dataset.Effect{}}
	kind := guess.Of(t)
	if err := r.start(options); err != nil {
		return nil, Report{}, kind.Explain(err, "sample_column= and gene_column=", guess.Mutations, guess.Matrix)
	}
	for r.Next() {
		if err := r.readRow(); err != nil {
			return nil, Report{}, err
		}
	}
	if err := cmp.Or(r.Err, r.checkSize()); err != nil {
		return nil, Report{}, err
	}
	r.note()
	rows := len(r.changes)
	m := r.finish()
	return m, Report{Summary: summarize(m, rows), Notes: t.AllNotes()}, nil
}

type reader struct {
	*table.Reader
	columns
	counted []string
	effects map[string]dataset.Effect // of each class met so far

	genes, samples numbering
	changes        []dataset.Change

	silentRows, denied, unclassified, withoutSample ingest.Tally
}

func (r *reader) start(options Options) (err error) {
	if options.Transpose {
		if err := r.Transpose(options.isHeader, false); err != nil {
			return err
		}
	}
	r.StartBelow(r.FindHeader(options.isHeader, true))
	if r.columns, err = findColumns(r.Reader, options); err != nil {
		return err
	}
	r.genes, r.samples = numbering{}, numbering{}
	return r.CheckHead()
}

func isStated(cell []byte) bool { return !table.IsMissing(cell) && !table.IsOneOf(cell, notStated) }

func (r *reader) readRow() error {
	const changeBytes = 48 // with the room that a growing slice takes
	name, gene := r.Row.Cell(r.sample), r.Row.Cell(r.gene)
	switch {
	case string(name) == r.Header[r.sample] && string(gene) == r.Header[r.gene]: // files were joined end to end
		r.Skipped.AddLine(r.Row.First)
		return nil
	case table.IsMissing(name):
		r.withoutSample.AddLine(r.Row.First)
		return nil
	}
	sample := r.number(r.samples, name)
	if len(r.samples) > r.Limits.Samples {
		return ingest.TooMany("samples", r.Limits.Samples, "--max-samples")
	}
	if !isStated(gene) {
		return nil
	}
	effect, err := r.effectOfRow()
	if err != nil || effect == silent {
		return err
	}
	r.Hold(changeBytes)
	r.changes = append(r.changes, dataset.Change{Gene: r.number(r.genes, gene), Sample: sample, Effect: effect})
	if len(r.genes) > r.Limits.Features {
		return ingest.TooMany("genes", r.Limits.Features, "--max-features")
	}
	return nil
}

// effectOfRow tallies a row that does not count, and calls it silent.
func (r *reader) effectOfRow() (dataset.Effect, error) {
	class := r.Row.Cell(r.effect)
	switch {
	case table.IsOneOf(r.Row.Cell(r.status), notMutated):
		r.denied.AddLine(r.Row.First)
		return silent, nil
	case r.effect == table.NoColumn:
		return dataset.OtherEffect, nil
	case !isStated(class):
		r.unclassified.AddLine(r.Row.First)
		return silent, nil
	}
	effect, known := r.effects[string(class)]
	if !known {
		if effect, known = effectOf(string(class), r.counted); !known {
			return silent, r.BadCell(r.Row.First, r.effect, class, "is not a known class of mutation. "+
				"List the classes that count with non_silent=, or name another column with effect_column=.")
		}
		r.effects[r.Keep(class)] = effect
	}
	if effect == silent {
		r.silentRows.AddLine(r.Row.First)
	}
	return effect, nil
}

// A numbering numbers names as they come.
type numbering map[string]int32

func (r *reader) number(names numbering, name []byte) int32 {
	number, seen := names[string(name)]
	if !seen {
		number = int32(len(names))
		names[r.Keep(name)] = number
	}
	return number
}

// sorted returns the names in order, and the place there of each number.
func (n numbering) sorted() (names []string, places []int32) {
	names, places = slices.Sorted(maps.Keys(n)), make([]int32, len(n))
	for place, name := range names {
		places[n[name]] = int32(place)
	}
	return names, places
}

func (r *reader) checkSize() error {
	const cellBytes = 2 // as in the shortest text of a matrix
	if len(r.changes) == 0 {
		return ingest.InvalidFile("No row has a sample, a gene and a non-silent change. The classes in the file are: %s.",
			cmp.Or(problem.List(slices.Sorted(maps.Keys(r.effects)), 20), "none"))
	}
	if cellBytes*int64(len(r.genes))*int64(len(r.samples)) > r.Limits.UploadBytes {
		return problem.New(problem.LimitExceeded, "As a matrix, %d genes by %d samples are past this server's limit (--max-upload).",
			len(r.genes), len(r.samples))
	}
	return nil
}

func (r *reader) note() {
	r.silentRows.Note(&r.Notes, "silent_mutations", "Silent and non-coding changes do not count. Their samples still count as sequenced.")
	r.denied.Note(&r.Notes, "not_mutated", "Rows whose status denies a mutation do not count.")
	r.unclassified.Note(&r.Notes, "unclassified_mutations", "Changes without a class do not count.")
	r.withoutSample.Note(&r.Notes, "rows_without_id", "Rows without a sample were left out.")
	if r.effect == table.NoColumn {
		message := "No column gives the class of each change, so every row counts. If one does, name it with effect_column=."
		r.Notes.AddCount("no_effect_column", message, len(r.changes), nil)
	}
}

// finish sorts, and keeps the most severe change of each gene in each sample.
func (r *reader) finish() *dataset.Mutations {
	genes, geneAt := r.genes.sorted()
	samples, sampleAt := r.samples.sorted()
	for i, c := range r.changes {
		r.changes[i].Gene, r.changes[i].Sample = geneAt[c.Gene], sampleAt[c.Sample]
	}
	slices.SortFunc(r.changes, func(a, b dataset.Change) int {
		if byPlace := cmp.Or(a.Gene-b.Gene, a.Sample-b.Sample); byPlace != 0 {
			return int(byPlace)
		}
		return slices.Index(dataset.Effects, a.Effect) - slices.Index(dataset.Effects, b.Effect)
	})
	changes := slices.CompactFunc(r.changes, func(a, b dataset.Change) bool { return a.Gene == b.Gene && a.Sample == b.Sample })
	return &dataset.Mutations{Genes: genes, Samples: samples, Changes: changes}
}

func summarize(m *dataset.Mutations, rows int) dataset.MutationSummary {
	const topGenes = 10
	counts, ranked := make([]int, len(m.Genes)), order.Places(len(m.Genes))
	for _, change := range m.Changes {
		counts[change.Gene]++
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return counts[b] - counts[a] })
	summary := dataset.MutationSummary{Samples: len(m.Samples), Genes: len(m.Genes), Mutations: rows, FirstSamples: ingest.Preview(m.Samples)}
	for _, gene := range ranked[:min(len(ranked), topGenes)] {
		summary.TopGenes = append(summary.TopGenes, dataset.GeneCount{Gene: m.Genes[gene], Samples: counts[gene]})
	}
	return summary
}
