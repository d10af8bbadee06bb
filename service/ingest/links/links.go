// Package links reads the pairs of names that both interactions and gene sets consist of.
package links

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/guess"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Options apply to both kinds of file that link names to genes: interactions and gene sets.
type Options struct {
	Layout       string `query:"layout" enum:"columns,gmt,lists,sif,gaf" doc:"The file's layout; lists is GMT without descriptions. By default it is found from the first rows."`
	SourceColumn string `query:"source_column" doc:"The column of regulators, first partners or set names, by name or by number from 1."`
	TargetColumn string `query:"target_column" doc:"The column of targets, second partners or members, by name or by number from 1."`
}

// A Reader reads the pairs of names that both interactions and gene sets consist of.
type Reader struct {
	*table.Reader
	Layout
	MinScore float64
	Skip     func(*table.Row) bool // leaves out a row, if it is set

	links      []Link
	lastSource int32

	incomplete, negated, weak ingest.Tally
	bestScore                 float64
}

// A Link packs two indexes into one word, so that millions take little room and sort quickly.
type Link uint64

// New returns the link between two names' numbers.
func New(source, target int32) Link { return Link(source)<<32 | Link(target) }

// Source is the number of the regulator, the first partner or the set.
func (l Link) Source() int32 { return int32(l >> 32) }

// Target is the number of the other name.
func (l Link) Target() int32 { return int32(uint32(l)) }

