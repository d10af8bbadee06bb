package table_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/problem"
)

func TestFormsOfATable(t *testing.T) {
	const tsv = "gene\ts1\ts2\nTP53\t1.5\t-2\nEGFR\tNA\t4.25\n"
	with := func(old, replacement string) string { return strings.ReplaceAll(tsv, old, replacement) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tsv)
	if err != nil {
		t.Fatal(err)
	}
	cells := [][]any{{"gene", "s1", "s2"}, {"TP53", 1.5, -2}, {"EGFR", nil, 4.25}}
	readMe := ingesttest.Sheet{"Read me", [][]any{{"Exported in May"}}}
	cases := []ingesttest.Accepted{
		{Name: "tabs", File: tsv},
		{Name: "gzip", File: ingesttest.Gzipped(tsv)},
		{Name: "two gzip members", File: ingesttest.Gzipped(tsv[:15]) + ingesttest.Gzipped(tsv[15:])},
		{Name: "commas and spaces", File: with("\t", ", ")},
		{Name: "semicolons", File: with("\t", ";")},
		{Name: "aligned with spaces", File: "gene   s1   s2\n TP53  1.5   -2 \nEGFR   NA 4.25\n"},
		{Name: "decimal commas", File: with(".", ",")},
		{Name: "semicolons and decimal commas", File: "gene;s1;s2\nTP53;1,5;-2\nEGFR;;4,25\n"},
		{Name: "spaces and decimal commas", File: "gene s1 s2\nTP53 1,5 -2\nEGFR NA 4,25\n"},
		{Name: "CRLF", File: with("\n", "\r\n")},
		{Name: "CR", File: with("\n", "\r")},
		{Name: "no last line end", File: strings.TrimSpace(tsv)},
		{Name: "trailing tabs", File: with("\n", "\t\t\n")},
		{Name: "trailing tabs below the header only", File: "gene\ts1\ts2\nTP53\t1.5\t-2\t\nEGFR\tNA\t4.25\t\n"},
		{Name: "blank rows", File: "\n" + with("\n", "\n  \n\t\t\n")},
		{Name: "empty columns", File: ",gene,s1,,s2\n,TP53,1.5,,-2\n,EGFR,,,4.25\n"},
		{Name: "all quoted", File: `"gene","s1 ","s2"` + "\n" + `"TP53", "1.5" ,"-2"` + "\n" + `"EGFR","NA","4.25"`},
		{Name: "UTF-8 mark", File: "\ufeff" + tsv},
		{Name: "UTF-16", File: utf16},
		{Name: "sep line", File: "sep=|\n" + with("\t", "|")},
		{Name: "comments", File: "# a, b, c\n!x\t\"open\n" + tsv},
		{Name: "header behind #", File: "# made today\n#" + with("gene", "thing")},
		{Name: "comment among the rows", File: with("EGFR", "# checked\nEGFR"), Notes: "skipped_lines"},
		{Name: "titles", File: "Supplementary table 1\t\t\n\n" + tsv, Notes: "skipped_lines"},
		{Name: "skip_rows", Read: ingesttest.MatrixWith(ingest.TableOptions{SkipRows: 1}), File: "a\tb\tc\n" + tsv},
		{Name: "number spellings", File: "gene,s1,s2\nTP53,+15E-1,−2.\nEGFR,[Not Available],.425e1\n"},
		{Name: "transposed", Read: ingesttest.MatrixWith(ingest.TableOptions{Transpose: true}), File: "sample,TP53,EGFR\ns1,1.5,NA\ns2,-2,4.25\n"},
		{Name: "workbook", File: ingesttest.Workbook(t, readMe, ingesttest.Sheet{"Data", cells})},
		{Name: "sheet by name", Read: ingesttest.MatrixWith(ingest.TableOptions{Sheet: "data"}), File: ingesttest.Workbook(t, ingesttest.Sheet{"Old", cells[:2]}, ingesttest.Sheet{"Data", cells})},
	}
	for i := range cases {
		if cases[i].Want = ingesttest.Clean; cases[i].Read == nil {
			cases[i].Read = ingesttest.Matrix
		}
	}
	ingesttest.CheckAccepted(t, cases)
}

func TestCellsKeepTheirContent(t *testing.T) {
	long := strings.Repeat("x", 79)
	ingesttest.CheckAccepted(t, []ingesttest.Accepted{
		{"named encoding", ingesttest.MatrixWith(ingest.TableOptions{Encoding: "windows-1252"}), "gene,s\xe9\nA,1\n", "feature,sé\nA,1\n", ""},
		{"long ids", ingesttest.Matrix, "gene," + long + "1," + long + "2\nA,1,2\n", "feature," + long + "1," + long + "2\nA,1,2\n", ""},
		{"quotes and line breaks", ingesttest.Matrix, "gene,s\n\"a \"\"b\"\"\r\nc\",1\n5\" x,2\n", "feature,s\n\"a \"\"b\"\"\r\nc\",1\n\"5\"\" x\",2\n", ""},
		{"ids that start like comments", ingesttest.Matrix, "gene,s\nA,1\n#N/A,2\n", "feature,s\nA,1\n\"#N/A\",2\n", ""},
		{"every digit of a workbook", ingesttest.Matrix, ingesttest.Workbook(t, ingesttest.Sheet{"a", [][]any{{nil, "s", "t"}, {"A\nB", 1.23456789}}}), "feature,s,t\n\"A\nB\",1.23456789,NA\n", ""},
		{"thousands, decided by a point", ingesttest.Matrix, "gene\ts\nA\t1,234\nB\t0.5\n", "feature,s\nA,1234\nB,0.5\n", "thousands_separators"},
		{"decimals, decided by a comma", ingesttest.Matrix, "gene\ts\nA\t1,234\nB\t0,5\n", "feature,s\nA,1.234\nB,0.5\n", ""},
		{"decimals, decided by the option", ingesttest.MatrixWith(ingest.TableOptions{Decimal: "comma"}), "gene\ts\nA\t1,234\n", "feature,s\nA,1.234\n", ""},
		{"negative zero", ingesttest.Matrix, "gene,s,t\nA,-0.0,-0e5\n", "feature,s,t\nA,0,0\n", ""},
	})
}

