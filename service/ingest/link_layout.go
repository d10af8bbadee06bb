package ingest

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"
)

// A linkLayout says where a file of interactions or gene sets has its names.
type linkLayout struct {
	source, target     int
	description, score int  // noColumn if absent
	qualifier          int  // GAF's, which can negate a row; else noColumn
	manyTargets        bool // every cell from target on is one, as in GMT and SIF
	joinedTargets      bool // the target cell is a list
}

var (
	gmtLayout = linkLayout{source: 0, description: 1, target: 2, manyTargets: true, score: noColumn, qualifier: noColumn}
	sifLayout = linkLayout{source: 0, target: 2, manyTargets: true, description: noColumn, score: noColumn, qualifier: noColumn}
	gafLayout = linkLayout{source: 4, target: 2, qualifier: 3, description: noColumn, score: noColumn}

	// namedLayouts has no entry for "columns", whose places depend on the header.
	namedLayouts = map[string]*linkLayout{"gmt": &gmtLayout, "sif": &sifLayout, "gaf": &gafLayout, "columns": nil}
)

// knownPairs are the headers of the usual sources, with symbols before other ids.
var knownPairs = []struct{ sources, targets vocabulary }{
	{words("officialsymbolinteractora officialsymbola"), words("officialsymbolinteractorb officialsymbolb")}, // BioGRID
	{words("sourcegenesymbol"), words("targetgenesymbol")},                                                   // OmniPath
	{words("preferrednamea node1 protein1"), words("preferrednameb node2 protein2")},                         // STRING
	{words("symbola genea gene1 proteina interactora"), words("symbolb geneb gene2 proteinb interactorb")},
	{words("from"), words("to")},
	{
		words(`set setname geneset gsname regulator tf transcriptionfactor mirna mirnaname maturemirnaid mirfamily
			pathway pathwayname pathwayid term termid termname goid module cluster source`),
		words("targetgene targetsymbol genesymbol target gene genes symbol genename member geneid"),
	},
}

var (
	descriptionNames = words("description gsdescription termname pathwayname")
	scoreNames       = words("combinedscore score")

	// headerWords are what else people call such columns, without a final 1, 2, A or B.
	headerWords = words(`gene protein node source target regulator tf mirn interactor partner symbol name id set pathway term
		probe cpg kinase substrate bait prey ligand receptor from to`)

	sifRelations = words(`pp pd pr rc cr gl pm mp interacts interactswith activates inhibits binds regulates
		incomplexwith controlsexpressionof controlsstatechangeof controlsphosphorylationof controlstransportof catalysisprecedes`)
)

func findPair(cells []string) (source, target int, ok bool) {
	keys := nameKeys(cells)
	for _, pair := range knownPairs {
		if source, target = pair.sources.find(keys), pair.targets.find(keys); source != noColumn && target != noColumn {
			return source, target, true
		}
	}
	return noColumn, noColumn, false
}

func (o LinkOptions) isHeader(cells []string) bool {
	_, _, known := findPair(cells)
	return known || mentions(cells, o.SourceColumn, o.TargetColumn)
}

// layOutLinks moves the table to its first row of data. wantSets says that one row for each name,
// which would be odd for gene sets, speaks for GMT.
func layOutLinks(t *table, options LinkOptions, fileName string, wantSets bool) (linkLayout, error) {
	layout, err := choose("layout", options.Layout, namedLayouts)
	if err != nil {
		return linkLayout{}, err
	}
	first := t.findHeader(options.isHeader, false)
	hasHeader := options.isHeader(headerNames(first)) && !t.namesRecur(first)
	if options == (LinkOptions{}) && !hasHeader {
		layout = t.recognizeLayout(fileName, wantSets)
	}
	if layout != nil {
		t.startWithoutHeader(t.firstWideRow())
		return *layout, nil
	}
	if hasHeader || first.comment || t.looksLikeHeader(first) {
		t.startBelow(first)
	} else {
		t.startWithoutHeader(first)
		t.width = len(first.cells)
		for _, r := range t.head {
			if t.lines.grid { // where a row ends at its last value
				t.width = max(t.width, len(r.cells))
			}
		}
		t.notes.Add("no_header", "The table seems to have no header, so its first row was read as data. If it is a header, skip it with skip_rows=.", []string{strings.Join(preview(first.strings()), " ")})
	}
	if err := t.checkHead(); err != nil {
		return linkLayout{}, err
	}
	if t.shortHeader && !t.every(0, isInteger) && options.SourceColumn == "" { // R would have row numbers there
		return linkLayout{}, t.lacksName()
	}
	return t.chooseLinkColumns(options)
}

