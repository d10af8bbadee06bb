// Package guess tells from a file's first rows what it holds, so that a file sent as the wrong kind
// is named as what it is. It answers only where the signs are plain.
package guess

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// A Kind completes the sentence "The file looks like …".
type Kind string

// What a file can be taken for.
const (
	Unknown   Kind = ""
	Matrix    Kind = "a matrix of numbers. Upload it to /v1/datasets/matrix"
	Clinical  Kind = "a clinical table. Upload it to /v1/datasets/clinical"
	GeneSets  Kind = "gene sets. Upload it to /v1/datasets/gene-sets"
	Pairs     Kind = "pairs of names. Upload it to /v1/datasets/interactions, or to /v1/datasets/gene-sets if the pairs are sets and their members"
	Mutations Kind = "a list of mutations (MAF). Upload it to /v1/datasets/mutations"
	IDMap     Kind = "a table of gene ids. Upload it to /v1/datasets/id-map"
	Variants  Kind = "variant calls (VCF). Convert it to a MAF, and upload that to /v1/datasets/mutations"
	Ontology  Kind = "an ontology (OBO), which has terms but no genes. Upload it to /v1/datasets/ontology, and then its annotations, as GAF, to /v1/datasets/gene-sets"
)

// Refusal names the kind, and the options that get the file read as it was sent.
func (k Kind) Refusal(options string) error {
	return ingest.InvalidFile("The file looks like %s. If it is not, say what its columns are with %s.", k, options)
}

// Explain replaces advice on repairing a file by the name of its kind, unless that is an expected one.
func (k Kind) Explain(err error, options string, expected ...Kind) error {
	if err == nil || k == Unknown || slices.Contains(expected, k) || problem.CodeOf(err) != problem.InvalidFile {
		return err
	}
	return k.Refusal(options)
}

var (
	timeName  = regexp.MustCompile(`^(os|pfs|pfi|dfs|dss|fu|survival|overallsurvival)?(time|days|months)$|^survival$|daysto(death|lastfollowup)`)
	eventName = regexp.MustCompile(`^(os|pfs|pfi|dfs|dss|fustat|death)$|^(os|pfs|pfi|dfs|dss|survival|overallsurvival)?(event|status)$|vitalstatus`)

	sourceName = regexp.MustCompile(`^(source|from|regulator|tf|mirna|pathway|set|geneset|gsname|term|(node|protein|gene)[1a])$|interactora$`)
	targetName = regexp.MustCompile(`^(target|targetgene|to|(node|protein|gene)[2b])$|interactorb$`)

	matrixStart = regexp.MustCompile(`^(#1\.[23]$|!Series_|#METABOLOMICS WORKBENCH)`)
)

// SIFRelations are the usual words between the two names of a SIF file.
var SIFRelations = table.Words(`pp pd pr rc cr gl pm mp interacts interactswith activates inhibits binds regulates
	incomplexwith controlsexpressionof controlsstatechangeof controlsphosphorylationof controlstransportof catalysisprecedes`)

func isSIF(r *table.Row) bool {
	return slices.Contains(SIFRelations, string(r.Cell(1))) && isName(r.Cell(2))
}

func namesDeathTimes(r *table.Row) bool { return bytes.HasSuffix(r.Cell(0), []byte("days_to_death")) }

// Of judges a table that has not been started.
func Of(t *table.Reader) Kind {
	const enough = 30
	rows := table.WithoutComments(t.Head)
	first := t.FirstWideRow()
	rows = rows[slices.Index(rows, first):]
	rows = rows[:min(len(rows), enough)]
	keys := table.NameKeys(first.Strings())
	if t.Head[0].Comment && t.Head[0].Size() == first.Size() { // a header behind #
		keys = append(keys, table.NameKeys(t.Head[0].Strings())...)
	}
	has := func(name *regexp.Regexp) bool {
		const fewNames = 500 // more are samples
		return slices.ContainsFunc(keys[:min(len(keys), fewNames)], name.MatchString)
	}
	most := func(holds func(*table.Row) bool) bool { return 2*table.CountRows(rows[1:], holds) > len(rows)-1 }
	start := t.Head[0].Cell(0)
	switch {
	case slices.Equal(keys, table.Words("source target")), slices.Equal(keys, table.Words("set gene description")): // as downloaded
		return Pairs
	case bytes.HasPrefix(start, []byte("##fileformat=VCF")):
		return Variants
	case bytes.HasPrefix(start, []byte("format-version:")):
		return Ontology
	case bytes.HasPrefix(start, []byte("!gaf-version")):
		return GeneSets
	case slices.Contains(keys, "tumorsamplebarcode") && (slices.Contains(keys, "variantclassification") || slices.Contains(keys, "hugosymbol")):
		return Mutations
	case startsWith(t.Head[0], "taxid geneid symbol locustag"), startsWith(t.Head[0], "hgncid symbol name locusgroup"): // NCBI; HGNC
		return IDMap
	case matrixStart.Match(start):
		return Matrix
	case isGMT(rows, t.IsGrid()):
		return GeneSets
	case has(timeName) && has(eventName), slices.ContainsFunc(t.Head, namesDeathTimes):
		return Clinical
	case most(isSIF):
		return Pairs
	case has(sourceName) && has(targetName) && most(func(r *table.Row) bool { return count(r, isName) >= 2 }):
		return Pairs
	case len(keys) <= 3 && has(sourceName) && !slices.Contains(keys, "mirna") && most(func(r *table.Row) bool { return isName(r.Cell(0)) && isName(r.Cell(1)) }):
		return Pairs
	case count(first, table.IsNumeric) == 0 && most(isValues), keys[0] == "hybridizationref":
		return Matrix
	}
	return Unknown
}

func startsWith(header *table.Row, keys string) bool {
	wanted, names := table.Words(keys), header.Strings()
	return len(names) >= len(wanted) && slices.Equal(table.NameKeys(names[:len(wanted)]), wanted)
}

// count counts the cells that pass a test, among the first of a row and ever fewer of the rest.
func count(r *table.Row, holds func(cell []byte) bool) int {
	passed := 0
	for column := 0; column < r.Size(); column += 1 + column/32 {
		if holds(r.Cell(column)) {
			passed++
		}
	}
	return passed
}

func isName(cell []byte) bool { return !table.IsMissing(cell) && !table.IsMeasurement(cell) }

// isValues reports whether a row is mostly numbers.
func isValues(r *table.Row) bool {
	numbers := count(r, table.IsNumeric)
	return numbers >= 2 && numbers >= 2*count(r, isName)
}

// isGMT reports whether the rows are lists of names, which no header spans.
func isGMT(rows []*table.Row, isGrid bool) bool {
	sizes, lists, isRagged := map[int]bool{}, 0, false
	for _, r := range rows {
		if r.Extent() >= 3 && count(r, table.IsMeasurement) == 0 && r.Filled() >= r.Extent()-1 {
			sizes[r.Extent()] = true
			lists++
		}
		isRagged = isRagged || r.Extent() > rows[0].Extent() || !isGrid && r.Size() != rows[0].Size()
	}
	return isRagged && len(sizes) >= min(3, max(2, len(rows))) && 10*lists >= 9*len(rows)
}
