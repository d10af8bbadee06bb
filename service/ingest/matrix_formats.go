package ingest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/problem"
)

const (
	geoTableBegin = "!series_matrix_table_begin"
	geoTableEnd   = "!series_matrix_table_end"
)

var (
	htseqSummaries = words("__no_feature __ambiguous __too_low_aQual __not_aligned __alignment_not_unique")
	maxQuantFlags  = words("reverse potentialcontaminant contaminant onlyidentifiedbysite")
)

// startGCT reads the line that counts rows, samples and, in version 1.3, the annotations of each.
func (l *matrixLayout) startGCT(t *table) (int, error) {
	sizes, counts := t.head[1], []int{0, 0, 1, 0}
	for i := range max(2, min(sizes.extent(), len(counts))) {
		var err error
		if counts[i], err = strconv.Atoi(string(sizes.cell(i))); err != nil || counts[i] < 0 {
			return 0, t.badCell(sizes.first, i, sizes.cell(i), "is not a count, which a GCT file has here.")
		}
	}
	rows, samples, annotationColumns, annotationRows := counts[0], counts[1], counts[2], counts[3]
	t.dropThrough(sizes)
	t.startBelow(t.head[0])
	if t.width-1-annotationColumns != samples {
		return 0, invalidFile("Line %d promises %d samples, but the header has %d. Correct it, or skip it with skip_rows=%d.", sizes.first, samples, t.width-1-annotationColumns, sizes.first)
	}
	for range annotationRows {
		if !t.next() {
			break
		}
	}
	if t.err != nil {
		return 0, t.err
	}
	if err := t.refillHead(); err != nil {
		return 0, err
	}
	l.promisedRows = rows
	return 1 + annotationColumns, nil
}

// startHTSeq takes a file without a header, for now: only its last rows can show that it is HTSeq's.
func (l *matrixLayout) startHTSeq(t *table, first *row) error {
	l.headerless = invalidFile("Line %d holds numbers where the sample names should be. Add a header. If those numbers are the names, give id_column=1.", first.first)
	t.startWithoutHeader(first)
	t.width, t.header = first.extent(), []string{""}
	for column := 1; column < t.width; column++ {
		if t.header = append(t.header, fmt.Sprint("sample_", column)); !t.every(column, isInteger) {
			return l.headerless
		}
	}
	return nil
}

// skipFirehoseHeader skips the second header, which says what each column measures.
func skipFirehoseHeader(t *table) error {
	second := t.head[0]
	var measures []string
	for column := 1; column < t.width && t.header[column] == t.header[1]; column++ {
		measures = append(measures, string(second.cell(column)))
	}
	if len(measures) > 1 {
		return invalidFile("Line %d gives each sample %d columns: %s. A matrix has one for each sample, so keep only one of these.", second.first, len(measures), problem.List(measures, 10))
	}
	t.skipped.addLine(second.first)
	t.dropThrough(second)
	return nil
}

// useMaxQuant picks the genes and the intensities from proteinGroups.txt.
func (l *matrixLayout) useMaxQuant(t *table, keys []string, options *MatrixOptions) {
	l.zeroIsMissing, l.fallbackID = true, slices.Index(keys, "majorityproteinids")
	if genes := slices.Index(keys, "genenames"); genes >= 0 && options.IDColumn == "" {
		l.id = genes
	}
	for column, key := range keys {
		if maxQuantFlags.has(key) {
			l.flags = append(l.flags, column)
		}
	}
	for _, prefix := range []string{"LFQ intensity", "Intensity"} {
		if options.SamplePrefix == "" && slices.ContainsFunc(t.header, func(name string) bool { _, ok := cutPrefix(name, prefix); return ok }) {
			options.SamplePrefix = prefix
		}
	}
	t.notes.Add("maxquant", "The file was read as MaxQuant's: samples are the columns that start as shown, and 0 is missing.", []string{options.SamplePrefix})
}
