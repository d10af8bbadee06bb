package matrix

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// A frame is what surrounds a table, and what it promises about it.
type frame struct {
	firstSample   int   // the columns before it are annotations; 0 if the format does not say
	notFeatures   []int // columns that the format says are something else
	samplesInRows bool
	notSamples    *regexp.Regexp // names of rows
	promisedRows  int            // 0 if the format does not say
	lastLine      string         // without which the file is cut short

	// headerless is the error to give unless the file ends as HTSeq's do, which have no header.
	headerless error
}

const geoTableBegin = "!series_matrix_table_begin"

var htseqSummaries = table.Words("__no_feature __ambiguous __too_low_aQual __not_aligned __alignment_not_unique")

// start moves the table to the row below its header.
func start(t *table.Reader, options Options) (frame, error) {
	first := string(t.Head[0].Cell(0))
	switch {
	case (first == "#1.2" || first == "#1.3") && len(t.Head) > 2:
		return startGCT(t)
	case strings.HasPrefix(first, "#METABOLOMICS WORKBENCH"):
		return startWorkbench(t)
	case rowNamed(t, "assay") != nil && rowNamed(t, "olinkid") != nil && rowNamed(t, "assay").First < rowNamed(t, "olinkid").First:
		return startOlink(t), nil
	}
	var f frame
	if slices.ContainsFunc(t.Head, func(r *table.Row) bool { return string(r.Cell(0)) == geoTableBegin }) {
		f.lastLine = table.GeoTableEnd
	}
	header := t.FindHeader(options.isHeader, true)
	if options.IDColumn+options.FeatureColumn == "" && !options.isHeader(table.HeaderNames(header)) && holdsValues(t, header) {
		return startHTSeq(t, header)
	}
	t.StartBelow(header)
	if f.lastLine != "" && len(t.Head) == 0 {
		return f, ingest.InvalidFile("The table of this GEO series is empty, as it is for most sequencing studies. " +
			"Upload the counts from the series' supplementary files.")
	}
	return f, nil
}

func rowNamed(t *table.Reader, key string) *table.Row {
	const firstRows = 12
	for _, r := range t.Head[:min(len(t.Head), firstRows)] {
		if table.NameKey(string(r.Cell(0))) == key {
			return r
		}
	}
	return nil
}

// holdsValues reports whether a row is an id and then mostly numbers, just like the row below it.
func holdsValues(t *table.Reader, r *table.Row) bool {
	below := t.Head[slices.Index(t.Head, r)+1:]
	if len(r.Cell(0)) == 0 || len(below) > 0 && below[0].Size() > r.Size() && !t.IsGrid() {
		return false
	}
	numbers := r.Count(table.IsNumeric)
	return numbers > 0 && numbers >= r.Size()-1-numbers-r.Count(table.IsMissing)
}

// startGCT reads the line that counts rows, samples and, in version 1.3, the annotations of each.
func startGCT(t *table.Reader) (frame, error) {
	sizes, counts := t.Head[1], []int{0, 0, 1, 0}
	for i := range max(2, min(sizes.Extent(), len(counts))) {
		var err error
		counts[i], err = strconv.Atoi(string(sizes.Cell(i)))
		if err != nil || counts[i] < 0 {
			return frame{}, t.BadCell(sizes.First, i, sizes.Cell(i), "is not a count, which a GCT file has here.")
		}
	}
	rows, samples, annotationColumns, annotationRows := counts[0], counts[1], counts[2], counts[3]
	t.DropThrough(sizes)
	t.StartBelow(t.Head[0])
	if t.Width-1-annotationColumns != samples {
		return frame{}, ingest.InvalidFile("Line %d promises %d samples, but the header has %d. Correct it, or skip it with skip_rows=%d.",
			sizes.First, samples, t.Width-1-annotationColumns, sizes.First)
	}
	for range annotationRows {
		if !t.Next() {
			break
		}
	}
	return frame{firstSample: 1 + annotationColumns, promisedRows: rows}, cmp.Or(t.Err, t.RefillHead())
}

// startWorkbench finds the table in a Metabolomics Workbench file, below any number of lines about the study.
func startWorkbench(t *table.Reader) (frame, error) {
	const begin = "_DATA_START"
	marker, err := t.SkipThrough(begin)
	if err != nil {
		return frame{}, err
	}
	if len(t.Head) == 0 {
		return frame{}, ingest.InvalidFile("This Metabolomics Workbench file has no table. Upload the study's results file.")
	}
	t.EndsAt = strings.TrimSuffix(marker, begin) + "_DATA_END"
	t.StartBelow(t.Head[0])
	end := slices.IndexFunc(t.Head, func(r *table.Row) bool { return string(r.Cell(0)) == t.EndsAt })
	if end >= 0 {
		t.Head = t.Head[:end]
	}
	return frame{lastLine: t.EndsAt}, nil
}

