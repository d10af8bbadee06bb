package ingest

import (
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/problem"
)

var (
	// idNames head a column of row ids. Where several do, the first in the file is used.
	idNames = words(`feature featureid id idref identifier name names rownames index gene genes geneid genename genenames
		symbol genesymbol hugosymbol hgncsymbol mgisymbol ensembl ensemblid ensemblgeneid externalgenename trackingid
		transcript transcriptid targetid probe probeid probeset probesetid ilmnid cpg mirna mirnaid protein proteinid proteinids
		accession uniprot uniprotid metabolite compositeelementref hybridizationref attribname
		sample samples sampleid patient patientid`)

	// annotationNames describe a feature, and are no samples even when they hold numbers.
	annotationNames = words(`entrez entrezid entrezgene entrezgeneid locusid ncbigeneid description genedescription
		chr chrom chromosome start end stop chromstart chromend startposition endposition position genomiccoordinate strand cytoband
		length genelength effectivelength transcriptlength width gccontent biotype genebiotype genetype gweight unnamed:0`)

	// summaryNames head rows that hold totals, or STAR's counts of unassigned reads.
	summaryNames = words(`total grand_total n_unmapped n_multimapping n_nofeature n_ambiguous`)

	// featureIDNames are those of idNames that a sample would not have.
	featureIDNames = idNames[:slices.Index(idNames, "sample")]
)

// A matrixLayout says what each column of a file is, and what its format promises.
type matrixLayout struct {
	id, fallbackID int      // the fallback names a row whose id is empty
	values         []int    // the columns of numbers
	names          []string // of those columns
	unnamed        []int    // columns that must stay empty
	text           []textCell

	flags         []int // "+" in any of these drops the row
	zeroIsMissing bool
	promisedRows  int // 0 if the format does not say
	isGEO         bool

	// headerless is the error to give unless the file ends as HTSeq's do, which have no header.
	headerless error
}

// A textCell is the first value of a column that was set aside only because it holds text.
type textCell struct {
	line, column int
	cell         []byte
}

func (o MatrixOptions) isHeader(cells []string) bool {
	first := max(0, slices.IndexFunc(cells, func(cell string) bool { return cell != "" }))
	isID := func(name string) bool { key := nameKey(name); return idNames.has(key) || annotationNames.has(key) }
	return isID(cells[first]) || isID(cells[len(cells)-1]) || mentions(cells, o.IDColumn)
}

// layOutMatrix finds the header and sorts the columns.
func layOutMatrix(t *table, options MatrixOptions) (*matrixLayout, error) {
	l := &matrixLayout{fallbackID: noColumn}
	l.isGEO = slices.ContainsFunc(t.head, func(r *row) bool { return string(r.cell(0)) == geoTableBegin })
	firstSample, err := l.start(t, options)
	if err != nil {
		return nil, err
	}
	if l.isGEO && len(t.head) == 0 {
		return nil, invalidFile("The table of this GEO series is empty, as it is for most sequencing studies. Upload the counts from the series' supplementary files.")
	}
	if err := t.checkHead(); err != nil {
		return nil, err
	}
	keys := nameKeys(t.header)
	if err := l.findID(t, keys, options.IDColumn); err != nil {
		return nil, err
	}
	if slices.Contains(keys, "majorityproteinids") {
		l.useMaxQuant(t, keys, &options)
	}
	if err := l.sortColumns(t, keys, firstSample, options); err != nil {
		return nil, err
	}
	for _, r := range t.head {
		for _, column := range l.values {
			t.numbers.observe(r.cell(column))
		}
	}
	return l, nil
}

// start moves the table to its first row of values, and returns the first column that may be a sample.
func (l *matrixLayout) start(t *table, options MatrixOptions) (int, error) {
	if version := string(t.head[0].cell(0)); (version == "#1.2" || version == "#1.3") && len(t.head) > 2 {
		return l.startGCT(t)
	}
	header := t.findHeader(options.isHeader, true)
	if options.IDColumn == "" && !options.isHeader(headerNames(header)) && t.holdsValues(header) {
		return 0, l.startHTSeq(t, header)
	}
	t.startBelow(header)
	if len(t.head) > 0 && nameKey(t.header[0]) == "hybridizationref" && t.head[0].count(isNumeric) == 0 {
		return 0, skipFirehoseHeader(t)
	}
	return 0, nil
}

// holdsValues reports whether a row is an id and then mostly numbers, just like the row below it.
func (t *table) holdsValues(r *row) bool {
	if below := t.head[slices.Index(t.head, r)+1:]; len(r.cell(0)) == 0 || len(below) > 0 && len(below[0].cells) > len(r.cells) && !t.lines.grid {
		return false
	}
	numbers := r.count(isNumeric)
	return numbers > 0 && numbers >= len(r.cells)-1-numbers-r.count(isMissing)
}