func (t *table) recognizeLayout(fileName string, wantSets bool) *linkLayout {
	if layout := namedLayouts[strings.TrimPrefix(path.Ext(strings.TrimSuffix(strings.ToLower(fileName), ".gz")), ".")]; layout != nil {
		return layout
	}
	rows := slices.DeleteFunc(withoutComments(t.head), func(r *row) bool { return r.extent() < 3 })
	most := func(holds func(*row) bool) bool { return 2*countRows(rows, holds) > len(rows) }
	distinct := func(column int) int {
		values := map[string]bool{}
		for _, r := range rows {
			values[string(r.cell(column))] = true
		}
		return len(values)
	}
	if 2*len(rows) < countRows(withoutComments(t.head), func(r *row) bool { return r.filled() > 1 }) || len(rows) == 0 {
		return nil
	}
	isScored := most(func(r *row) bool { return isNumeric(r.cell(2)) && !isInteger(r.cell(2)) })
	isRagged := slices.ContainsFunc(rows, func(r *row) bool { return r.extent() > rows[0].extent()+1 || r.extent() < rows[0].extent()-1 })
	isDescribed := most(func(r *row) bool { return isMissing(r.cell(1)) || bytes.ContainsAny(r.cell(1), " /") })
	hasFewWords := len(rows) >= 10 && 3*distinct(1) <= distinct(2) && most(func(r *row) bool {
		return !isNumeric(r.cell(2)) && !bytes.ContainsFunc(r.cell(1), func(c rune) bool { return unicode.IsUpper(c) || unicode.IsDigit(c) })
	})
	ownRows := distinct(0) == len(rows)
	switch {
	case most(func(r *row) bool { return len(r.cells) >= 15 && bytes.HasPrefix(r.cell(4), []byte("GO:")) }):
		return &gafLayout
	case most(func(r *row) bool { return sifRelations.has(nameKey(string(r.cell(1)))) }):
		return &sifLayout
	case isScored || t.isEmpty(0):
		return nil
	case ownRows && (wantSets || isDescribed) || isRagged && (isDescribed || wantSets && 2*distinct(0) > len(rows)):
		return &gmtLayout
	case hasFewWords:
		return &sifLayout
	}
	return nil
}

// stem is a name's key without what numbers it.
func stem(cell []byte) string {
	key := strings.TrimRight(nameKey(string(cell)), "0123456789")
	if trimmed := strings.TrimRight(key, "ab"); len(trimmed) == len(key)-1 {
		return trimmed
	}
	return key
}

// namesRecur reports whether a row such as "gene1 gene2" has its like below it, and so is data.
func (t *table) namesRecur(first *row) bool {
	below := t.head[slices.Index(t.head, first)+1:]
	isNumbered := bytes.ContainsAny(first.cell(0), "12") || bytes.HasSuffix(bytes.ToLower(first.cell(0)), []byte("a"))
	return isNumbered && 2*countRows(below, func(r *row) bool { return stem(r.cell(0)) == stem(first.cell(0)) }) > len(below)
}

// looksLikeHeader judges a first row whose names are of no known source.
func (t *table) looksLikeHeader(first *row) bool {
	below := withoutComments(t.head[slices.Index(t.head, first)+1:])
	for column := range first.cells {
		cell := first.cell(column)
		word := stem(cell)
		isAlone := !slices.ContainsFunc(below, func(r *row) bool { return stem(r.cell(column)) == word })
		// TF is also the gene for transferrin, and SET a gene too.
		if headerWords.has(word) && isAlone && string(cell) != "TF" && string(cell) != "SET" {
			return true
		}
		if bytes.ContainsFunc(cell, unicode.IsLetter) && !isMissing(cell) && !isNumeric(cell) && len(below) > 0 &&
			countRows(below, func(r *row) bool { return isNumeric(r.cell(column)) }) == len(below) {
			return true
		}
	}
	return false
}

func (t *table) chooseLinkColumns(options LinkOptions) (l linkLayout, err error) {
	if l.source, err = t.column("source_column", options.SourceColumn); err != nil {
		return l, err
	}
	if l.target, err = t.column("target_column", options.TargetColumn); err != nil {
		return l, err
	}
	// What no option names is the known pair's, or else the first column with names that is free.
	var candidates []int
	for column := 0; column < t.width && len(candidates) < 3; column++ {
		if !t.isEmpty(column) && (t.header == nil || t.header[column] != "") {
			candidates = append(candidates, column)
		}
	}
	knownSource, knownTarget, _ := findPair(t.header)
	for _, role := range []struct {
		column, other *int
		known         int
	}{{&l.source, &l.target, knownSource}, {&l.target, &l.source, knownTarget}} {
		for _, column := range slices.Concat([]int{role.known}, candidates) {
			if *role.column == noColumn && column != *role.other {
				*role.column = column
			}
		}
	}
	if l.source == noColumn || l.target == noColumn {
		return l, invalidFile("The table needs two columns of names, but has only one.")
	}
	if l.source == l.target {
		return l, invalidOption("source_column and target_column name the same column.")
	}
	for _, column := range []int{l.source, l.target} {
		if options == (LinkOptions{}) && knownSource == noColumn && t.every(column, isNumeric) && !t.every(column, isInteger) {
			return l, t.badCell(t.head[0].first, column, t.head[0].cell(column), "is a number, not a name. Say which columns hold the names with source_column= and target_column=.")
		}
	}
	keys := nameKeys(t.header)
	l.description, l.score, l.qualifier = descriptionNames.find(keys), scoreNames.find(keys), noColumn
	if l.description == l.source {
		l.description = noColumn
	}
	l.joinedTargets = t.header != nil && keys[l.target] == "genes"
	return l, nil
}
