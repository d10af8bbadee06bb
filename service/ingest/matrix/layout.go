package matrix

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// verbatimCorner starts a header whose other names are all samples, above rows that are all features.
const verbatimCorner = "feature [verbatim]"

// A layout says what each column of a wide table is.
type layout struct {
	frame
	format   format
	verbatim bool

	id          int
	fallbackIDs []int    // name a row whose id is empty
	region      []int    // the start and end that complete a chromosome as the id
	values      []column // of numbers
	marks       []rowMark

	// Columns that were set aside on the strength of the head, and must go on as they began.
	unnamed, blank []int
	text           []textCell

	zeroIsMissing bool
}

// A column of values has a name in the dataset, which may be less than its header.
type column struct {
	place int
	name  string
	kept  bool // by keep_columns
}

func namesOf(columns []column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return names
}

func placesOf(columns []column) []int {
	places := make([]int, len(columns))
	for i, c := range columns {
		places[i] = c.place
	}
	return places
}

// A textCell is the first value of a column that was set aside only because it holds text.
type textCell struct {
	line, column int
	cell         []byte
}

// layOut sorts the columns of a table that has been started.
func layOut(t *table.Reader, f frame, options Options) (*layout, error) {
	l := &layout{frame: f, verbatim: t.Header[0] == verbatimCorner}
	l.samplesInRows = l.samplesInRows || options.Transpose
	if !l.verbatim && f.firstSample == 0 && f.headerless == nil {
		skipLabelRows(t)
	}
	keys := table.NameKeys(t.Header)
	l.format = findFormat(keys)
	l.marks = l.format.rowMarks(keys)
	if err := l.findID(t, keys, options); err != nil {
		return nil, err
	}
	if err := l.orient(t, keys, options); err != nil {
		return nil, err
	}
	if err := l.chooseValues(t, options); err != nil {
		return nil, err
	}
	t.ObserveHead(placesOf(l.values)...)
	return l, t.Err
}

func (l *layout) findID(t *table.Reader, keys []string, options Options) (err error) {
	var known []int
	for _, key := range l.format.ids {
		if slices.Contains(keys, key) {
			known = append(known, slices.Index(keys, key))
		}
	}
	l.fallbackIDs = known
	if options.FeatureColumn != "" {
		l.id, err = t.Column("feature_column", options.FeatureColumn)
		return err
	}
	l.id, err = t.Column("id_column", options.IDColumn)
	switch {
	case err != nil || l.id != table.NoColumn:
		return err
	case l.verbatim:
		l.id = 0
		return nil
	case known != nil:
		l.id = known[0]
		return nil
	}
	if err := t.CheckShortHeader(idNames); err != nil {
		return err
	}
	l.fallbackIDs = []int{slices.Index(keys, "entrezgeneid")} // cBioPortal leaves some symbols empty
	l.id, err = likeliestID(t, keys)
	from, to := table.Words("start chromstart").Find(keys), table.Words("end chromend stop").Find(keys)
	if table.Words("chr chrom chromosome seqnames").Has(keys[l.id]) && from != table.NoColumn && to != table.NoColumn {
		l.region = []int{from, to}
	}
	return err
}

// likeliestID returns the first column, unless that numbers, places or classes the rows and another names them.
func likeliestID(t *table.Reader, keys []string) (int, error) {
	first := 0
	for first < t.Width-1 && t.Header[first] == "" && t.IsEmpty(first) {
		first++
	}
	holdsText := func(column int) bool {
		return t.Every(column, func(cell []byte) bool { return !table.IsNumeric(cell) })
	}
	tellsRowsApart := func(column int) bool { return 4*table.Distinct(t.Head, column) > 3*len(t.Head) }
	firstOther := func(holds func(column int) bool) int {
		for column := first + 1; column < t.Width; column++ {
			if holds(column) {
				return column
			}
		}
		return first
	}
	named := firstOther(func(column int) bool { return idNames.Has(keys[column]) && holdsText(column) })
	isNumeric := t.Every(first, table.IsNumeric)
	switch {
	case idNames.Has(keys[first]) && countsRows(t, first) && !slices.Contains(keys, "entrezgeneid") && tellsRowsApart(named):
		return named, nil
	case idNames.Has(keys[first]):
		return first, nil
	case isNumeric && slices.ContainsFunc(keys, idNames.Has):
		return slices.IndexFunc(keys, idNames.Has), nil
	case isNumeric && first+1 < t.Width && holdsText(first+1) && (keys[first] == "" && t.IsRowNumbers(first) || countsRows(t, first)):
		return first + 1, nil
	case isNumeric && keys[first] != "" && !annotationNames.Has(keys[first]) && (holdsText(t.Width-1) || !t.Every(first, table.IsInteger)):
		return 0, t.BadCell(t.Head[0].First, first, t.Head[0].Cell(first),
			"looks like a value, but the first column should hold ids. Say which column does with id_column=.")
	case named != first && (annotationNames.Has(keys[first]) || !tellsRowsApart(first) && table.Distinct(t.Head, named) > table.Distinct(t.Head, first)):
		return named, nil
	case 2*table.Distinct(t.Head, first) <= len(t.Head):
		return firstOther(func(column int) bool { return holdsText(column) && tellsRowsApart(column) }), nil
	}
	return first, nil
}