func (l *matrixLayout) findID(t *table, keys []string, option string) (err error) {
	if l.id, err = t.column("id_column", option); err != nil || l.id != noColumn {
		return err
	}
	for l.id = 0; l.id < t.width-1 && t.header[l.id] == "" && t.isEmpty(l.id); {
		l.id++
	}
	if err := t.checkShortHeader(idNames); err != nil {
		return err
	}
	// A first column of numbers is row numbers, Entrez ids or a sample. Names further right are better.
	if t.every(l.id, isNumeric) && !idNames.has(keys[l.id]) {
		isText := func(column int) bool { return t.every(column, func(cell []byte) bool { return !isNumeric(cell) }) }
		named := slices.IndexFunc(keys, idNames.has)
		switch {
		case named >= 0:
			l.id = named
		case keys[l.id] == "" && l.id+1 < t.width && isText(l.id+1) && t.isRowNumbers(l.id):
			l.id++
		case keys[l.id] != "" && !annotationNames.has(keys[l.id]) && (isText(t.width-1) || !t.every(l.id, isInteger)):
			return t.badCell(t.head[0].first, l.id, t.head[0].cell(l.id), "looks like a value, but the first column should hold ids. Say which column does with id_column=.")
		}
	}
	l.fallbackID = slices.Index(keys, "entrezgeneid") // cBioPortal leaves some symbols empty
	return nil
}

// isRowNumbers reports whether a column counts the rows, as R and pandas do.
func (t *table) isRowNumbers(column int) bool {
	first := string(t.head[0].cell(column))
	return (first == "0" || first == "1") && t.every(column, isInteger)
}

// cutPrefix removes a prefix as header names match, and reports whether a name remains.
func cutPrefix(name, prefix string) (string, bool) {
	if prefix == "" {
		return name, true
	}
	wanted := nameKey(prefix)
	for end := range name {
		switch key := nameKey(name[:end]); {
		case key == wanted:
			rest := strings.TrimSpace(strings.TrimLeft(name[end:], " ._-"))
			return rest, rest != ""
		case !strings.HasPrefix(wanted, key) || end > 4*len(prefix):
			return "", false
		}
	}
	return "", false
}

// keepName returns the name under which a feature or a sample is kept, if it is one.
func keepName(name string, isSample bool, prefix string) (string, bool) {
	if !isSample {
		return name, !htseqSummaries.has(name) && !isOneOf([]byte(name), summaryNames)
	}
	key := nameKey(name)
	if annotationNames.has(key) || featureIDNames.has(key) {
		return "", false
	}
	return cutPrefix(name, prefix)
}

func (l *matrixLayout) sortColumns(t *table, keys []string, firstSample int, options MatrixOptions) error {
	ignored := map[int]bool{}
	for _, name := range options.IgnoreColumns {
		column, err := t.column("ignore_columns", name)
		if err != nil {
			return err
		}
		ignored[column] = true
	}
	var setAside tally
	for column, header := range t.header {
		if column == l.id {
			continue
		}
		name, kept := keepName(header, !options.Transpose, options.SamplePrefix)
		isText := t.every(column, func(cell []byte) bool { return !isMeasurement(cell) })
		switch {
		case header == "" && (column < l.id || ignored[column]):
		case header == "" && !isText:
			l.unnamed = append(l.unnamed, column)
		case !kept || ignored[column] || column < firstSample || options.Transpose && column < l.id && idNames.has(keys[column]):
			setAside.add([]byte(header))
		case isText && firstSample == 0 && (options.SamplePrefix == "" || options.Transpose):
			r := t.head[slices.IndexFunc(t.head, func(r *row) bool { return !isMissing(r.cell(column)) })]
			l.text = append(l.text, textCell{r.first, column, r.cell(column)})
			setAside.add([]byte(header))
		default:
			l.values, l.names = append(l.values, column), append(l.names, name)
		}
	}
	setAside.note(&t.notes, "annotation_columns", "Columns that hold no measurements were set aside.")
	switch {
	case len(l.values) > 0:
		return nil
	case options.SamplePrefix != "" && !options.Transpose:
		return invalidOption("No column starts with the sample_prefix %s. The columns are %s.", problem.Quote(options.SamplePrefix), problem.List(t.header, 20))
	case len(l.text) > 0:
		return t.badCell(l.text[0].line, l.text[0].column, l.text[0].cell, "is not a number, and no column of the table holds numbers. If its cells were cut wrongly, give delimiter=.")
	}
	return invalidFile("The table has no column of numbers beside its ids. Its columns are %s.", problem.List(t.header, 20))
}
