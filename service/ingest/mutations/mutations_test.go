package mutations_test

import (
	"context"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func with(options mutations.Options) ingesttest.Reader {
	return func(source ingest.Source, separator byte) (string, ingesttest.Report, error) {
		m, report, err := mutations.Read(context.Background(), source, options)
		if err != nil {
			return "", ingesttest.Report{}, err
		}
		var download strings.Builder
		err = mutations.Write(&download, m, separator)
		return download.String(), ingesttest.Report{Notes: report.Notes}, err
	}
}

var plain = with(mutations.Options{})

const (
	clean  = "sample,gene,effect\nP2,KRAS,missense\nP1,TP53,truncating\nP3,NA,NA\n"
	header = "Hugo_Symbol\tVariant_Classification\tTumor_Sample_Barcode\tMatched_Norm_Sample_Barcode\n"
	first  = "TP53\tMissense_Mutation\tP1\tN1\nTP53\tFrame_Shift_Del\tP1\tN1\n"
	second = "KRAS\tMissense_Mutation\tP2\tN2\nEGFR\t3'UTR\tP3\tN3\nUnknown\tIGR\tP3\tN3\n"
)

var forms = []ingesttest.Accepted{
	{"MAF", plain, "#version 2.4\n" + header + first + second, clean, "silent_mutations"},
	{"its own download", plain, clean, clean, ""},
	{"MAFs joined", plain, "#version 2.4\n" + header + first + "#version 2.4\n" + header + second, clean, "silent_mutations skipped_lines"},
	{"saved by a spreadsheet", plain, "\ufeff" + strings.NewReplacer("\t", ";", "\n", "\r\n").Replace(header+first+second), clean, "silent_mutations"},
	{"VEP's terms", plain, "Sample_ID,gene,effect\nP1,TP53,stop_gained&splice_region_variant\nP2,KRAS,missense_variant\n" +
		"P3,EGFR,splice_region_variant&intron_variant\n", clean, "silent_mutations"},
	{"a status", plain, "Gene,Sample ID,Mutation Type,Mutation_Status\nTP53,P1,Nonsense,Somatic\nKRAS,P2,Missense,\n" +
		"KRAS,P3,Missense,Wildtype\nMYC,P3,,Somatic\n", clean, "not_mutated unclassified_mutations"},
	{"two columns", plain, "patient\tgene\nP1\tTP53\nP1\tTP53\nP2\t\n", "sample,gene,effect\nP1,TP53,other\nP2,NA,NA\n", "no_effect_column"},
	{"named columns and classes", with(mutations.Options{SampleColumn: "who", GeneColumn: "2", EffectColumn: "how", NonSilent: "5'Flank,gain"}),
		"who,what,how\nP1,TERT,5'Flank\nP1,MYC,gain\nP2,TP53,missense\n", "sample,gene,effect\nP1,MYC,other\nP1,TERT,other\nP2,NA,NA\n", "silent_mutations"},
}

func TestForms(t *testing.T) { ingesttest.CheckAccepted(t, forms) }

func TestRefusals(t *testing.T) {
	for file, words := range map[string][]string{
		ingesttest.CleanClinical:                  {"/clinical"},
		header + first + "MYC\tMisense\tP2\tN2\n": {"Line 4", "Misense", "non_silent="},
		header + "MYC\tSilent\tP2\tN2\n":          {"non-silent", "Silent"},
		"gene\tP1\tP2\nTP53\t0\t1\n":              {"sample_column=", "as a matrix"},
		header:                                    {"empty"},
	} {
		_, _, err := mutations.Read(t.Context(), ingesttest.Upload(file), mutations.Options{})
		expect.Problem(t, err, problem.InvalidFile, words...)
	}
	for flag, limits := range map[string]ingest.Limits{"--max-samples": {Samples: 2}, "--max-features": {Features: 1}} {
		_, _, err := mutations.Read(t.Context(), ingest.Source{Body: strings.NewReader(clean), Limits: limits}, mutations.Options{})
		expect.Problem(t, err, problem.LimitExceeded, flag)
	}
}

func TestReadsAsAMatrix(t *testing.T) {
	lab := studytest.New(t)
	s := lab.NewStudy()
	d, err := s.Dataset(t.Context(), "layer", lab.Upload(mutations.Kind, "maf", clean, nil), dataset.KindMutations)
	expect.OK(t, err)
	m, err := study.Content[dataset.Matrix](t.Context(), s, d)
	expect.OK(t, err)
	expect.Equal(t, "the ids", [][]string{m.Features, m.Samples}, [][]string{{"KRAS", "TP53"}, {"P1", "P2", "P3"}})
	stream, err := s.Open(t.Context(), d, codec.ValuesStream)
	expect.OK(t, err)
	var values []float64
	expect.OK(t, codec.ScanValues(stream, 2, 3, func(row []float64) error {
		values = append(values, row...)
		return nil
	}))
	expect.Equal(t, "the values", values, []float64{0, 1, 0, 1, 0, 0})
}

// The counts are those that maftools gives for its own example.
func TestLeukaemia(t *testing.T) {
	file := studytest.Reference(t, "studies/laml/mutations.maf.gz")
	_, report, err := mutations.Read(t.Context(), ingesttest.Upload(file), mutations.Options{})
	expect.OK(t, err)
	expect.Equal(t, "the samples", report.Summary.Samples, 193)
	expect.Equal(t, "the top genes", report.Summary.TopGenes[:3],
		[]dataset.GeneCount{{Gene: "FLT3", Samples: 52}, {Gene: "DNMT3A", Samples: 48}, {Gene: "NPM1", Samples: 33}})
}

func FuzzMutations(f *testing.F) {
	ingesttest.Fuzz(f, forms, [][]any{{"sample", "gene"}, {"P1", "TP53"}}, func(o ingest.TableOptions) ingesttest.Reader {
		return with(mutations.Options{TableOptions: o})
	})
}
