package mutations

import (
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// silent is the effect of a change that does not count.
const silent dataset.Effect = ""

// classes holds the words of MAF, the Sequence Ontology and ANNOVAR for each effect, as [classKey] spells them.
var classes = map[dataset.Effect]table.Vocabulary{
	dataset.Truncating: table.Words(`truncating nonsense frameshift frameshiftdel frameshiftins frameshiftdeletion
		frameshiftinsertion frameshiftsubstitution frameshiftindel nonstop translationstartsite startcodonsnp startcodondel
		startcodonins stopcodondel stopcodonins stopgained stopgain stoplost stoploss startlost startloss initiatorcodon
		transcriptablation exonloss`),
	dataset.Splice: table.Words("splice splicing splicesite splicesitesnp splicesitedel splicesiteins spliceacceptor splicedonor"),
	dataset.InFrame: table.Words(`inframe inframedel inframeins inframedeletion inframeinsertion inframeindel itd
		disruptiveinframedeletion disruptiveinframeinsertion conservativeinframedeletion conservativeinframeinsertion
		nonframeshiftdeletion nonframeshiftinsertion nonframeshiftsubstitution`),
	dataset.Missense:    table.Words("missense nonsynonymous nonsynonymoussnv nonsynonymouscoding rareaminoacid"),
	dataset.OtherEffect: table.Words("other nonsilent proteinaltering fusion indel multihit"),
	silent: table.Words(`silent synonymous synonymoussnv synonymouscoding stopretained startretained intron intronic igr
		intergenic intergenicregion intragenic rna lincrna 3utr 5utr utr3 utr5 3flank 5flank 3primeutr 5primeutr upstream
		downstream upstreamgene downstreamgene targetedregion spliceregion splicedonorregion splicedonor5thbase
		splicepolypyrimidinetract denovostartinframe denovostartoutofframe 5primeutrprematurestartcodongain noncodingtranscript
		noncodingtranscriptexon nmdtranscript maturemirna regulatoryregion tfbindingsite codingsequence exon
		incompleteterminalcodon`),
}

// classKey makes Missense_Mutation, missense_variant and "Missense" one word.
func classKey(class string) string {
	key := table.NameKey(strings.NewReplacer("'", "", "′", "", "’", "").Replace(class))
	return strings.TrimSuffix(strings.TrimSuffix(key, "mutation"), "variant")
}

// classKeys cuts a list such as VEP's missense_variant&splice_region_variant.
func classKeys(list string) (keys []string) {
	for _, class := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",;&|", r) }) {
		keys = append(keys, classKey(class))
	}
	return keys
}

// effectOf returns the most severe effect in a cell. If counted is not nil, just those classes are non-silent.
func effectOf(cell string, counted []string) (effect dataset.Effect, known bool) {
	keys := classKeys(cell)
	if counted != nil {
		keys = slices.DeleteFunc(keys, func(key string) bool { return !slices.Contains(counted, key) })
	}
	for _, effect := range dataset.Effects {
		if slices.ContainsFunc(keys, classes[effect].Has) {
			return effect, true
		}
	}
	if counted != nil && len(keys) > 0 {
		return dataset.OtherEffect, true
	}
	return silent, !slices.ContainsFunc(keys, func(key string) bool { return !classes[silent].Has(key) })
}
