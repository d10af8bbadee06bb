package idmap

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// A collector gathers each gene's distinct names. A GTF repeats them on millions of rows.
type collector struct {
	table   *table.Reader
	genes   []dataset.MappedGene
	numbers map[string]int
	seen    map[string]struct{}
	key     []byte
}

// A role is what a name is to its gene.
type role byte

const (
	asID role = iota
	asAlias
)

// overhead is what a map takes for an entry.
const overhead = 48

// gene returns the number of the gene with that symbol.
func (c *collector) gene(symbol []byte) int {
	number, known := c.numbers[string(symbol)]
	if !known {
		number = len(c.genes)
		c.genes = append(c.genes, dataset.MappedGene{Symbol: c.table.Keep(symbol)})
		c.numbers[c.genes[number].Symbol] = number
		c.table.Hold(2 * overhead)
	}
	return number
}

func (c *collector) add(number int, as role, name []byte) {
	gene := &c.genes[number]
	if isBlank(name) || string(name) == gene.Symbol {
		return
	}
	c.key = append(binary.LittleEndian.AppendUint32(append(c.key[:0], byte(as)), uint32(number)), name...)
	if _, repeated := c.seen[string(c.key)]; repeated {
		return
	}
	key := c.table.Keep(c.key)
	c.seen[key] = struct{}{}
	c.table.Hold(overhead)
	kept := key[len(key)-len(name):]
	if as == asAlias {
		gene.Aliases = append(gene.Aliases, kept)
	} else {
		gene.IDs = append(gene.IDs, kept)
	}
}

// isBlank also knows the dashes of NCBI and Affymetrix.
func isBlank(cell []byte) bool {
	return table.IsMissing(cell) || string(cell) == "-" || string(cell) == "---"
}

func (c *collector) finish() *dataset.IDMap {
	for _, gene := range c.genes {
		slices.Sort(gene.IDs)
		slices.Sort(gene.Aliases)
	}
	slices.SortFunc(c.genes, func(a, b dataset.MappedGene) int { return strings.Compare(a.Symbol, b.Symbol) })
	return &dataset.IDMap{Genes: c.genes}
}
