package matrix

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

const (
	geoTableBegin = "!series_matrix_table_begin"
)

var (
	htseqSummaries = table.Words("__no_feature __ambiguous __too_low_aQual __not_aligned __alignment_not_unique")
	maxQuantFlags  = table.Words("reverse potentialcontaminant contaminant onlyidentifiedbysite")
)

// startGCT reads the line that counts rows, samples and, in version 1.3, the annotations of each.
func (l *layout) startGCT(t *table.Reader) (int, error) {
	sizes, counts := t.Head[1], []int{0, 0, 1, 0}
	for i := range max(2, min(sizes.Extent(), len(counts))) {
		var err error
		if counts[i], err = strconv.Atoi(string(sizes.Cell(i))); err != nil || counts[i] < 0 {
			return 0, t.BadCell(sizes.First, i, sizes.Cell(i), "is not a count, which a GCT file has here.")
		}
	}
	rows, samples, annotationColumns, annotationRows := counts[0], counts[1], counts[2], counts[3]
	t.DropThrough(sizes)
	t.StartBelow(t.Head[0])
	if t.Width-1-annotationColumns != samples {
		return 0, ingest.InvalidFile("Line %d promises %d samples, but the header has %d. Correct it, or skip it with skip_rows=%d.", sizes.First, samples, t.Width-1-annotationColumns, sizes.First)
	}
	for range annotationRows {
		if !t.Next() {
			break
		}
	}
	if t.Err != nil {
		return 0, t.Err
	}
	if err := t.RefillHead(); err != nil {
		return 0, err
	}
	l.promisedRows = rows
	return 1 + annotationColumns, nil
}

// startHTSeq takes a file without a header, for now: only its last rows can show that it is HTSeq's.
func (l *layout) startHTSeq(t *table.Reader, first *table.Row) error {
	l.headerless = ingest.InvalidFile("Line %d holds numbers where the sample names should be. Add a header. If those numbers are the names, give id_column=1.", first.First)
	t.StartWithoutHeader(first)
	t.Width, t.Header = first.Extent(), []string{""}
	for column := 1; column < t.Width; column++ {
		if t.Header = append(t.Header, fmt.Sprint("sample_", column)); !t.Every(column, table.IsInteger) {
			return l.headerless
		}
	}
	return nil
}

// skipFirehoseHeader skips the second header, which says what each column measures.
func skipFirehoseHeader(t *table.Reader) error {
	second := t.Head[0]
	var measures []string
	for column := 1; column < t.Width && t.Header[column] == t.Header[1]; column++ {
		measures = append(measures, string(second.Cell(column)))
	}
	if len(measures) > 1 {
		return ingest.InvalidFile("Line %d gives each sample %d columns: %s. A matrix has one for each sample, so keep only one of these.", second.First, len(measures), problem.List(measures, 10))
	}
	t.Skipped.AddLine(second.First)
	t.DropThrough(second)
	return nil
}

// useMaxQuant picks the genes and the intensities from proteinGroups.txt.
func (l *layout) useMaxQuant(t *table.Reader, keys []string, options *Options) {
	l.zeroIsMissing, l.fallbackID = true, slices.Index(keys, "majorityproteinids")
	if genes := slices.Index(keys, "genenames"); genes >= 0 && options.IDColumn == "" {
		l.id = genes
	}
	for column, key := range keys {
		if maxQuantFlags.Has(key) {
			l.flags = append(l.flags, column)
		}
	}
	for _, prefix := range []string{"LFQ intensity", "Intensity"} {
		if options.SamplePrefix == "" && slices.ContainsFunc(t.Header, func(name string) bool { _, ok := cutPrefix(name, prefix); return ok }) {
			options.SamplePrefix = prefix
		}
	}
	t.Notes.Add("maxquant", "The file was read as MaxQuant's: samples are the columns that start as shown, and 0 is missing.", []string{options.SamplePrefix})
}