// olinkExtras are the limits below Olink's samples, and the kit's controls, which are on every plate.
var olinkExtras = regexp.MustCompile(`(?i)^((max |plate )?LOD$|missing data freq|normalization$|assay warning$|(CONTROL_SAMPLE|NEG_CTRL|PLATE_CTRL))`)

// startOlink takes the assays' names from among the rows that describe them. The samples are rows.
func startOlink(t *table.Reader) frame {
	f := frame{samplesInRows: true, notSamples: olinkExtras}
	assays, codes := rowNamed(t, "assay"), rowNamed(t, "olinkid")
	t.StartBelow(assays)
	t.DropThrough(codes)
	for column := 1; column < t.Width; column++ {
		if len(codes.Cell(column)) == 0 {
			f.notFeatures = append(f.notFeatures, column)
		}
	}
	return f
}

// startHTSeq takes a file without a header, for now: only its last rows can show that it is HTSeq's.
func startHTSeq(t *table.Reader, first *table.Row) (frame, error) {
	headerless := ingest.InvalidFile("Line %d holds numbers where the sample names should be. Add a header. "+
		"If those numbers are the names, give id_column=1.", first.First)
	t.StartWithoutHeader(first)
	t.Width, t.Header = first.Extent(), []string{""}
	for column := 1; column < t.Width; column++ {
		t.Header = append(t.Header, fmt.Sprint("sample_", column))
		if !t.Every(column, table.IsInteger) {
			return frame{}, headerless
		}
	}
	return frame{headerless: headerless}, nil
}

// skipLabelRows skips the rows below the header that describe the columns. Where the header's names
// repeat, such a row may complete them.
func skipLabelRows(t *table.Reader) {
	var labels ingest.Tally
	for len(t.Head) > 1 && isLabelRow(t) {
		row := t.Head[0]
		switch {
		case completeHeader(t, row):
		case table.NameKey(t.Header[0]) == "hybridizationref": // Firehose always has a second header
			t.Skipped.AddLine(row.First)
		default:
			labels.Add(row.Cell(0))
		}
		t.DropThrough(row)
	}
	labels.Note(&t.Notes, "label_rows", "Rows that label the samples were left out. To use the labels, upload them as a clinical table.")
}

// isLabelRow reports whether the first row is named like a trait, or has only text where the last rows have numbers.
func isLabelRow(t *table.Reader) bool {
	const mostLabelRows = 30
	row, below := t.Head[0], t.Head[1:min(len(t.Head), mostLabelRows)]
	if sampleTraits.Has(table.NameKey(string(row.Cell(0)))) {
		return true
	}
	labels := 0
	for column := 1; column < row.Size(); column++ {
		switch cell := row.Cell(column); {
		case table.IsNumeric(cell):
			return false
		case isText(cell) && slices.ContainsFunc(below, func(r *table.Row) bool { return table.IsNumeric(r.Cell(column)) }):
			labels++
		}
	}
	return labels >= 2 || labels == 1 && idNames.Has(table.NameKey(string(row.Cell(0))))
}

// completeHeader joins two rows of names, where the first repeats or leaves blank a name that spans
// several columns. The second then names their measures, or else the samples of a group.
func completeHeader(t *table.Reader, second *table.Row) bool {
	upper, lower := slices.Clone(t.Header), make([]string, t.Width)
	for column := range upper {
		lower[column] = string(second.Cell(column))
		if column > 1 && upper[column] == "" && lower[column] != "" {
			upper[column] = upper[column-1]
		}
	}
	if areDistinct(upper[1:]) || t.Width < 3 {
		return false
	}
	joined := make([]string, t.Width)
	for column := range joined {
		joined[column] = strings.TrimSpace(upper[column] + " " + lower[column])
	}
	switch {
	case areDistinct(lower[1:]) && upper[1] != upper[t.Width-1]:
		copy(t.Header[1:], lower[1:])
	case areDistinct(joined[1:]):
		copy(t.Header[1:], joined[1:])
	default:
		return false
	}
	t.Header[0] = cmp.Or(lower[0], t.Header[0])
	return true
}

// areDistinct reports whether no name but the empty one occurs twice.
func areDistinct(names []string) bool {
	names = slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool { return name == "" })
	return len(names) == len(slices.Compact(names))
}

// isText reports whether a cell is neither a value nor the lack of one.
func isText(cell []byte) bool { return !isAbsent(cell) && !table.IsMeasurement(cell) }

// isAbsent also knows Spectronaut's word for a missing value.
func isAbsent(cell []byte) bool { return table.IsMissing(cell) || string(cell) == "Filtered" }
