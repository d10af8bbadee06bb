package matrix

import (
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

var (
	// idNames head a column of row ids. Where several do, the first in the file is used.
	idNames = table.Words(`feature featureid id idref identifier name names rownames index gene genes geneid genename genenames
		symbol genesymbol hugosymbol hgncsymbol mgisymbol ensembl ensemblid ensemblgeneid externalgenename trackingid
		transcript transcriptid targetid probe probeid probeset probesetid ilmnid cpg mirna mirnaid protein proteinid proteinids
		accession uniprot uniprotid metabolite compositeelementref hybridizationref attribname
		sample samples sampleid patient patientid`)

	// annotationNames describe a feature, and are no samples even when they hold numbers.
	annotationNames = table.Words(`entrez entrezid entrezgene entrezgeneid locusid ncbigeneid description genedescription
		chr chrom chromosome start end stop chromstart chromend startposition endposition position genomiccoordinate strand cytoband
		length genelength effectivelength transcriptlength width gccontent biotype genebiotype genetype gweight unnamed:0`)

	// summaryNames head rows that hold totals, or STAR's counts of unassigned reads.
	summaryNames = table.Words(`total grand_total n_unmapped n_multimapping n_nofeature n_ambiguous`)

	// featureIDNames are those of idNames that a sample would not have.
	featureIDNames = idNames[:slices.Index(idNames, "sample")]
)

// A layout says what each column of a file is, and what its format promises.
type layout struct {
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

func (o Options) isHeader(cells []string) bool {
	first := max(0, slices.IndexFunc(cells, func(cell string) bool { return cell != "" }))
	isID := func(name string) bool {
		key := table.NameKey(name)
		return idNames.Has(key) || annotationNames.Has(key)
	}
	return isID(cells[first]) || isID(cells[len(cells)-1]) || table.Mentions(cells, o.IDColumn)
}

// layOut finds the header and sorts the columns.
func layOut(t *table.Reader, options Options) (*layout, error) {
	l := &layout{fallbackID: table.NoColumn}
	l.isGEO = slices.ContainsFunc(t.Head, func(r *table.Row) bool { return string(r.Cell(0)) == geoTableBegin })
	firstSample, err := l.start(t, options)
	if err != nil {
		return nil, err
	}
	if l.isGEO && len(t.Head) == 0 {
		return nil, ingest.InvalidFile("The table of this GEO series is empty, as it is for most sequencing studies. Upload the counts from the series' supplementary files.")
	}
	if err := t.CheckHead(); err != nil {
		return nil, err
	}
	keys := table.NameKeys(t.Header)
	if err := l.findID(t, keys, options.IDColumn); err != nil {
		return nil, err
	}
	if slices.Contains(keys, "majorityproteinids") {
		l.useMaxQuant(t, keys, &options)
	}
	if err := l.sortColumns(t, keys, firstSample, options); err != nil {
		return nil, err
	}
	for _, r := range t.Head {
		for _, column := range l.values {
			t.Numbers.Observe(r.Cell(column))
		}
	}
	return l, nil
}

// start moves the table to its first row of values, and returns the first column that may be a sample.
func (l *layout) start(t *table.Reader, options Options) (int, error) {
	if version := string(t.Head[0].Cell(0)); (version == "#1.2" || version == "#1.3") && len(t.Head) > 2 {
		return l.startGCT(t)
	}
	header := t.FindHeader(options.isHeader, true)
	if options.IDColumn == "" && !options.isHeader(table.HeaderNames(header)) && holdsValues(t, header) {
		return 0, l.startHTSeq(t, header)
	}
	t.StartBelow(header)
	if len(t.Head) > 0 && table.NameKey(t.Header[0]) == "hybridizationref" && t.Head[0].Count(table.IsNumeric) == 0 {
		return 0, skipFirehoseHeader(t)
	}
	return 0, nil
}

// holdsValues reports whether a row is an id and then mostly numbers, just like the row below it.
func holdsValues(t *table.Reader, r *table.Row) bool {
	if below := t.Head[slices.Index(t.Head, r)+1:]; len(r.Cell(0)) == 0 || len(below) > 0 && below[0].Size() > r.Size() && !t.IsGrid() {
		return false
	}
	numbers := r.Count(table.IsNumeric)
	return numbers > 0 && numbers >= r.Size()-1-numbers-r.Count(table.IsMissing)
}

func (l *layout) findID(t *table.Reader, keys []string, option string) (err error) {
	if l.id, err = t.Column("id_column", option); err != nil || l.id != table.NoColumn {
		return err
	}
	for l.id = 0; l.id < t.Width-1 && t.Header[l.id] == "" && t.IsEmpty(l.id); {
		l.id++
	}
	if err := t.CheckShortHeader(idNames); err != nil {
		return err
	}
	// A first column of numbers is row numbers, Entrez ids or a sample. Names further right are better.
	if t.Every(l.id, table.IsNumeric) && !idNames.Has(keys[l.id]) {
		isText := func(column int) bool {
			return t.Every(column, func(cell []byte) bool { return !table.IsNumeric(cell) })
		}
		named := slices.IndexFunc(keys, idNames.Has)
		switch {
		case named >= 0:
			l.id = named
		case keys[l.id] == "" && l.id+1 < t.Width && isText(l.id+1) && t.IsRowNumbers(l.id):
			l.id++
		case keys[l.id] != "" && !annotationNames.Has(keys[l.id]) && (isText(t.Width-1) || !t.Every(l.id, table.IsInteger)):
			return t.BadCell(t.Head[0].First, l.id, t.Head[0].Cell(l.id), "looks like a value, but the first column should hold ids. Say which column does with id_column=.")
		}
	}
	l.fallbackID = slices.Index(keys, "entrezgeneid") // cBioPortal leaves some symbols empty
	return nil
}

// cutPrefix removes a prefix as header names match, and reports whether a name remains.
func cutPrefix(name, prefix string) (string, bool) {
	if prefix == "" {
		return name, true
	}
	wanted := table.NameKey(prefix)
	for end := range name {
		switch key := table.NameKey(name[:end]); {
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
		return name, !htseqSummaries.Has(name) && !table.IsOneOf([]byte(name), summaryNames)
	}
	key := table.NameKey(name)
	if annotationNames.Has(key) || featureIDNames.Has(key) {
		return "", false
	}
	return cutPrefix(name, prefix)
}

func (l *layout) sortColumns(t *table.Reader, keys []string, firstSample int, options Options) error {
	ignored := map[int]bool{}
	for _, name := range options.IgnoreColumns {
		column, err := t.Column("ignore_columns", name)
		if err != nil {
			return err
		}
		ignored[column] = true
	}
	var setAside ingest.Tally
	for column, header := range t.Header {
		if column == l.id {
			continue
		}
		name, kept := keepName(header, !options.Transpose, options.SamplePrefix)
		isText := t.Every(column, func(cell []byte) bool { return !table.IsMeasurement(cell) })
		switch {
		case header == "" && (column < l.id || ignored[column]):
		case header == "" && !isText:
			l.unnamed = append(l.unnamed, column)
		case !kept || ignored[column] || column < firstSample || options.Transpose && column < l.id && idNames.Has(keys[column]):
			setAside.Add([]byte(header))
		case isText && firstSample == 0 && (options.SamplePrefix == "" || options.Transpose):
			r := t.Head[slices.IndexFunc(t.Head, func(r *table.Row) bool { return !table.IsMissing(r.Cell(column)) })]
			l.text = append(l.text, textCell{r.First, column, r.Cell(column)})
			setAside.Add([]byte(header))
		default:
			l.values, l.names = append(l.values, column), append(l.names, name)
		}
	}
	setAside.Note(&t.Notes, "annotation_columns", "Columns that hold no measurements were set aside.")
	switch {
	case len(l.values) > 0:
		return nil
	case options.SamplePrefix != "" && !options.Transpose:
		return ingest.InvalidOption("No column starts with the sample_prefix %s. The columns are %s.", problem.Quote(options.SamplePrefix), problem.List(t.Header, 20))
	case len(l.text) > 0:
		return t.BadCell(l.text[0].line, l.text[0].column, l.text[0].cell, "is not a number, and no column of the table holds numbers. If its cells were cut wrongly, give delimiter=.")
	}
	return ingest.InvalidFile("The table has no column of numbers beside its ids. Its columns are %s.", problem.List(t.Header, 20))
}
