package links

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/guess"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// A Layout says where a file of interactions or gene sets has its names.
type Layout struct {
	source, target     int
	Description, Score int  // noColumn if absent
	qualifier          int  // GAF's, which can negate a row; else noColumn
	manyTargets        bool // every cell from target on is one, as in GMT and SIF
	joinedTargets      bool // the target cell is a list
	joinedSources      bool // the source cell is a list of terms
}

var (
	gmtLayout  = Layout{source: 0, Description: 1, target: 2, manyTargets: true, Score: table.NoColumn, qualifier: table.NoColumn}
	listLayout = Layout{source: 0, target: 1, manyTargets: true, Description: table.NoColumn, Score: table.NoColumn, qualifier: table.NoColumn}
	sifLayout  = Layout{source: 0, target: 2, manyTargets: true, Description: table.NoColumn, Score: table.NoColumn, qualifier: table.NoColumn}
	gafLayout  = Layout{source: 4, target: 2, qualifier: 3, Description: table.NoColumn, Score: table.NoColumn}

	// namedLayouts has no entry for "columns", whose places depend on the header.
	namedLayouts = map[string]*Layout{"gmt": &gmtLayout, "lists": &listLayout, "sif": &sifLayout, "gaf": &gafLayout, "columns": nil}
)

// knownPairs are the headers of the usual sources, with symbols before other ids.
var knownPairs = []struct{ sources, targets table.Vocabulary }{
	{table.Words("officialsymbolinteractora officialsymbola"), table.Words("officialsymbolinteractorb officialsymbolb")}, // BioGRID
	{table.Words("sourcegenesymbol"), table.Words("targetgenesymbol")},                                                   // OmniPath
	{table.Words("preferrednamea node1 protein1"), table.Words("preferrednameb node2 protein2")},                         // STRING
	{table.Words("symbola genea gene1 proteina interactora"), table.Words("symbolb geneb gene2 proteinb interactorb")},
	{table.Words("from"), table.Words("to")},
	{
		table.Words(`set setname geneset gsname regulator tf transcriptionfactor mirna mirnaname maturemirnaid mirfamily
			pathway pathwayname pathwayid term termid termname goid goterm go module cluster source`),
		table.Words("targetgene targetsymbol genesymbol target gene genes symbol genename member geneid proteinid"),
	},
}

var (
	descriptionNames = table.Words("description gsdescription termname pathwayname")
	scoreNames       = table.Words("combinedscore score")

	// headerWords are what else people call such columns, without a final 1, 2, A or B.
	headerWords = table.Words(`gene protein node source target regulator tf mirn interactor partner symbol name id set pathway term
		probe cpg kinase substrate bait prey ligand receptor from to`)
)

func findPair(cells []string) (source, target int, ok bool) {
	keys := table.NameKeys(cells)
	for _, pair := range knownPairs {
		if source, target = pair.sources.Find(keys), pair.targets.Find(keys); source != table.NoColumn && target != table.NoColumn {
			return source, target, true
		}
	}
	return table.NoColumn, table.NoColumn, false
}

func (o Options) isHeader(cells []string) bool {
	_, _, known := findPair(cells)
	return known || table.Mentions(cells, o.SourceColumn, o.TargetColumn)
}

