package matrix

import (
	"bytes"
	"slices"

	"github.com/nacre-omics/nacre/service/ingest/table"
)

// A format is what the general rules cannot tell about one program's tables. Columns are given as keys.
type format struct {
	name, note string
	signs      table.Vocabulary // columns that it always has
	ids        table.Vocabulary // the first that a row fills names it

	zeroIsMissing bool   // in intensities
	marks         []mark // of the rows to leave out
}

// A mark is how a cell starts in one of some columns.
type mark struct{ columns, starts table.Vocabulary }

var maxQuantMark = mark{table.Words("reverse decoy potentialcontaminant contaminant onlyidentifiedbysite"), table.Words("+")}

var formats = []format{
	{
		name: "MaxQuant", note: "maxquant", signs: table.Words("majorityproteinids"), ids: table.Words("genenames majorityproteinids"),
		zeroIsMissing: true, marks: []mark{maxQuantMark},
	},
	{
		name: "MaxQuant", note: "maxquant", signs: table.Words("localizationprob scorediff"), ids: table.Words("genenames proteins"),
		zeroIsMissing: true, marks: []mark{maxQuantMark},
	},
	{
		name: "FragPipe", note: "fragpipe", signs: table.Words("protein proteinprobability"), ids: table.Words("gene proteinid protein"),
		zeroIsMissing: true,
		marks:         []mark{{table.Words("protein"), table.Words("contam_ rev_")}},
	},
	{
		name: "nSolver", note: "nanostring", signs: table.Words("codeclass name"), ids: table.Words("name"),
		marks: []mark{{table.Words("codeclass"), table.Words("Positive Negative Ligation SpikeIn")}},
	},
}

// findFormat returns the zero format for a table of no known program.
func findFormat(keys []string) format {
	for _, f := range formats {
		if !slices.ContainsFunc(f.signs, func(sign string) bool { return !slices.Contains(keys, sign) }) {
			return f
		}
	}
	return format{}
}

// A rowMark is a mark in one column of a table.
type rowMark struct {
	column int
	start  []byte
}

func (f format) rowMarks(keys []string) []rowMark {
	var found []rowMark
	for _, m := range f.marks {
		for column, key := range keys {
			for _, start := range m.starts {
				if m.columns.Has(key) {
					found = append(found, rowMark{column, []byte(start)})
				}
			}
		}
	}
	return found
}

func (m rowMark) isOn(r *table.Row) bool { return bytes.HasPrefix(r.Cell(m.column), m.start) }
