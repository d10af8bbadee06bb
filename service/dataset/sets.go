package dataset

import "slices"

// Sets returns each source's targets as a set, in the order of x.Names. The library's genes are
// the targets alone.
func (x *Interactions) Sets() *GeneSets {
	library := &GeneSets{}
	isTarget := make([]bool, len(x.Names))
	for _, target := range x.Targets {
		isTarget[target] = true
	}
	gene := make([]int32, len(x.Names))
	for i, name := range x.Names {
		if isTarget[i] {
			gene[i] = int32(len(library.Genes))
			library.Genes = append(library.Genes, name)
		}
	}
	members := make([][]int32, len(x.Names))
	for pair, source := range x.Sources {
		members[source] = append(members[source], gene[x.Targets[pair]])
	}
	for i, name := range x.Names {
		if members[i] != nil {
			slices.Sort(members[i])
			library.Sets = append(library.Sets, GeneSet{Name: name, Members: members[i]})
		}
	}
	return library
}