// layOut moves the table to its first row of data. wantSets says that one row for each name,
// which would be odd for gene sets, speaks for GMT.
func layOut(t *table.Reader, options Options, fileName string, wantSets bool) (Layout, error) {
	layout, err := ingest.Choose("layout", options.Layout, namedLayouts)
	if err != nil {
		return Layout{}, err
	}
	first := t.FindHeader(options.isHeader, false)
	hasHeader := options.isHeader(table.HeaderNames(first)) && !namesRecur(t, first)
	if options == (Options{}) && !hasHeader {
		layout = recognizeLayout(t, fileName, wantSets)
		if layout == &gmtLayout && lacksDescriptions(t) {
			layout = &listLayout
			t.Notes.Add("no_descriptions", "The second cell of each row looks like a gene, so it was read as a member. If it is a description, give layout=gmt.",
				[]string{string(t.FirstWideRow().Cell(1))})
		}
	}
	if layout != nil {
		t.StartWithoutHeader(t.FirstWideRow())
		return *layout, nil
	}
	if hasHeader || first.Comment || looksLikeHeader(t, first) {
		t.StartBelow(first)
	} else {
		t.StartWithoutHeader(first)
		t.Width = first.Size()
		for _, r := range t.Head {
			if t.IsGrid() { // where a row ends at its last value
				t.Width = max(t.Width, r.Size())
			}
		}
		t.Notes.Add("no_header", "The table seems to have no header, so its first row was read as data. If it is a header, skip it with skip_rows=.", []string{strings.Join(ingest.Preview(first.Strings()), " ")})
	}
	if err := t.CheckHead(); err != nil {
		return Layout{}, err
	}
	if t.ShortHeader && !t.Every(0, table.IsInteger) && options.SourceColumn == "" { // R would have row numbers there
		return Layout{}, t.LacksName()
	}
	return chooseLinkColumns(t, options, wantSets)
}

func recognizeLayout(t *table.Reader, fileName string, wantSets bool) *Layout {
	if layout := namedLayouts[strings.TrimPrefix(path.Ext(strings.TrimSuffix(strings.ToLower(fileName), ".gz")), ".")]; layout != nil {
		return layout
	}
	rows := slices.DeleteFunc(table.WithoutComments(t.Head), func(r *table.Row) bool { return r.Extent() < 3 })
	most := func(holds func(*table.Row) bool) bool { return 2*table.CountRows(rows, holds) > len(rows) }
	distinct := func(column int) int { return table.Distinct(rows, column) }
	if 2*len(rows) < table.CountRows(table.WithoutComments(t.Head), func(r *table.Row) bool { return r.Filled() > 1 }) || len(rows) == 0 {
		return nil
	}
	isScored := most(func(r *table.Row) bool { return table.IsNumeric(r.Cell(2)) && !table.IsInteger(r.Cell(2)) })
	isRagged := slices.ContainsFunc(rows, func(r *table.Row) bool { return r.Extent() > rows[0].Extent()+1 || r.Extent() < rows[0].Extent()-1 })
	isDescribed := most(func(r *table.Row) bool { return table.IsMissing(r.Cell(1)) || bytes.ContainsAny(r.Cell(1), " /") })
	hasFewWords := len(rows) >= 10 && 3*distinct(1) <= distinct(2) && most(func(r *table.Row) bool {
		return !table.IsNumeric(r.Cell(2)) && !bytes.ContainsFunc(r.Cell(1), func(c rune) bool { return unicode.IsUpper(c) || unicode.IsDigit(c) })
	})
	ownRows := distinct(0) == len(rows)
	switch {
	case most(func(r *table.Row) bool { return r.Size() >= 15 && bytes.HasPrefix(r.Cell(4), []byte("GO:")) }):
		return &gafLayout
	case most(func(r *table.Row) bool { return guess.SIFRelations.Has(table.NameKey(string(r.Cell(1)))) }):
		return &sifLayout
	case isScored || t.IsEmpty(0):
		return nil
	case ownRows && (wantSets || isDescribed || isRagged) || isRagged && (isDescribed || wantSets && 2*distinct(0) > len(rows)):
		return &gmtLayout
	case hasFewWords:
		return &sifLayout
	}
	return nil
}

// stem is a name's key without what numbers it.
func stem(cell []byte) string {
	key := strings.TrimRight(table.NameKey(string(cell)), "0123456789")
	if trimmed := strings.TrimRight(key, "ab"); len(trimmed) == len(key)-1 {
		return trimmed
	}
	return key
}