// countsRows reports whether a column runs 1, 2, 3… or 0, 1, 2…
func countsRows(t *table.Reader, column int) bool {
	from, _ := strconv.Atoi(string(t.Head[0].Cell(column)))
	for i, r := range t.Head {
		if string(r.Cell(column)) != strconv.Itoa(from+i) {
			return false
		}
	}
	return from <= 1 && len(t.Head) > 2
}

// orient turns a table whose rows are named by sample accessions, and refuses one whose rows only seem to be samples.
func (l *layout) orient(t *table.Reader, keys []string, options Options) error {
	if l.samplesInRows || l.verbatim || options.FeatureColumn != "" || l.firstSample > 0 {
		return nil
	}
	rows := make([]string, len(t.Head))
	for i, r := range t.Head {
		rows[i] = string(r.Cell(l.id))
	}
	columns := slices.Delete(slices.Clone(t.Header), l.id, l.id+1)
	if most(rows, sampleAccession.MatchString) && !slices.ContainsFunc(columns, sampleAccession.MatchString) {
		l.samplesInRows = true
		t.Notes.Add("transposed", "The rows are named like samples, so they were read as samples, and the columns as features.", rows[:1])
		return nil
	}
	if featureIDNames.Has(keys[l.id]) && keys[l.id] != "id" && keys[l.id] != "name" || !seemSamples(keys[l.id], rows, columns) {
		return nil
	}
	return ingest.InvalidFile("The rows, such as %s, look like samples, and the columns like features. If so, give transpose=true. "+
		"If the rows are features, give feature_column=%d.", problem.List(rows, 3), l.id+1)
}

// seemSamples weighs the names. A corner such as "sample" is not enough, since Xena puts it above genes.
func seemSamples(corner string, rows, columns []string) bool {
	hasTraits := slices.ContainsFunc(columns, func(name string) bool { return sampleTraits.Has(table.NameKey(name)) })
	isSampleName := func(name string) bool { return sampleWords.Has(stem(name)) && hasDigit(name) }
	switch {
	case most(rows, isFeatureName) || most(columns, sampleAccession.MatchString):
		return false
	case most(columns, isFeatureName), most(rows, isSampleName) && !slices.ContainsFunc(columns, isSampleName):
		return true
	case sampleIDNames.Has(corner):
		return hasTraits || isSeries(rows) && !isSeries(columns)
	}
	return isSeries(rows) && !isSeries(columns) && (hasTraits && len(columns) > len(rows) || countGenes(columns) >= 2)
}

func countGenes(names []string) int {
	return len(slices.DeleteFunc(table.NameKeys(names), func(key string) bool { return !commonGenes.Has(key) }))
}

// checkEnd is for when the last row has been read.
func (f frame) checkEnd(t *table.Reader, rows int) error {
	switch {
	case f.lastLine != "" && t.LastComment != f.lastLine:
		return ingest.InvalidFile("The file is cut short: it ends at line %d, without %s. Download it again.", t.Row.Last, f.lastLine)
	case f.promisedRows > 0 && rows != f.promisedRows:
		return ingest.InvalidFile("The GCT file promises %d rows on its second line, but has %d. Download it again, or correct that line.",
			f.promisedRows, rows)
	}
	return nil
}

// label is how an option would name a column: by its header, or by its number if that would not do.
func label(t *table.Reader, place int) string {
	return cmp.Or(t.Header[place], fmt.Sprint(place+1))
}
