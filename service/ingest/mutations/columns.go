package mutations

import (
	"slices"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// Options say how to read mutations.
type Options struct {
	ingest.TableOptions
	SampleColumn string `query:"sample_column" doc:"The column of sample ids, by name or by number from 1. By default it is found by its name."`
	GeneColumn   string `query:"gene_column" doc:"The column of genes. By default it is found by its name."`
	EffectColumn string `query:"effect_column" doc:"The column that gives each change's class. By default it is found by its name. Without one, every row counts."`
	NonSilent    string `query:"non_silent" doc:"The classes that count, with commas between. By default, those that change the protein or a splice site."`
}

var (
	sampleNames = table.Words(`tumorsamplebarcode tumoursamplebarcode sample sampleid samplename samplebarcode tumorsample
		tumorsampleid tumorid modelid depmapid icgcdonorid patient patientid bcrpatientbarcode caseid barcode`)
	geneNames   = table.Words("hugosymbol genesymbol symbol genename gene hgncsymbol geneaffected geneid")
	effectNames = table.Words(`variantclassification mutationtype consequence consequencetype oneconsequence effect
		variantinfo varianteffect mutationeffect`)
	statusNames = table.Words("mutationstatus mutated ismutated")

	// A status that denies the mutation. cBioPortal does not load the first three either.
	notMutated = table.Vocabulary{"wildtype", "none", "loh", "wild type", "wild-type", "wt", "0", "false", "no"}
	// MAF writes Unknown for a change outside any gene.
	notStated = table.Vocabulary{"unknown", "."}
)

func (o Options) isHeader(cells []string) bool {
	return table.Mentions(cells, o.SampleColumn, o.GeneColumn) || slices.ContainsFunc(table.NameKeys(cells), geneNames.Has)
}

type columns struct{ sample, gene, effect, status int }

func findColumns(t *table.Reader, o Options) (c columns, err error) {
	keys := table.NameKeys(t.Header)
	find := func(option, name string, usual table.Vocabulary) int {
		if name == "" || err != nil {
			return usual.Find(keys)
		}
		var column int
		column, err = t.Column(option, name)
		return column
	}
	c = columns{
		sample: find("sample_column", o.SampleColumn, sampleNames),
		gene:   find("gene_column", o.GeneColumn, geneNames),
		effect: find("effect_column", o.EffectColumn, effectNames),
		status: statusNames.Find(keys),
	}
	switch {
	case err != nil:
		return c, err
	case c.sample == table.NoColumn || c.gene == table.NoColumn:
		return c, ingest.InvalidFile("Mutations need a column of samples and one of genes, but the header has %s. "+
			"Name them with sample_column= and gene_column=. A table of genes by samples is uploaded as a matrix, "+
			"and a VCF must first be turned into a MAF.", problem.List(t.Header, 20))
	case c.sample == c.gene:
		return c, ingest.InvalidOption("sample_column and gene_column name the same column.")
	case c.effect == table.NoColumn && o.NonSilent != "":
		return c, ingest.InvalidOption("non_silent needs a column of classes. Name it with effect_column=.")
	}
	return c, nil
}