// namesRecur reports whether a row such as "gene1 gene2" has its like below it, and so is data.
func namesRecur(t *table.Reader, first *table.Row) bool {
	below := t.Head[slices.Index(t.Head, first)+1:]
	isNumbered := bytes.ContainsAny(first.Cell(0), "12") || bytes.HasSuffix(bytes.ToLower(first.Cell(0)), []byte("a"))
	isAlike := func(r *table.Row) bool { return bytes.Equal(spelling(r.Cell(0)), spelling(first.Cell(0))) }
	return isNumbered && 2*table.CountRows(below, isAlike) > len(below)
}

// spelling is a name as it was typed, without its number or else its last letter.
func spelling(cell []byte) []byte {
	if unnumbered := bytes.TrimRight(cell, "0123456789"); len(unnumbered) < len(cell) {
		return unnumbered
	}
	return cell[:max(len(cell)-1, 0)]
}

// looksLikeHeader judges a first row whose names are of no known source.
func looksLikeHeader(t *table.Reader, first *table.Row) bool {
	below := table.WithoutComments(t.Head[slices.Index(t.Head, first)+1:])
	for column := range first.Size() {
		cell := first.Cell(column)
		word := stem(cell)
		isAlone := !slices.ContainsFunc(below, func(r *table.Row) bool { return stem(r.Cell(column)) == word })
		// TF is also the gene for transferrin, and SET a gene too.
		if headerWords.Has(word) && isAlone && string(cell) != "TF" && string(cell) != "SET" {
			return true
		}
		if isName(cell) && !isTerm(cell) && 2*table.CountRows(below, func(r *table.Row) bool { return isTerm(r.Cell(column)) }) > len(below) {
			return true
		}
		if bytes.ContainsFunc(cell, unicode.IsLetter) && !table.IsMissing(cell) && !table.IsNumeric(cell) && len(below) > 0 &&
			table.CountRows(below, func(r *table.Row) bool { return table.IsNumeric(r.Cell(column)) }) == len(below) {
			return true
		}
	}
	return false
}

func chooseLinkColumns(t *table.Reader, options Options, wantSets bool) (l Layout, err error) {
	if l.source, err = t.Column("source_column", options.SourceColumn); err != nil {
		return l, err
	}
	if l.target, err = t.Column("target_column", options.TargetColumn); err != nil {
		return l, err
	}
	// What no option names is the known pair's, or else the first column with names that is free.
	var candidates []int
	for column := 0; column < t.Width && len(candidates) < 3; column++ {
		if !t.IsEmpty(column) && (t.Header == nil || t.Header[column] != "") {
			candidates = append(candidates, column)
		}
	}
	knownSource, knownTarget, _ := findPair(t.Header)
	for _, role := range []struct {
		column, other *int
		known         int
	}{{&l.source, &l.target, knownSource}, {&l.target, &l.source, knownTarget}} {
		for _, column := range slices.Concat([]int{role.known}, candidates) {
			if *role.column == table.NoColumn && column != *role.other {
				*role.column = column
			}
		}
	}
	if l.source == table.NoColumn || l.target == table.NoColumn {
		return l, ingest.InvalidFile("The table needs two columns of names, but has only one.")
	}
	if l.source == l.target {
		return l, ingest.InvalidOption("source_column and target_column name the same column.")
	}
	for _, column := range []int{l.source, l.target} {
		if options == (Options{}) && knownSource == table.NoColumn && t.Every(column, table.IsNumeric) && !t.Every(column, table.IsInteger) {
			return l, t.BadCell(t.Head[0].First, column, t.Head[0].Cell(column), "is a number, not a name. Say which columns hold the names with source_column= and target_column=.")
		}
	}
	if options.SourceColumn+options.TargetColumn == "" && knownSource == table.NoColumn {
		if err := l.orient(t, wantSets); err != nil {
			return l, err
		}
	}
	l.joinedSources = t.Most(l.source, isTerm)
	keys := table.NameKeys(t.Header)
	l.Description, l.Score, l.qualifier = descriptionNames.Find(keys), scoreNames.Find(keys), table.NoColumn
	if l.Description == l.source {
		l.Description = table.NoColumn
	}
	l.joinedTargets = t.Header != nil && keys[l.target] == "genes"
	return l, nil
}
