package matrix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

var (
	// amounts are the measures of how much there is of a feature, the best first. Counts come before
	// what is made of them, because a job normalises counts across samples.
	amounts = table.Words(`maxlfqintensity lfqintensity reporterintensitycorrected reporterintensity ratioh/lnormalized
		abundancesnormalized normalizedabundance pgquantity abundance intensity ibaq normarea normalizedarea peakarea area peakheight
		unstranded count counts readcount readcounts rawcount rawcounts expectedcount estcounts numreads
		normalizedcount normalizedcounts normcount normcounts tpm cpm fpkm rpkm readspermillionmirnamapped scaledestimate
		avgbeta beta avgsignal signal npx spectralcount raw normalized normalised norm`)

	// looseAmounts could as well name a group of samples, as beta cells and normal tissue do.
	looseAmounts = table.Words("area beta signal raw normalized normalised norm")

	// sideMeasures come with an amount, and are taken only on request.
	sideMeasures = table.Words(`detection detectionpval detectionpvalue pval pvalue padj fdr qvalue logfc log2fc
		peptides uniquepeptides razor+uniquepeptides sequencecoverage ms/mscount reporterintensitycount
		uniquespectralcount totalspectralcount uniqueintensity totalintensity maxlfquniqueintensity maxlfqtotalintensity
		ratioh/l ratioh/lcount ratioh/lvariability% ratioh/lisocount abundancescount abundancesscaled abundancesgrouped abundanceratio
		strandedfirst strandedsecond tpmunstranded fpkmunstranded fpkmuqunstranded
		beadstderr avgnbeads narrays signala signalb methylatedsignal unmethylatedsignal`)

	measureKeys = setOf(slices.Concat(amounts, sideMeasures))

	// countWords name measures in which 0 is a value.
	countWords = table.Words("count counts peptides")
)

func setOf(keys []string) map[string]bool {
	set := make(map[string]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}

// A measure is the columns whose names share a start or an end. Each is named by the rest, its sample.
type measure struct {
	name    string // empty for the columns that have none
	columns []column
}

func (m measure) rank() int {
	return cmp.Or(1+slices.Index(amounts, table.NameKey(m.name)), len(amounts)+1)
}

// groupBy sorts columns into measures, in the order of the file.
func groupBy(columns []column, cut func(name string) (measure, sample string)) []measure {
	var measures []measure
	places := map[string]int{}
	for _, c := range columns {
		name, sample := cut(c.name)
		key := table.NameKey(name)
		if _, seen := places[key]; !seen {
			places[key] = len(measures)
			measures = append(measures, measure{name: name})
		}
		c.name = sample
		measures[places[key]].columns = append(measures[places[key]].columns, c)
	}
	return measures
}

// cutMeasure takes the longest measure that is known or wanted off either end of a name.
func cutMeasure(name, wanted string) (measure, sample string) {
	const longest = 60
	sample = name
	consider := func(part, rest string) {
		isNumbered := wanted == "" && hasDigit(part) && !strings.Contains(part, "og2") // which spares most names the rest
		if len(part) <= len(measure) || len(part) > longest || isNumbered {
			return
		}
		key := table.NameKey(part)
		if measureKeys[key] || key == wanted && key != "" {
			measure, sample = part, rest
		}
	}
	for left, right := range splits(name) {
		consider(left, right)
		consider(right, left)
	}
	consider(name, "")
	return measure, sample
}

// The values of the measure option that name no measure.
const (
	everyColumn  = "none"
	plainColumns = "plain"
)

// chooseMeasure returns one column for each sample, and the name of their measure if there was a choice.
// In a known program's table, a single measure is a choice too.
func chooseMeasure(t *table.Reader, columns []column, options Options, isKnownFormat bool) ([]column, string, error) {
	if options.Measure == everyColumn || options.SamplePrefix != "" && options.Measure == "" {
		return columns, "", nil
	}
	kept := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !c.kept })
	free := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.kept })
	wanted := table.NameKey(options.Measure)
	measures := groupBy(free, func(name string) (string, string) { return cutMeasure(name, wanted) })
	var plain measure
	if i := slices.IndexFunc(measures, func(m measure) bool { return m.name == "" }); i >= 0 {
		plain = measures[i]
		measures = slices.Delete(measures, i, i+1)
	}
	var chosen measure
	var err error
	switch i := slices.IndexFunc(measures, func(m measure) bool { return table.NameKey(m.name) == wanted }); {
	case i >= 0:
		chosen = measures[i]
	case wanted == plainColumns:
		chosen = plain
	case wanted != "":
		err = ingest.InvalidOption("No column's name starts or ends with the measure %s. The columns are %s.",
			problem.Quote(options.Measure), problem.List(t.Header, 20))
	case len(measures) > 0:
		chosen, err = bestMeasure(measures, plain, isKnownFormat)
	}
	switch {
	case err != nil:
		return nil, "", err
	case chosen.columns == nil:
		return columns, "", checkUnknownMeasures(t, free)
	case chosen.name != "":
		chosen.columns = chosen.samples()
	}
	columns = slices.Concat(chosen.columns, kept)
	slices.SortFunc(columns, func(a, b column) int { return a.place - b.place })
	return columns, chosen.name, nil
}

