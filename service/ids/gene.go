// Package ids matches genes and samples across datasets, always by id and never by position.
//
// An exact match wins. Any looser match must be unique, so an id in doubt stays unmatched.
package ids

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Gene returns the key under which a gene matches: "tp53|7157" gives "TP53", and
// "ENSG00000141510.17" gives "ENSG00000141510". It does not allocate if id is its own key.
func Gene(id string) string {
	key := upper(id)
	if strings.IndexByte(key, '|') < 0 && strings.IndexByte(key, '.') < 0 {
		return key
	}
	if symbol, entrez, _ := strings.Cut(key, "|"); isDigits(entrez) && symbol != "?" && symbol != "" {
		key = symbol
	}
	if taxon, protein, _ := strings.Cut(key, "."); isDigits(taxon) && isEnsembl(protein) { // as in STRING
		return protein
	}
	if stable, version, _ := strings.Cut(key, "."); isDigits(version) && isEnsembl(stable) {
		return stable
	}
	return key
}

// Genes returns the keys of a list of genes: a matrix's features, a library's genes or a query.
// Beyond [Gene], it sees through R's rewriting of "HLA-B|3106" as "HLA.B.3106". One id cannot show
// that, since "NKX2.1" and "AC000061.1" are names in their own right, but a whole list can.
func Genes(list []string) []string {
	keys := make([]string, len(list))
	rewritten := endInEntrezIDs(list)
	for i, id := range list {
		if symbol, _, ok := cutNumber(id); ok && rewritten && symbol != "X." { // "X." was "?|"
			id = strings.ReplaceAll(symbol, ".", "-")
		}
		keys[i] = Gene(id)
	}
	return keys
}

// endInEntrezIDs reports whether nearly every id that ends in a number pairs a name of its own with
// a number of its own. Versions repeat their numbers, and numbered features repeat their name. Such
// ids need be only a third of the list, which may join several layers.
func endInEntrezIDs(list []string) bool {
	const fewest = 20
	numbered, symbols, numbers := 0, map[string]bool{}, map[string]bool{}
	for _, id := range list {
		symbol, number, ok := cutNumber(id)
		if !ok {
			continue
		}
		numbered++
		if strings.ContainsFunc(symbol, unicode.IsLetter) {
			symbols[symbol], numbers[number] = true, true
		}
	}
	return numbered >= max(fewest, len(list)/3) && 10*min(len(symbols), len(numbers)) >= 9*numbered
}

func cutNumber(id string) (name, number string, ok bool) {
	dot := strings.LastIndexByte(id, '.')
	if dot < 1 || !isDigits(id[dot+1:]) {
		return "", "", false
	}
	return id[:dot], id[dot+1:], true
}

func isEnsembl(id string) bool {
	const digits = 11
	return strings.HasPrefix(id, "ENS") && len(id) > digits+3 && isDigits(id[len(id)-digits:])
}

// Compare orders ids by their upper case, and then exactly.
func Compare(a, b string) int {
	x, y := a, b
	for x != "" && y != "" {
		r, xSize := utf8.DecodeRuneInString(x)
		s, ySize := utf8.DecodeRuneInString(y)
		if r != s {
			if order := cmp.Compare(unicode.ToUpper(r), unicode.ToUpper(s)); order != 0 {
				return order
			}
		}
		x, y = x[xSize:], y[ySize:]
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
}

// upper also composes accents, which macOS stores apart from their letters.
func upper(id string) string {
	for i := range len(id) {
		if id[i] >= utf8.RuneSelf {
			return strings.ToUpper(norm.NFC.String(id))
		}
	}
	return strings.ToUpper(id)
}

var dashes = strings.NewReplacer(".", "-", "_", "-")

// fold removes what R and people change in an id: its case, and its choice of ".", "_" or "-".
func fold(id string) string { return dashes.Replace(upper(id)) }

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
