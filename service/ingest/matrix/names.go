package matrix

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nacre-omics/nacre/service/ingest/table"
)

var (
	featureIDNames = table.Words(`feature featureid id idref identifier name names rownames index gene genes geneid genename genenames
		symbol genesymbol hugosymbol hgncsymbol mgisymbol ensembl ensemblid ensemblgeneid externalgenename trackingid
		transcript transcriptid targetid probe probeid probeset probesetid ilmnid cpg mirna mirnaid protein proteinid proteinids
		proteingroup pgproteingroups accession uniprot uniprotid metabolite metabolitename compound compositeelementref
		hybridizationref attribname`)
	sampleIDNames = table.Words(`sample samples sampleid samplename samplebarcode barcode patient patientid subject subjectid
		participant participantid caseid donor donorid cellline`)
	idNames = slices.Concat(featureIDNames, sampleIDNames)

	// annotationNames describe a feature, and are no samples even when they hold numbers.
	annotationNames = table.Words(`entrez entrezid entrezgene entrezgeneid locusid ncbigeneid taxid description genedescription
		chr chrom chromosome seqnames start end stop chromstart chromend startposition endposition genestart geneend position mapinfo
		genomiccoordinate strand cytoband length genelength effectivelength efflength transcriptlength exonlength width gccontent
		biotype genebiotype genetype codeclass gweight gorder unnamed:0 rowid
		numberpsm psm psms maxpepprob referenceintensity peptides uniquepeptides razor+uniquepeptides nsequences nproteotypicsequences
		proteinlength sequencelength aas coverage coverage% molweightkda mwkda molecularweight calcpi
		m/z mz mzmed mzmin mzmax rowm/z rtmed rtmin rtmax retentiontime retentiontimemin rowretentiontime npeaks pubchem pubchemid`)

	// statisticNames are computed from the samples. So is a column that has one of statisticWords in its name.
	statisticNames = table.Words(`lfcse aveexpr logcpm total grandtotal sum rowsum rowsums rowmean rowmeans dispersion`)
	statisticWords = table.Words(`pvalue pvalues pval padj adjp adjpval fdr qvalue qval logfc log2fc log2foldchange foldchange lfc
		basemean mean average avg median stdev stddev stderr variance`)
	// shortStatistics could as well be samples, so they count only beside another statistic.
	shortStatistics = table.Words("stat statistic t b f z p q lr se sd sem cv fc var min max rank score")

	// spreads are statistics of a group where they end a name that is not numbered, as in ctrl_sd.
	spreads = table.Words("sd se sem cv")

	// annotationWords settle a column that is unlike the samples, which would otherwise be refused.
	annotationWords = table.Words(`score mass mw rt ppm length count peptide peptides id chr coverage prob probability
		fold tstat anova confidence power fill copies p`)

	// sampleWords mark a sample, however odd its values.
	sampleWords = table.Words(`sample pool pooled ref reference bridge control ctrl qc blank standard std mock input igg
		normal tumor tumour patient wt ko`)

	// sampleTraits describe a sample. They head label rows, or columns where the samples are rows.
	sampleTraits = table.Words(`label labels class group groups condition factors treatment batch plate plateid subtype type sampletype
		phenotype genotype diagnosis tissue sex gender age time timepoint replicate injectionorder runorder eweight
		os ostime osstatus osmonths futime fustat event status vitalstatus stage grade bmi`)

	// summaryRows hold totals, unassigned reads or an assay's limits.
	summaryRows = table.Words(`total grand_total n_unmapped n_multimapping n_nofeature n_ambiguous`)

	sampleAccession = regexp.MustCompile(`(?i)^(TCGA[-._]\w\w[-._]\w{4}|TARGET[-._]\d\d[-._]|GTEX[-._]|C3[LN][-._]\d{5}|(GSM|[SED]RR|ACH-)\d{4})`)
)

func isStatistic(name string) bool {
	if statisticNames.Has(table.NameKey(name)) {
		return true
	}
	previous := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(partHumps(name)), table.IsSeparator) {
		if statisticWords.Has(word) || statisticWords.Has(previous+word) { // P.Value, log2 FC
			return true
		}
		previous = word
	}
	return false
}

// partHumps turns meanCounts into two words.
func partHumps(name string) string {
	var parted strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			parted.WriteByte(' ')
		}
		parted.WriteRune(r)
		previous = r
	}
	return parted.String()
}

// describesFeatures reports whether a name is one that no sample would have.
func describesFeatures(name string) bool {
	key := table.NameKey(name)
	return annotationNames.Has(key) || featureIDNames.Has(key)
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

const wordGaps = " ._-:("

// splits yields each way to cut a name in two between words, from the left.
func splits(name string) iter.Seq2[string, string] {
	const longest = 300 // more is no name
	return func(yield func(string, string) bool) {
		for at := 1; at < len(name) && len(name) <= longest; at++ {
			if strings.IndexByte(wordGaps, name[at]) < 0 || strings.IndexByte(wordGaps, name[at-1]) >= 0 {
				continue
			}
			right := strings.TrimLeft(name[at:], wordGaps)
			if right != "" && !yield(name[:at], right) {
				return
			}
		}
	}
}

// stem is what the names of a series share: the letters that they start with, as in ctrl_1 and Ctrl12b.
// For a name that starts otherwise it is the shape.
func stem(name string) string {
	end := strings.IndexFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	switch {
	case end == 0:
		return shape(name)
	case end > 0:
		name = name[:end]
	}
	return strings.ToLower(name)
}

// shape writes a for each run of letters and 9 for each run of digits, so that ctrl_1 is a_9.
func shape(name string) string {
	var runs []rune
	for _, r := range name {
		if unicode.IsLetter(r) {
			r = 'a'
		} else if unicode.IsDigit(r) {
			r = '9'
		}
		runs = append(runs, r)
	}
	return string(slices.Compact(runs))
}

func hasDigit(name string) bool { return strings.ContainsFunc(name, unicode.IsDigit) }

// isSeries reports whether most names are numbered from a few stems, as p1, p2 and c1 are.
func isSeries(names []string) bool {
	stems, numbered := map[string]bool{}, 0
	for _, name := range names {
		stems[stem(name)] = true
		if hasDigit(name) {
			numbered++
		}
	}
	return 2*numbered > len(names) && len(stems) <= min(6, len(names)/3)
}

func most[T any](items []T, holds func(T) bool) bool {
	count := 0
	for _, item := range items {
		if holds(item) {
			count++
		}
	}
	return 2*count > len(items)
}

var (
	featureAccession = regexp.MustCompile(`^(ENS[A-Z]*[GTP]\d{11}|cg\d{8}|(hsa|mmu)[-._](mi[rR]|let)|ILMN_\d|HMDB\d|\w+_at$)`)

	// commonGenes are in most panels, or first in an alphabetical list.
	commonGenes = table.Words("a1bg a1cf a2m aaas aacs actb gapdh tp53 egfr myc kras pten brca1 esr1 erbb2 cdkn2a il6 tnf vegfa")
)

func isFeatureName(name string) bool { return featureAccession.MatchString(name) }
