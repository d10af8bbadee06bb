package ids

import (
	"regexp"
	"slices"
)

// A RegulatorIndex finds the regulators or sets that a feature stands for.
type RegulatorIndex struct {
	byGene      map[string][]int
	byMiRNA     map[string][]int // by folded name
	byPrecursor map[string][]int // by folded name, without the arm
}

// miRNAName splits a folded name such as HSA-MIR-92A-2-5P into family, locus and arm.
var miRNAName = regexp.MustCompile(`^((?:[A-Z0-9]+-)?(?:MIR|LET)-[A-Z0-9]+)(-[0-9]+)?(-[35]P|\*)?$`)

// NewRegulatorIndex indexes the names of regulators or sets.
func NewRegulatorIndex(names []string) *RegulatorIndex {
	x := &RegulatorIndex{byGene: map[string][]int{}, byMiRNA: map[string][]int{}, byPrecursor: map[string][]int{}}
	for i, name := range names {
		key := Gene(name)
		x.byGene[key] = append(x.byGene[key], i)
		if parts := miRNAName.FindStringSubmatch(fold(name)); parts != nil {
			whole, precursor := parts[0], parts[1]+parts[2]
			x.byMiRNA[whole] = append(x.byMiRNA[whole], i)
			x.byPrecursor[precursor] = append(x.byPrecursor[precursor], i)
		}
	}
	return x
}

// Find returns, in rising order, the indexes of the names that match feature. A miRNA precursor
// matches its mature forms: hsa-mir-92a-2 finds hsa-miR-92a-3p, which all the family's loci make,
// and its own hsa-miR-92a-2-5p, but not hsa-miR-92a-1-5p.
func (x *RegulatorIndex) Find(feature string) []int {
	found := slices.Clone(x.byGene[Gene(feature)])
	if parts := miRNAName.FindStringSubmatch(fold(feature)); parts != nil {
		whole, family, arm := parts[0], parts[1], parts[3]
		found = append(found, x.byMiRNA[whole]...)
		if arm == "" {
			found = slices.Concat(found, x.byPrecursor[whole], x.byPrecursor[family])
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
