package ingest

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/nacre-omics/nacre/service/problem"
)

// clean is the twin of the matrices below, which are typed in the forms that programs save.
const clean = "feature,s1,s2\nTP53,1.5,-2\nEGFR,NA,4.25\n"

func TestFormsOfATable(t *testing.T) {
	const tsv = "gene\ts1\ts2\nTP53\t1.5\t-2\nEGFR\tNA\t4.25\n"
	with := func(old, replacement string) string { return strings.ReplaceAll(tsv, old, replacement) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tsv)
	if err != nil {
		t.Fatal(err)
	}
	cells := [][]any{{"gene", "s1", "s2"}, {"TP53", 1.5, -2}, {"EGFR", nil, 4.25}}
	readMe := sheet{"Read me", [][]any{{"Exported in May"}}}
	cases := []accepted{
		{name: "tabs", file: tsv},
		{name: "gzip", file: gzipped(tsv)},
		{name: "two gzip members", file: gzipped(tsv[:15]) + gzipped(tsv[15:])},
		{name: "commas and spaces", file: with("\t", ", ")},
		{name: "semicolons", file: with("\t", ";")},
		{name: "aligned with spaces", file: "gene   s1   s2\n TP53  1.5   -2 \nEGFR   NA 4.25\n"},
		{name: "decimal commas", file: with(".", ",")},
		{name: "semicolons and decimal commas", file: "gene;s1;s2\nTP53;1,5;-2\nEGFR;;4,25\n"},
		{name: "spaces and decimal commas", file: "gene s1 s2\nTP53 1,5 -2\nEGFR NA 4,25\n"},
		{name: "CRLF", file: with("\n", "\r\n")},
		{name: "CR", file: with("\n", "\r")},
		{name: "no last line end", file: strings.TrimSpace(tsv)},
		{name: "trailing tabs", file: with("\n", "\t\t\n")},
		{name: "trailing tabs below the header only", file: "gene\ts1\ts2\nTP53\t1.5\t-2\t\nEGFR\tNA\t4.25\t\n"},
		{name: "blank rows", file: "\n" + with("\n", "\n  \n\t\t\n")},
		{name: "empty columns", file: ",gene,s1,,s2\n,TP53,1.5,,-2\n,EGFR,,,4.25\n"},
		{name: "all quoted", file: `"gene","s1 ","s2"` + "\n" + `"TP53", "1.5" ,"-2"` + "\n" + `"EGFR","NA","4.25"`},
		{name: "UTF-8 mark", file: "\ufeff" + tsv},
		{name: "UTF-16", file: utf16},
		{name: "sep line", file: "sep=|\n" + with("\t", "|")},
		{name: "comments", file: "# a, b, c\n!x\t\"open\n" + tsv},
		{name: "header behind #", file: "# made today\n#" + with("gene", "thing")},
		{name: "comment among the rows", file: with("EGFR", "# checked\nEGFR"), notes: "skipped_lines"},
		{name: "titles", file: "Supplementary table 1\t\t\n\n" + tsv, notes: "skipped_lines"},
		{name: "skip_rows", read: matrixWith(TableOptions{SkipRows: 1}), file: "a\tb\tc\n" + tsv},
		{name: "number spellings", file: "gene,s1,s2\nTP53,+15E-1,−2.\nEGFR,[Not Available],.425e1\n"},
		{name: "transposed", read: matrixWith(TableOptions{Transpose: true}), file: "sample,TP53,EGFR\ns1,1.5,NA\ns2,-2,4.25\n"},
		{name: "workbook", file: workbook(t, readMe, sheet{"Data", cells})},
		{name: "sheet by name", read: matrixWith(TableOptions{Sheet: "data"}), file: workbook(t, sheet{"Old", cells[:2]}, sheet{"Data", cells})},
	}
	for i := range cases {
		if cases[i].want = clean; cases[i].read == nil {
			cases[i].read = matrix
		}
	}
	checkAccepted(t, cases)
}

