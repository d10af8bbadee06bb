package idmap_test

import (
	"context"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/idmap"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/problem"
)

func with(options idmap.Options) ingesttest.Reader {
	return func(source ingest.Source, separator byte) (string, ingesttest.Report, error) {
		m, report, err := idmap.Read(context.Background(), source, options)
		if err != nil {
			return "", ingesttest.Report{}, err
		}
		var out strings.Builder
		err = idmap.Write(&out, m, separator)
		return out.String(), ingesttest.Report{Notes: report.Notes}, err
	}
}

var plain = with(idmap.Options{})

const (
	header  = "id,symbol,aliases\n"
	ensembl = header + "ENSG00000000001,AAA,NA\n"
	probes  = header + "1_at,AAA,NA\n2_at,AAA,NA\n2_at,BBB,NA\n"

	geneInfo = "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome\tdescription\tSymbol_from_nomenclature_authority\n" +
		"9606\t1\tAAA\t-\tA1|A2\tMIM:100|HGNC:HGNC:5|Ensembl:ENSG00000000001\t19\tfirst, \"made up\"\tAAA\n" +
		"9606\t2\tND9\t-\t-\t-\tMT\tsecond\tMT-ND9\n"
	hgnc = "hgnc_id\tsymbol\tname\talias_symbol\talias_name\tprev_symbol\tentrez_id\tensembl_gene_id\trefseq_accession\tuniprot_ids\tomim_id\n" +
		"HGNC:5\tAAA\tfirst\t\"A1|A2\"\tother\tA0\t1\tENSG00000000001\tNM_1\t\"P00001|P00002\"\t100\n"
	gencode = "##description: made up\n" +
		"chr1\tHAVANA\tgene\t1\t9\t.\t+\t.\tgene_id \"ENSG00000000001.2\"; gene_type \"x y\"; gene_name \"AAA\"; level 2;\n" +
		"chr1\tHAVANA\texon\t1\t5\t.\t+\t.\tgene_id \"ENSG00000000001.2\"; transcript_id \"ENST00000000001.1\"; gene_name \"AAA\";\n" +
		"chr1\tHAVANA\tgene\t1\t9\t.\t+\t.\tgene_id \"ENSG00000000002\";\n"
	platform = "^PLATFORM = GPL0\n!Platform_title = made up\n#ID = Probe set\n#Gene Symbol = A symbol\n!platform_table_begin\n" +
		"ID\tGB_ACC\tGene Title\tGene Symbol\tENTREZ_GENE_ID\n1_at\tU1\tfirst\tAAA\t1\n2_at\tU2\tboth\tAAA /// BBB\t1 /// 2\n3_at\tU3\t\t\t\n" +
		"!platform_table_end\n"
)

var forms = []ingesttest.Accepted{
	{"gene_info", plain, geneInfo, header + "1,AAA,A1|A2\nENSG00000000001,AAA,NA\nHGNC:5,AAA,NA\n2,ND9,MT-ND9\n", ""},
	{"HGNC", plain, hgnc, header + "1,AAA,A0|A1|A2\nENSG00000000001,AAA,NA\nHGNC:5,AAA,NA\nNM_1,AAA,NA\nP00001,AAA,NA\nP00002,AAA,NA\n", ""},
	{"BioMart", plain, "Gene stable ID,Gene start (bp),Gene name,NCBI gene (formerly Entrezgene) ID\nENSG00000000001,500,AAA,1\nENSG00000000002,900,,\n",
		header + "1,AAA,NA\nENSG00000000001,AAA,NA\n", "rows_without_symbol"},
	{"biomaRt", plain, "\"\",\"ensembl_gene_id\",\"hgnc_symbol\"\n\"1\",\"ENSG00000000001\",\"AAA\"\n", ensembl, ""},
	{"GENCODE", plain, gencode, header + "ENSG00000000001.2,AAA,NA\nENST00000000001.1,AAA,NA\n", "rows_without_symbol"},
	{"RefSeq's GTF", plain, "NC_1\tRefSeq\tgene\t1\t9\t.\t+\t.\tgene_id \"AAA\"; transcript_id \"\"; db_xref \"GeneID:1\"; gene \"AAA\";\n", header + "1,AAA,NA\n", ""},
	{"GEO", plain, platform, probes, "rows_without_symbol skipped_lines"},
	{"GEO with assignments", plain, "ID\tgene_assignment\n1_at\tNM_1 // AAA // x /// NM_2 // AAA // y\n2_at\tNM_1 // AAA // x /// NM_3 // BBB // z\n", probes, ""},
	{"two columns", plain, "ENSG00000000001\tAAA\n", ensembl, ""},
	{"two columns, the symbols first", plain, "AAA\tENSG00000000001\n", ensembl, ""},
	{"ids under the name gene", plain, "gene,name\nENSG00000000001,AAA\n", ensembl, ""},
	{"antibodies", plain, "antibody,gene\n\"A_pS1,2\",AAA\n", header + "\"A_pS1,2\",AAA,NA\n", ""},
	{"chosen columns", with(idmap.Options{IDColumn: "1", SymbolColumn: "2"}), "ENSG00000000001\tAAA\tGene Expression\n", ensembl, ""},
}

func TestForms(t *testing.T) { ingesttest.CheckAccepted(t, forms) }

func TestBadMaps(t *testing.T) {
	const geneInfoStart = "#tax_id\tGeneID\tSymbol\tLocusTag\n9606\t1\tA1BG\t-\n9606\t2\tA2M\t-\n"
	ingesttest.CheckRefused(t, problem.InvalidFile, []ingesttest.Refused{
		{"no symbols", plain, "id,start,strand\na,1,+\n", `symbol_column=|"start"`},
		{"interactions", plain, "gene_a,gene_b\nTP53,MDM2\n", "/interactions"},
		{"patients", plain, "sample,time,event\nP1,2,1\n", "/clinical"},
		{"gene_info as a matrix", ingesttest.Matrix, geneInfoStart, "/id-map"},
		{"gene_info as sets", ingesttest.GeneSets, geneInfoStart, "/id-map"},
		{"a matrix", plain, "feature,s1\nA,1.5\n", "symbol_column="},
		{"no pairs", plain, "id,symbol\na,\nb,---\n", "No row has both"},
	})
}

func FuzzIDMap(f *testing.F) {
	ingesttest.Fuzz(f, forms, [][]any{{"id", "symbol"}, {"1_at", "AAA"}}, func(o ingest.TableOptions) ingesttest.Reader {
		return with(idmap.Options{TableOptions: o})
	})
}
