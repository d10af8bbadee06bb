package matrix

import (
	"cmp"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// The columns of long tables, as Spectronaut, DIA-NN, MSstats, Olink, ICGC, R and pandas name them.
var (
	longFeatures = slices.Concat(table.Words("pgproteingroups pgproteinaccessions proteingroup pggenes assay"), featureIDNames, table.Words("proteinname var1"))
	longSamples  = slices.Concat(table.Words("rfilename run originalrun filename icgcsampleid"), sampleIDNames, table.Words("variable var2"))
	longValues   = slices.Concat(table.Words("pgmaxlfq pgquantity logintensities rawreadcount"), amounts, table.Words("value expression"))

	// featureCodes tell apart features of one name, as an assay that is on two of Olink's panels.
	featureCodes = table.Words("olinkid")
)

// A longTable has a row for each value.
type longTable struct {
	feature, code, sample, value int
}

// findLong reports whether a table is long: by the options, or by its columns' names and repeats.
func findLong(t *table.Reader, options Options) (l longTable, isLong bool, err error) {
	keys := table.NameKeys(t.Header)
	var errs [3]error
	l.feature, errs[0] = t.Column("feature_column", cmp.Or(options.FeatureColumn, options.IDColumn))
	l.sample, errs[1] = t.Column("sample_column", options.SampleColumn)
	l.value, errs[2] = t.Column("value_column", options.ValueColumn)
	isStated := options.SampleColumn+options.ValueColumn != ""
	if !isStated && (options.IDColumn != "" || options.Transpose || t.Header[0] == verbatimCorner) {
		return l, false, nil
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return l, false, err
	}
	if l.value == table.NoColumn && options.Measure != "" {
		l.value = slices.Index(keys, table.NameKey(options.Measure))
	}
	for _, role := range []struct {
		column *int
		names  table.Vocabulary
	}{{&l.sample, longSamples}, {&l.feature, longFeatures}, {&l.value, longValues}} {
		for _, taken := range []int{l.feature, l.sample, l.value} {
			if taken != table.NoColumn {
				keys[taken] = ""
			}
		}
		if *role.column == table.NoColumn {
			*role.column = role.names.Find(keys)
		}
	}
	l.code = featureCodes.Find(keys)
	hasNames := l.feature != table.NoColumn && l.sample != table.NoColumn
	switch {
	case !isStated && (!hasNames || !l.repeats(t)):
		return l, false, nil
	case !hasNames || l.value == table.NoColumn:
		return l, false, askForLongColumns(t)
	case l.feature == l.sample || l.feature == l.value || l.sample == l.value:
		return l, false, ingest.InvalidOption("feature_column, sample_column and value_column must name three different columns.")
	}
	return l, true, nil
}

// repeats reports whether the head has several rows for a sample or a feature. Numbers could be a
// wide table's values, so they count only beside a known column of values.
func (l longTable) repeats(t *table.Reader) bool {
	areNames := t.Every(l.sample, isText) && t.Every(l.feature, isText)
	fewest := min(table.Distinct(t.Head, l.sample), table.Distinct(t.Head, l.feature))
	return (areNames || l.value != table.NoColumn) && 3*fewest <= 2*len(t.Head)
}

func askForLongColumns(t *table.Reader) error {
	return ingest.InvalidFile("The table looks long, with a row for each value. Say which of %s are feature_column=, sample_column= and value_column=. "+
		"If it has a column for each sample, give id_column= alone.", problem.List(t.Header, 30))
}

// An axis numbers features or samples in the order of the file.
type axis struct {
	names   []string
	numbers map[string]int
}

func (a *axis) number(t *table.Reader, key, name []byte) int {
	number, seen := a.numbers[string(key)]
	if !seen {
		number = len(a.names)
		a.numbers[t.Keep(key)] = number
		a.names = append(a.names, t.Keep(name))
		t.Use(table.MapEntryBytes)
	}
	return number
}

// read gathers the values in memory, since any row may belong anywhere.
func (l longTable) read(t *table.Reader, options Options) (*gathered, error) {
	g := &gathered{features: axis{numbers: map[string]int{}}, samples: axis{numbers: map[string]int{}}}
	var withoutID, others ingest.Tally
	t.ObserveHead(l.value)
	zeroIsMissing := table.Words("pgmaxlfq pgquantity").Has(table.NameKey(t.Header[l.value]))
	for t.Next() {
		r := &t.Row
		feature, sample := r.Cell(l.feature), r.Cell(l.sample)
		if len(feature) == 0 || len(sample) == 0 {
			withoutID.AddLine(r.First)
			continue
		}
		if l.code != table.NoColumn && olinkExtras.Match(sample) {
			others.Add(sample)
			continue
		}
		if options.SamplePrefix != "" {
			name, hasPrefix := cutPrefix(string(sample), options.SamplePrefix)
			if !hasPrefix {
				others.Add(sample)
				continue
			}
			sample = []byte(name)
		}
		value, fault := readValue(t, l.value, zeroIsMissing)
		if fault != "" {
			return nil, t.BadCell(r.First, l.value, r.Cell(l.value), fault)
		}
		key := feature
		if l.code != table.NoColumn {
			key = r.Cell(l.code)
		}
		cell, err := g.cell(t, g.features.number(t, key, feature), g.samples.number(t, sample, sample))
		switch {
		case err != nil:
			return nil, err
		case math.IsNaN(*cell):
			*cell = value
		case *cell != value && !math.IsNaN(value):
			return nil, ingest.InvalidFile("Line %d gives %s a second, different value in the sample %s. "+
				"Give a feature_column= and a sample_column= that tell such rows apart, or combine the rows first.",
				r.First, problem.Quote(string(feature)), problem.Quote(string(sample)))
		}
	}
	if t.Err == nil && len(g.rows) == 0 {
		return nil, ingest.InvalidFile("The table is empty: no row has both a feature and a sample. Check feature_column=, sample_column= and sample_prefix=.")
	}
	t.Notes.Add("long_table", "The table has a row for each value. These columns gave the features, the samples and the values.",
		[]string{label(t, l.feature), label(t, l.sample), label(t, l.value)})
	withoutID.Note(&t.Notes, "rows_without_id", "Rows without an id were left out.")
	others.Note(&t.Notes, "other_rows", "Rows of a kit's controls, or of samples that lack the sample_prefix, were left out.")
	return g, t.Err
}

// gathered is a matrix in memory. A row may stop short of the last samples.
type gathered struct {
	features, samples axis
	rows              [][]float64
}

// mostGathered is the most cells, filled or not, that a long table may make.
const mostGathered = 32 << 20

func (g *gathered) cell(t *table.Reader, feature, sample int) (*float64, error) {
	const sliceBytes = 24
	features, samples := len(g.features.names), len(g.samples.names)
	if features*samples > mostGathered {
		return nil, problem.New(problem.LimitExceeded, "The long table makes a matrix of more than %d cells. Upload it with a column for each sample.", mostGathered)
	}
	if err := checkSize(t.Limits, features, samples); err != nil {
		return nil, err
	}
	if feature == len(g.rows) {
		t.Use(3 * sliceBytes)
		g.rows = append(g.rows, nil)
	}
	row := g.rows[feature]
	if sample >= cap(row) {
		room := max(samples, cap(row)+cap(row)/4)
		t.Use(floatBytes * (room - cap(row)) * 9 / 8) // with the allocator's rounding
		row = append(make([]float64, 0, room), row...)
	}
	for len(row) <= sample {
		row = append(row, math.NaN())
	}
	g.rows[feature] = row
	return &row[sample], t.Err
}

// writeTo returns the number of missing values.
func (g *gathered) writeTo(sink rowSink) (missing int, err error) {
	full := make([]float64, len(g.samples.names))
	for _, row := range g.rows {
		for i := range full {
			full[i] = math.NaN()
			if i < len(row) {
				full[i] = row[i]
			}
			if math.IsNaN(full[i]) {
				missing++
			}
		}
		if err := sink.Write(full); err != nil {
			return 0, err
		}
	}
	return missing, sink.Flush()
}