// bestMeasure returns the zero measure if the names show no sample with several columns.
func bestMeasure(measures []measure, plain measure, isKnownFormat bool) (measure, error) {
	best := slices.MinFunc(measures, func(a, b measure) int { return cmp.Or(b.scope()-a.scope(), a.rank()-b.rank()) })
	isAmount, isLoose := best.rank() <= len(amounts), looseAmounts.Has(table.NameKey(best.name))
	areNumbers := most(best.columns, func(c column) bool { return table.IsInteger([]byte(c.name)) }) // as in area_1
	hasRival := slices.ContainsFunc(measures, func(m measure) bool { return m.name != best.name && m.sharesSamples(best) })
	repeatsPlain := slices.ContainsFunc(measures, plain.sharesSamples)
	switch {
	case isKnownFormat && isAmount && best.scope() > 0:
		return best, nil
	case repeatsPlain && isLoose:
		return measure{}, severalMeasures(append(measures, measure{name: plainColumns}))
	case repeatsPlain, best.scope() == 0 && slices.ContainsFunc(plain.columns, isNumbered):
		return plain, nil
	case hasRival && isLoose && areNumbers:
		return measure{}, severalMeasures(measures)
	case hasRival && isAmount, isAmount && !isLoose && !areNumbers && plain.mentionsSamples(best):
		return best, nil
	case hasRival && len(withoutStatistics(plain.columns)) == 0 && best.scope() > 0:
		return measure{}, severalMeasures(measures)
	}
	return measure{}, nil
}

func isNumbered(c column) bool { return hasDigit(c.name) && !isStatistic(c.name) }

// mentionsSamples reports whether m's names start or end with most of the other's samples, as
// a_conf_lo does with the sample of a_FPKM.
func (m measure) mentionsSamples(other measure) bool {
	parts := map[string]bool{}
	for _, c := range m.columns {
		for left, right := range splits(c.name) {
			parts[left], parts[right] = true, true
		}
	}
	return most(other.columns, func(c column) bool { return parts[c.name] })
}

// scope is 1 for a measure whose columns name their samples, and 0 for a lone column such as "TPM".
func (m measure) scope() int {
	if slices.ContainsFunc(m.columns, func(c column) bool { return c.name != "" }) {
		return 1
	}
	return 0
}

// sharesSamples reports whether m has most of the other's samples.
func (m measure) sharesSamples(other measure) bool {
	own := setOf(namesOf(m.columns))
	return most(other.columns, func(c column) bool { return own[c.name] })
}

// samples leaves out a measure's totals: "Intensity" beside "Intensity a", and a channel's "1" beside "1 set1".
// It also leaves out MaxQuant's parts of a site's intensity, such as "a___2".
func (m measure) samples() []column {
	if m.scope() == 0 {
		return []column{{place: m.columns[0].place, name: m.name}}
	}
	channels := map[string]bool{}
	for _, c := range m.columns {
		channel, _, isOfSet := strings.Cut(c.name, " ")
		if isOfSet && (table.IsInteger([]byte(channel)) || len(channel) == 1) {
			channels[channel] = true
		}
	}
	return without(m.columns, func(c column) bool {
		return c.name == "" || strings.Contains(c.name, "___") || channels[c.name] || describesFeatures(c.name) || isStatistic(c.name) ||
			table.NameKey(c.name) == "max"
	})
}

func severalMeasures(measures []measure) error {
	var names []string
	for _, m := range measures {
		if m.scope() > 0 || m.name == plainColumns {
			names = append(names, strings.Trim(m.name, "()"))
		}
	}
	return ingest.InvalidFile("Each sample has %d columns: %s. Say which to take with measure=. If they are all samples, give measure=none.",
		len(names), problem.List(names, 20))
}

// checkUnknownMeasures refuses names that cross samples with words, where the words set the scale of
// the values. By names alone, p1_raw and p1_scaled are like p1_tumour and p1_normal.
func checkUnknownMeasures(t *table.Reader, columns []column) error {
	const mostMeasures, apart = 12, 0.6
	for _, cut := range measureCuts {
		measures := slices.DeleteFunc(groupBy(columns, cut), func(m measure) bool { return len(m.columns) < 2 || m.name == "" })
		if len(measures) < 2 || len(measures) > mostMeasures || len(t.Head) < fewestRows {
			continue
		}
		first := pool(t, measures[0].columns)
		isCrossed := !slices.ContainsFunc(measures, func(m measure) bool {
			return table.IsInteger([]byte(m.name)) || !m.sharesSamples(measures[0])
		})
		if isCrossed && slices.ContainsFunc(measures[1:], func(m measure) bool {
			return table.Skeleton(m.name) != table.Skeleton(measures[0].name) && gap(first, pool(t, m.columns)) > apart
		}) {
			return severalMeasures(measures)
		}
	}
	return nil
}

// measureCuts take the first or the last word of a name as its measure, or as its sample.
var measureCuts = []func(name string) (measure, sample string){
	cutFirstWord,
	cutLastWord,
	func(name string) (string, string) { sample, measure := cutFirstWord(name); return measure, sample },
	func(name string) (string, string) { sample, measure := cutLastWord(name); return measure, sample },
}

func cutFirstWord(name string) (word, rest string) {
	for left, right := range splits(name) {
		return left, right
	}
	return "", ""
}

func cutLastWord(name string) (word, rest string) {
	for left, right := range splits(name) {
		word, rest = right, left
	}
	return word, rest
}
