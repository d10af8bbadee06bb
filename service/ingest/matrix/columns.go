package matrix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// chooseValues narrows the columns down to the samples: by the options, by what they hold, by
// their measures, by their names, and last by how they compare with the others.
func (l *layout) chooseValues(t *table.Reader, options Options) error {
	columns, err := l.numericColumns(t, options)
	if err != nil {
		return err
	}
	switch {
	case l.verbatim:
	case l.samplesInRows:
		columns = without(columns, func(c column) bool {
			key := table.NameKey(c.name)
			return sampleTraits.Has(key) || isSummary(c.name) || c.place < l.id && idNames.Has(key)
		})
	default:
		columns, err = l.sampleColumns(t, columns, options)
	}
	if err != nil {
		return err
	}
	l.values = columns
	l.noteOthers(t)
	switch {
	case len(l.values) > 0:
		return nil
	case options.SamplePrefix != "" && !l.samplesInRows:
		return ingest.InvalidOption("No column starts with the sample_prefix %s. The columns are %s.",
			problem.Quote(options.SamplePrefix), problem.List(t.Header, 20))
	case len(l.text) > 0:
		return t.BadCell(l.text[0].line, l.text[0].column, l.text[0].cell,
			"is not a number, and no column of the table holds samples' values. If its cells were cut wrongly, give delimiter=.")
	}
	return ingest.InvalidFile("The table has no samples: its columns, %s, are ids, annotations or statistics. If some are samples, name them in keep_columns=.",
		problem.List(t.Header, 20))
}

// without drops the columns that fail a test, but none that the user keeps.
func without(columns []column, drop func(column) bool) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !c.kept && drop(c) })
}

// numericColumns returns the named columns that no option rules out, and that do not hold text alone.
func (l *layout) numericColumns(t *table.Reader, options Options) ([]column, error) {
	ignored, err := t.Columns("ignore_columns", options.IgnoreColumns)
	if err != nil {
		return nil, err
	}
	kept, err := t.Columns("keep_columns", options.KeepColumns)
	if err != nil {
		return nil, err
	}
	for _, place := range l.notFeatures {
		ignored[place] = true
	}
	prefix := options.SamplePrefix
	if l.samplesInRows {
		prefix = ""
	}
	var columns []column
	for place, header := range t.Header {
		name, hasPrefix := cutPrefix(header, prefix)
		firstValue := slices.IndexFunc(t.Head, func(r *table.Row) bool { return !isAbsent(r.Cell(place)) })
		holdsText := firstValue >= 0 && !slices.ContainsFunc(t.Head, func(r *table.Row) bool { return table.IsMeasurement(r.Cell(place)) })
		isNamed := !l.verbatim && !l.samplesInRows && (describesFeatures(header) || describesFeatures(name))
		switch {
		case kept[place] && ignored[place]:
			return nil, ingest.InvalidOption("The column %s is in both keep_columns and ignore_columns.", problem.Quote(label(t, place)))
		case place == l.id || ignored[place] || header == "" && place < l.id:
		case header == "" && !holdsText:
			l.unnamed = append(l.unnamed, place)
		case kept[place] && !hasPrefix:
			columns = append(columns, column{place, header, true})
		case kept[place]:
			columns = append(columns, column{place, name, true})
		case !hasPrefix || isNamed || place < l.firstSample:
		case holdsText && l.firstSample == 0 && prefix == "":
			r := t.Head[firstValue]
			l.text = append(l.text, textCell{r.First, place, r.Cell(place)})
		default:
			columns = append(columns, column{place: place, name: name})
		}
	}
	return columns, nil
}

func (l *layout) sampleColumns(t *table.Reader, columns []column, options Options) ([]column, error) {
	chosen, measure, err := chooseMeasure(t, columns, options, l.format.name != "")
	if err != nil {
		return nil, err
	}
	l.zeroIsMissing = l.format.zeroIsMissing && !countWords.HasWord(measure)
	switch {
	case l.format.name != "":
		message := fmt.Sprintf("The file was read as %s's.", l.format.name)
		if l.zeroIsMissing {
			message = fmt.Sprintf("The file was read as %s's: the samples are the columns of this measure, and 0 is missing.", l.format.name)
		}
		t.Notes.AddCount(l.format.note, message, 1, slices.DeleteFunc([]string{measure, options.SamplePrefix}, func(s string) bool { return s == "" }))
	case measure != "":
		t.Notes.Add("measure", "Each sample has several columns, and those of this measure were read. measure= picks another.", []string{measure})
	}
	if measure != "" || options.SamplePrefix != "" || l.format.zeroIsMissing {
		l.text = nil // the samples are known by their names
	}
	if measure != "" || l.firstSample > 0 {
		return chosen, nil
	}
	return l.checkAlike(t, withoutStatistics(chosen))
}

// withoutStatistics keeps them only in a table of one statistic throughout, such as each group's mean.
func withoutStatistics(columns []column) []column {
	isDropped := make(map[int]bool)
	areNumbered := slices.ContainsFunc(columns, func(c column) bool { return hasDigit(c.name) })
	for _, c := range columns {
		last, _ := cutLastWord(c.name)
		if isStatistic(c.name) || areNumbered && !hasDigit(c.name) && spreads.Has(strings.ToLower(last)) {
			isDropped[c.place] = true
		}
	}
	if len(isDropped) == len(columns) && shareAWord(columns) {
		return columns
	}
	for _, step := range []int{1, -1} {
		for i := range columns {
			c := columns[i]
			if step < 0 {
				c = columns[len(columns)-1-i]
			}
			if isDropped[c.place-step] && isShortStatistic(c.name, columns) {
				isDropped[c.place] = true
			}
		}
	}
	return without(columns, func(c column) bool { return isDropped[c.place] })
}

// isShortStatistic spares a single letter among others, as in the samples A, B and C.
func isShortStatistic(name string, columns []column) bool {
	isLetter := func(c column) bool { return len(c.name) == 1 && !shortStatistics.Has(table.NameKey(c.name)) }
	return shortStatistics.Has(table.NameKey(name)) && (len(name) > 1 || !slices.ContainsFunc(columns, isLetter))
}

func shareAWord(columns []column) bool {
	return slices.ContainsFunc(statisticWords, func(word string) bool {
		return !slices.ContainsFunc(columns, func(c column) bool { return !table.Vocabulary{word}.HasWord(c.name) })
	})
}

// noteOthers names in full the columns of text that are named as samples are.
func (l *layout) noteOthers(t *table.Reader) {
	isListed, stems := make([]bool, t.Width), map[string]bool{}
	isListed[l.id] = true
	for _, c := range l.values {
		isListed[c.place], stems[stem(c.name)] = true, true
	}
	var others ingest.Tally
	var samples []string
	for _, first := range l.text {
		name := label(t, first.column)
		if hasDigit(t.Header[first.column]) && stems[stem(name)] && !l.samplesInRows {
			samples = append(samples, name)
		} else {
			others.Add([]byte(name))
		}
		isListed[first.column] = true
	}
	for place, header := range t.Header {
		if !isListed[place] && header != "" {
			others.Add([]byte(header))
		}
	}
	t.Notes.AddCount("samples_without_numbers", "These columns are named as the samples are, but hold only text. They were set aside.", len(samples), samples)
	others.Note(&t.Notes, "annotation_columns", "Columns of annotations, statistics or other measures were set aside.")
}