func TestBadTables(t *testing.T) {
	rows := "gene\ts1\ts2\n" + strings.Repeat("A\t1.5\t2\n", 400)
	zipped, book := ingesttest.Gzipped(rows), ingesttest.Workbook(t, ingesttest.Sheet{"a", [][]any{{"gene", "s"}, {"A\nB", 1}, {"C", "high"}}})
	ingesttest.CheckRefused(t, problem.InvalidFile, []ingesttest.Refused{
		{"empty", ingesttest.Matrix, "", "empty"},
		{"only comments", ingesttest.Matrix, "# nothing\n\n", "empty"},
		{"only a header", ingesttest.Matrix, "gene,s1\n", "no rows"},
		{"one column", ingesttest.Matrix, "gene|s1\nA|1\n", "Line 1|delimiter="},
		{"short row", ingesttest.Matrix, "gene,s1,s2\nA,1,2\nB,1\nC,1,2\n", `Line 3|"B" has 2 cells|3 columns`},
		{"long row", ingesttest.Matrix, "gene,s1,s2\nA,1,2\nB,1,2,3\nC,1,2\n", "Line 3, column 4|4 cells"},
		{"long row among trailing tabs", ingesttest.Matrix, "x\ts1\ts2\nA\t1\t2\t\nB\t3\t4\t5\nC\t1\t2\t\n", "Line 3, column 4|4 cells"},
		{"short row, late", ingesttest.Matrix, rows + "B\t1\n", "Line 402|2 cells"},
		{"long row, late", ingesttest.Matrix, rows + "B\t1\t2\t3\n", "Line 402|4 cells"},
		{"text, late", ingesttest.Matrix, rows + "B\t1\t2x\n", `Line 402, column 3 ("s2"): "2x"`},
		{"another decimal mark, late", ingesttest.Matrix, rows + "B\t1\t2,5\n", "Line 402, column 3|decimal="},
		{"infinity", ingesttest.Matrix, "gene,s\nA,-Inf\n", "Line 2, column 2|infinite"},
		{"overflow", ingesttest.Matrix, "gene,s\nA,1\nB,1e999\n", "Line 3, column 2|finite"},
		{"hex", ingesttest.Matrix, "gene,s\nA,1\nB,0x10\n", "Line 3, column 2"},
		{"underscores", ingesttest.Matrix, "gene,s\nA,1\nB,1_000\n", "Line 3, column 2"},
		{"1,234", ingesttest.Matrix, "gene\ts\nA\t1,234\nB\t5.678\n", "Line 2, column 2|decimal=comma"},
		{"open quote", ingesttest.Matrix, "gene,s\nA,1\n\"B,2\nC,3\n", "Line 3, column 1|quote"},
		{"invalid UTF-8", ingesttest.Matrix, "\ufeffgene,s\nA\xe9,1\n", "Line 2|encoding="},
		{"invalid in its encoding", ingesttest.MatrixWith(ingest.TableOptions{Encoding: "shift_jis"}), "gene,s\nA\x81,1\n", "Line 2|encoding="},
		{"NUL", ingesttest.Matrix, "gene,s\nA\x00,1\n", "Line 2|NUL"},
		{"gzip cut short", ingesttest.Matrix, zipped[:len(zipped)-4], "gzip|cut short"},
		{"gzip with a wrong checksum", ingesttest.Matrix, zipped[:len(zipped)-8] + "12345678", "gzip|damaged"},
		{"workbook cut short", ingesttest.Matrix, book[:len(book)/2], "workbook|cut short"},
		{"text in a workbook", ingesttest.Matrix, book, "Line 3, column 2"},
		{"old workbook", ingesttest.Matrix, "\xd0\xcf\x11\xe0...", ".xlsx"},
	})
	ingesttest.CheckRefused(t, problem.InvalidRequest, []ingesttest.Refused{
		{"delimiter", ingesttest.MatrixWith(ingest.TableOptions{Delimiter: "pipe"}), rows, "delimiter|semicolon"},
		{"encoding", ingesttest.MatrixWith(ingest.TableOptions{Encoding: "morse"}), rows, "morse"},
		{"sheet", ingesttest.MatrixWith(ingest.TableOptions{Sheet: "b"}), book, `no sheet "b"|"a"`},
		{"column", ingesttest.MatrixAs(matrix.Options{IDColumn: "probe"}), rows, `id_column|"gene"`},
	})
}

func TestMain(m *testing.M) { ingesttest.Main(m) }
