package links

import (
	"bytes"
	"regexp"
	"slices"
	"unicode"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

const termPattern = `(GO:|HP:|MP:|R-[A-Z]{3}-|(path:)?(hsa|mmu|rno|map|ko)|WP|IPR|PF)\d{3,}`

// termList matches the ids of ontologies' and databases' terms, one or several.
var termList = regexp.MustCompile(`^` + termPattern + `([,; ]+` + termPattern + `)*[,;]?$`)

func isTerm(cell []byte) bool { return termList.Match(cell) }

var (
	setWords  = table.Words("set term pathway go module cluster category signature")
	geneWords = table.Words("gene protein symbol feature probe transcript locus")
)

// orient turns round a table that has the gene before its set, and refuses one that only seems to.
func (l *Layout) orient(t *table.Reader, wantSets bool) error {
	const fewestRows = 10
	isNamed := func(column int, words table.Vocabulary) bool {
		return t.Header != nil && words.HasWord(t.Header[column])
	}
	switch {
	case t.Most(l.source, isTerm):
	case t.Most(l.target, isTerm), wantSets && isNamed(l.source, geneWords) && !isNamed(l.source, setWords) && isNamed(l.target, setWords):
		l.source, l.target = l.target, l.source
	case wantSets && len(t.Head) >= fewestRows && table.Distinct(t.Head, l.source) == len(t.Head) && 3*table.Distinct(t.Head, l.target) <= len(t.Head):
		return ingest.InvalidFile("Column %d has another name in each row, while column %d repeats, so the genes seem to come before their sets. "+
			"Give source_column=%[2]d and target_column=%[1]d if so, and the reverse if not.", l.source+1, l.target+1)
	}
	return nil
}

// lacksDescriptions reports whether the second cells of a GMT are genes: they are members of other
// sets, or else are spelt as the members are.
func lacksDescriptions(t *table.Reader) bool {
	rows := slices.DeleteFunc(table.WithoutComments(t.Head), func(r *table.Row) bool { return r.Extent() < 3 })
	isMember := map[string]bool{}
	for _, r := range rows {
		isMember[string(r.Cell(1))] = false
	}
	for _, r := range rows {
		for column := 2; column < r.Size(); column++ {
			if _, isSecond := isMember[string(r.Cell(column))]; isSecond {
				isMember[string(r.Cell(column))] = true
			}
		}
	}
	couldBeGene := func(r *table.Row) bool {
		second := r.Cell(1)
		return !table.IsMissing(second) && !bytes.ContainsAny(second, " /:") && !bytes.Contains(r.Cell(0), second) && !isTerm(second)
	}
	if len(rows) < 2 || 10*table.CountRows(rows, couldBeGene) < 9*len(rows) || 2*len(isMember) <= len(rows) {
		return false
	}
	if 2*table.CountRows(rows, func(r *table.Row) bool { return isMember[string(r.Cell(1))] }) > len(rows) {
		return true
	}
	// Codes such as M5890 and M5891 share their letters, which genes do only if the members do too.
	lead := func(cell []byte) string {
		return string(bytes.TrimRightFunc(cell, func(c rune) bool { return !unicode.IsLetter(c) }))
	}
	areCodes := !slices.ContainsFunc(rows, func(r *table.Row) bool { return lead(r.Cell(1)) != lead(rows[0].Cell(1)) })
	isAlike := func(r *table.Row) bool {
		second, third := r.Cell(1), r.Cell(2)
		if areCodes {
			return lead(second) != "" && lead(second) == lead(third)
		}
		return isUpper(second) == isUpper(third) && len(second) <= len(third)+6
	}
	numbered := table.CountRows(rows, func(r *table.Row) bool { return bytes.ContainsFunc(r.Cell(1), unicode.IsDigit) })
	return len(rows) >= 3 && 3*numbered >= len(rows) && 5*table.CountRows(rows, isAlike) >= 4*len(rows)
}

func isUpper(cell []byte) bool { return !bytes.ContainsFunc(cell, unicode.IsLower) }

// isMatrix tells a matrix from pairs with many scores, and from sets of Entrez ids: it has no known
// header, and rows of one length with numbers from the second cell on.
func isMatrix(t *table.Reader, options Options) bool {
	rows := table.WithoutComments(t.Head)
	last := rows[len(rows)-1]
	hasValues := func(r *table.Row) bool {
		return table.IsNumeric(r.Cell(1)) || table.IsMissing(r.Cell(1)) && r.Size() == last.Size()
	}
	isWide := 2*table.CountRows(rows, func(r *table.Row) bool { return r.Size() == last.Size() && r.Size() > 3 }) > len(rows)
	ownRows := 4*table.Distinct(rows, 0) > 3*len(rows)
	if t.Head[0].Comment && isWide {
		ownRows = true // below GCT's sizes or GEO's descriptions
	}
	return !options.isHeader(t.FirstWideRow().Strings()) && ownRows && (2*table.CountRows(rows, hasValues) > len(rows) || isWide)
}