func TestCellsKeepTheirContent(t *testing.T) {
	long := strings.Repeat("x", 79)
	checkAccepted(t, []accepted{
		{"named encoding", matrixWith(TableOptions{Encoding: "windows-1252"}), "gene,s\xe9\nA,1\n", "feature,sé\nA,1\n", ""},
		{"long ids", matrix, "gene," + long + "1," + long + "2\nA,1,2\n", "feature," + long + "1," + long + "2\nA,1,2\n", ""},
		{"quotes and line breaks", matrix, "gene,s\n\"a \"\"b\"\"\r\nc\",1\n5\" x,2\n", "feature,s\n\"a \"\"b\"\"\r\nc\",1\n\"5\"\" x\",2\n", ""},
		{"ids that start like comments", matrix, "gene,s\nA,1\n#N/A,2\n", "feature,s\nA,1\n\"#N/A\",2\n", ""},
		{"every digit of a workbook", matrix, workbook(t, sheet{"a", [][]any{{nil, "s", "t"}, {"A\nB", 1.23456789}}}), "feature,s,t\n\"A\nB\",1.23456789,NA\n", ""},
		{"thousands, decided by a point", matrix, "gene\ts\nA\t1,234\nB\t0.5\n", "feature,s\nA,1234\nB,0.5\n", "thousands_separators"},
		{"decimals, decided by a comma", matrix, "gene\ts\nA\t1,234\nB\t0,5\n", "feature,s\nA,1.234\nB,0.5\n", ""},
		{"decimals, decided by the option", matrixWith(TableOptions{Decimal: "comma"}), "gene\ts\nA\t1,234\n", "feature,s\nA,1.234\n", ""},
		{"negative zero", matrix, "gene,s,t\nA,-0.0,-0e5\n", "feature,s,t\nA,0,0\n", ""},
	})
}

func TestBadTables(t *testing.T) {
	rows := "gene\ts1\ts2\n" + strings.Repeat("A\t1.5\t2\n", 2*headRows)
	zipped, book := gzipped(rows), workbook(t, sheet{"a", [][]any{{"gene", "s"}, {"A\nB", 1}, {"C", "high"}}})
	checkRefused(t, problem.InvalidFile, []refused{
		{"empty", matrix, "", "empty"},
		{"only comments", matrix, "# nothing\n\n", "empty"},
		{"only a header", matrix, "gene,s1\n", "no rows"},
		{"one column", matrix, "gene|s1\nA|1\n", "Line 1|delimiter="},
		{"short row", matrix, "gene,s1,s2\nA,1,2\nB,1\nC,1,2\n", `Line 3|"B" has 2 cells|3 columns`},
		{"long row", matrix, "gene,s1,s2\nA,1,2\nB,1,2,3\nC,1,2\n", "Line 3, column 4|4 cells"},
		{"long row among trailing tabs", matrix, "x\ts1\ts2\nA\t1\t2\t\nB\t3\t4\t5\nC\t1\t2\t\n", "Line 3, column 4|4 cells"},
		{"short row, late", matrix, rows + "B\t1\n", "Line 402|2 cells"},
		{"long row, late", matrix, rows + "B\t1\t2\t3\n", "Line 402|4 cells"},
		{"text, late", matrix, rows + "B\t1\t2x\n", `Line 402, column 3 ("s2"): "2x"`},
		{"another decimal mark, late", matrix, rows + "B\t1\t2,5\n", "Line 402, column 3|decimal="},
		{"infinity", matrix, "gene,s\nA,-Inf\n", "Line 2, column 2|infinite"},
		{"overflow", matrix, "gene,s\nA,1\nB,1e999\n", "Line 3, column 2|finite"},
		{"hex", matrix, "gene,s\nA,1\nB,0x10\n", "Line 3, column 2"},
		{"underscores", matrix, "gene,s\nA,1\nB,1_000\n", "Line 3, column 2"},
		{"1,234", matrix, "gene\ts\nA\t1,234\nB\t5.678\n", "Line 2, column 2|decimal=comma"},
		{"open quote", matrix, "gene,s\nA,1\n\"B,2\nC,3\n", "Line 3, column 1|quote"},
		{"invalid UTF-8", matrix, "\ufeffgene,s\nA\xe9,1\n", "Line 2|encoding="},
		{"invalid in its encoding", matrixWith(TableOptions{Encoding: "shift_jis"}), "gene,s\nA\x81,1\n", "Line 2|encoding="},
		{"NUL", matrix, "gene,s\nA\x00,1\n", "Line 2|NUL"},
		{"gzip cut short", matrix, zipped[:len(zipped)-4], "gzip|cut short"},
		{"gzip with a wrong checksum", matrix, zipped[:len(zipped)-8] + "12345678", "gzip|damaged"},
		{"workbook cut short", matrix, book[:len(book)/2], "workbook|cut short"},
		{"text in a workbook", matrix, book, "Line 3, column 2"},
		{"old workbook", matrix, oldWorkbookMagic + "...", ".xlsx"},
	})
	checkRefused(t, problem.InvalidRequest, []refused{
		{"delimiter", matrixWith(TableOptions{Delimiter: "pipe"}), rows, "delimiter|semicolon"},
		{"encoding", matrixWith(TableOptions{Encoding: "morse"}), rows, "morse"},
		{"sheet", matrixWith(TableOptions{Sheet: "b"}), book, `no sheet "b"|"a"`},
		{"column", asMatrix(MatrixOptions{IDColumn: "probe"}), rows, `id_column|"gene"`},
	})
}