// Open finds a file's layout. Close the reader when done.
func Open(ctx context.Context, source ingest.Source, tableOptions ingest.TableOptions, options Options, wantSets bool) (*Reader, error) {
	t, err := table.Open(ctx, source, tableOptions, options.isHeader)
	if err != nil {
		return nil, err
	}
	r := &Reader{Reader: t}
	if tableOptions.Transpose {
		err = t.Transpose(options.isHeader, true)
	}
	if err == nil {
		err = r.layOut(options, source.FileName, wantSets)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return r, nil
}

// layOut first refuses other kinds of file, since almost any table could be read as pairs.
func (r *Reader) layOut(options Options, fileName string, wantSets bool) (err error) {
	kind := guess.Of(r.Reader)
	isOther := kind != guess.Unknown && kind != guess.GeneSets && kind != guess.Pairs
	if kind == guess.Matrix && !isMatrix(r.Reader, options) {
		isOther = false
	}
	if isOther && options == (Options{}) {
		return kind.Refusal("source_column= and target_column=, or layout=")
	}
	r.Layout, err = layOut(r.Reader, options, fileName, wantSets)
	return err
}

// Read calls add for each pair, while r.row is the row that holds it.
func (r *Reader) Read(add func(source, target []byte)) error {
	for r.Next() {
		if !r.isAffirmed() || r.Skip != nil && r.Skip(&r.Row) {
			continue
		}
		source, added := r.Row.Cell(r.source), false
		offer := func(target []byte) {
			if isName(source) && isName(target) {
				add(source, target)
				added = true
			}
		}
		switch {
		case r.manyTargets:
			for column := r.target; column < r.Row.Size(); column++ {
				offer(r.Row.Cell(column))
			}
		case r.joinedTargets:
			for target := range bytes.FieldsFuncSeq(r.Row.Cell(r.target), partsList) {
				offer(table.Trim(target))
			}
		case r.joinedSources && bytes.ContainsFunc(source, partsList) && isTerm(source):
			for source = range bytes.FieldsFuncSeq(source, partsList) {
				offer(r.Row.Cell(r.target))
			}
		default:
			offer(r.Row.Cell(r.target))
		}
		if !added {
			r.incomplete.AddLine(r.Row.First)
		}
	}
	r.incomplete.Note(&r.Notes, "incomplete_rows", "Rows that lack one of the two names were left out.")
	r.negated.Note(&r.Notes, "negated_annotations", "Annotations with the qualifier NOT were left out.")
	r.weak.Note(&r.Notes, "low_scores", "Rows with a score below min_score, or with none, were left out.")
	switch {
	case r.Err != nil || len(r.links) > 0:
		return r.Err
	case r.weak.Count > 0:
		return ingest.InvalidFile("No pair reaches min_score=%g: the highest score is %g. Give min_score in the file's own scale.", r.MinScore, r.bestScore)
	}
	return ingest.InvalidFile("The table is empty: no row pairs two different names. If they are in other columns, give source_column= and target_column=.")
}

func partsList(c rune) bool { return strings.ContainsRune(",; ", c) }

// isAffirmed reports whether the row passes its qualifier and min_score.
func (r *Reader) isAffirmed() bool {
	if bytes.HasPrefix(r.Row.Cell(r.qualifier), []byte("NOT")) {
		r.negated.AddLine(r.Row.First)
		return false
	}
	if r.MinScore == 0 {
		return true
	}
	score := math.NaN()
	if cell := r.Row.Cell(r.Score); string(cell) != "-" { // BioGRID's missing value
		var fault string
		if score, fault = r.Numbers.Number(&r.Row, r.Score); fault != "" {
			r.Err = r.BadCell(r.Row.First, r.Score, cell, fault)
			return false
		}
	}
	if score > r.bestScore {
		r.bestScore = score
	}
	if score >= r.MinScore {
		return true
	}
	r.weak.AddLine(r.Row.First)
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

// AddLink keeps a pair of names' numbers.
func (r *Reader) AddLink(source, target int32) {
	const linkBytes, batch = 8, 1024
	if len(r.links)%batch == 0 {
		r.Hold(batch * linkBytes)
		r.Use(batch * 2 * linkBytes) // room to grow, and then its place in the dataset and in the stored form
	}
	r.links = append(r.links, New(source, target))
}

// DistinctLinks renumbers the links, sorts them and drops the repeats.
func (r *Reader) DistinctLinks(renumber func(Link) Link) []Link {
	for i, l := range r.links {
		r.links[i] = renumber(l)
	}
	order.SortWords(r.links)
	links := slices.Compact(r.links)
	r.Notes.AddCount("repeated_pairs", "Pairs that the file has more than once were kept once.", len(r.links)-len(links), nil)
	return links
}

// A NameIndex numbers names in the order of their first use.
type NameIndex struct {
	Names   []string
	numbers map[string]int32
}

// Number returns a name's number in x, and adds the name if it is new.
func (r *Reader) Number(x *NameIndex, name []byte) int32 {
	if number, ok := x.numbers[string(name)]; ok {
		return number
	}
	if x.numbers == nil {
		x.numbers = map[string]int32{}
	}
	if len(x.Names) == r.Limits.Features && r.Err == nil {
		r.Err = ingest.TooMany("distinct names", r.Limits.Features, "--max-features")
	}
	r.Use(3 * table.MapEntryBytes) // here, among the sorted names, and in the search for other spellings
	number, kept := int32(len(x.Names)), r.Keep(name)
	x.Names, x.numbers[kept] = append(x.Names, kept), number
	return number
}

// SourceNumber is [Reader.Number] for the first name of a pair, which is mostly that of the pair before.
func (r *Reader) SourceNumber(x *NameIndex, name []byte) int32 {
	if len(x.Names) == 0 || x.Names[r.lastSource] != string(name) {
		r.lastSource = r.Number(x, name)
	}
	return r.lastSource
}

// NoteSpellings reports names that will match the same gene, such as Myc and MYC.
func (r *Reader) NoteSpellings(names []string) {
	var others []string
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		key := ids.Gene(name)
		if seen[key] {
			others = append(others, name)
		}
		seen[key] = true
	}
	r.Notes.Add("several_spellings", "Some names also occur in another case or version. Each spelling was kept: they match the same gene, but are separate regulators or sets.", others)
}

// Sorted returns the names in order, and the new number of each. That makes a dataset independent
// of the order of its file's rows.
func (x *NameIndex) Sorted() (names []string, renumbered []int32) {
	names, renumbered = slices.Sorted(slices.Values(x.Names)), make([]int32, len(x.Names))
	for i, name := range names {
		renumbered[x.numbers[name]] = int32(i)
	}
	return names, renumbered
}

// IsGAF reports whether the rows are annotations of the Gene Ontology.
func (r *Reader) IsGAF() bool { return r.Layout == gafLayout }

// IsGMT reports whether each row is a whole set.
func (r *Reader) IsGMT() bool { return r.Layout == gmtLayout || r.Layout == listLayout }
