package ingest

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/ids"
)

// A linkReader reads the pairs of names that both interactions and gene sets consist of.
type linkReader struct {
	*table
	linkLayout
	minScore float64

	links []link

	incomplete, negated, weak tally
	bestScore                 float64
}

// A link packs two indexes into one word, so that millions take little room and sort quickly.
type link uint64

func newLink(source, target int32) link { return link(source)<<32 | link(target) }
func (l link) source() int32            { return int32(l >> 32) }
func (l link) target() int32            { return int32(uint32(l)) }

func openLinks(ctx context.Context, source Source, tableOptions TableOptions, options LinkOptions, wantSets bool) (*linkReader, error) {
	t, err := openTable(ctx, source, tableOptions, options.isHeader)
	if err != nil {
		return nil, err
	}
	r := &linkReader{table: t}
	if tableOptions.Transpose {
		err = t.transpose(options.isHeader, true)
	}
	if err == nil {
		r.linkLayout, err = layOutLinks(t, options, source.FileName, wantSets)
	}
	if err != nil {
		t.close()
		return nil, err
	}
	return r, nil
}

// read calls add for each pair, while r.row is the row that holds it.
func (r *linkReader) read(add func(source, target []byte)) error {
	for r.next() {
		if !r.isAffirmed() {
			continue
		}
		source, added := r.row.cell(r.source), false
		offer := func(target []byte) {
			if isName(source) && isName(target) {
				add(source, target)
				added = true
			}
		}
		switch {
		case r.manyTargets:
			for column := r.target; column < len(r.row.cells); column++ {
				offer(r.row.cell(column))
			}
		case r.joinedTargets:
			for target := range bytes.FieldsFuncSeq(r.row.cell(r.target), func(c rune) bool { return strings.ContainsRune(",; ", c) }) {
				offer(trim(target))
			}
		default:
			offer(r.row.cell(r.target))
		}
		if !added {
			r.incomplete.addLine(r.row.first)
		}
	}
	r.incomplete.note(&r.notes, "incomplete_rows", "Rows that lack one of the two names were left out.")
	r.negated.note(&r.notes, "negated_annotations", "Annotations with the qualifier NOT were left out.")
	r.weak.note(&r.notes, "low_scores", "Rows with a score below min_score, or with none, were left out.")
	switch {
	case r.err != nil || len(r.links) > 0:
		return r.err
	case r.weak.count > 0:
		return invalidFile("No pair reaches min_score=%g: the highest score is %g. Give min_score in the file's own scale.", r.minScore, r.bestScore)
	}
	return invalidFile("The table is empty: no row pairs two different names. If they are in other columns, give source_column= and target_column=.")
}

// isAffirmed reports whether the row passes its qualifier and min_score.
func (r *linkReader) isAffirmed() bool {
	if bytes.HasPrefix(r.row.cell(r.qualifier), []byte("NOT")) {
		r.negated.addLine(r.row.first)
		return false
	}
	if r.minScore == 0 {
		return true
	}
	score := math.NaN()
	if cell := r.row.cell(r.score); string(cell) != "-" { // BioGRID's missing value
		var fault string
		if score, fault = r.numbers.read(cell); fault != "" {
			r.err = r.badCell(r.row.first, r.score, cell, fault)
			return false
		}
	}
	if score > r.bestScore {
		r.bestScore = score
	}
	if score >= r.minScore {
		return true
	}
	r.weak.addLine(r.row.first)
	return false
}

// isName is stricter than isMissing about case, since "na" and "nan" are genes of the fruit fly.
func isName(cell []byte) bool {
	switch string(cell) {
	case "", "-", "NA", "N/A", "n/a", "#N/A", "NaN", "null", "NULL":
		return false
	}
	return true
}

func (r *linkReader) addLink(source, target int32) {
	const linkBytes = 8
	r.hold(linkBytes)
	r.links = append(r.links, newLink(source, target))
}

// distinctLinks renumbers the links, sorts them and drops the repeats.
func (r *linkReader) distinctLinks(renumber func(link) link) []link {
	for i, l := range r.links {
		r.links[i] = renumber(l)
	}
	slices.Sort(r.links)
	links := slices.Compact(r.links)
	r.notes.AddCount("repeated_pairs", "Pairs that the file has more than once were kept once.", len(r.links)-len(links), nil)
	return links
}

// A nameIndex numbers names in the order of their first use.
type nameIndex struct {
	names   []string
	numbers map[string]int32
}

func (r *linkReader) number(x *nameIndex, name []byte) int32 {
	if number, ok := x.numbers[string(name)]; ok {
		return number
	}
	if x.numbers == nil {
		x.numbers = map[string]int32{}
	}
	if len(x.names) == r.limits.Features && r.err == nil {
		r.err = tooMany("distinct names", r.limits.Features, "--max-features")
	}
	number, kept := int32(len(x.names)), r.keep(name)
	x.names, x.numbers[kept] = append(x.names, kept), number
	return number
}

// noteSpellings reports names that will match the same gene, such as Myc and MYC.
func (r *linkReader) noteSpellings(names []string) {
	var others []string
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		key := ids.Gene(name)
		if seen[key] {
			others = append(others, name)
		}
		seen[key] = true
	}
	r.notes.Add("several_spellings", "Some names also occur in another case or version. Each spelling was kept: they match the same gene, but are separate regulators or sets.", others)
}

// sorted returns the names in order, and the new number of each. That makes a dataset independent
// of the order of its file's rows.
func (x *nameIndex) sorted() (names []string, renumbered []int32) {
	names, renumbered = slices.Sorted(slices.Values(x.names)), make([]int32, len(x.names))
	for i, name := range names {
		renumbered[x.numbers[name]] = int32(i)
	}
	return names, renumbered
}
