package input

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// Mutations is a request's table of mutations.
type Mutations struct {
	Name  string
	Genes Genes

	stored *dataset.Mutations
	geneOf []int // the number in Genes of each stored gene
}

// OpenMutations reads the dataset that the field "mutations" names. Without an id, it returns nil.
func OpenMutations(ctx context.Context, s *study.Study, id string) (*Mutations, error) {
	if id == "" {
		return nil, nil
	}
	d, err := s.Dataset(ctx, "mutations", id, dataset.KindMutations)
	if err != nil {
		return nil, err
	}
	m := &Mutations{Name: d.Name}
	if m.stored, err = study.Content[dataset.Mutations](ctx, s, d); err != nil {
		return nil, err
	}
	m.Genes, m.geneOf = IndexGenes(s.Translate(m.stored.Genes).Symbols)
	return m, nil
}

// Bytes bounds what the table holds, with one [Calls] of it. It may be nil.
func (m *Mutations) Bytes() int {
	const changeBytes = 72 // as stored, and as a carrier in a list that has grown
	if m == nil {
		return 0
	}
	return changeBytes*len(m.stored.Changes) + idBytes*(len(m.stored.Genes)+len(m.stored.Samples))
}

// Calls are the mutations of some patients.
type Calls struct {
	Genes Genes
	// Sequenced is false for a patient who has no row at all, and so is unknown, not wild type.
	Sequenced []bool
	Carriers  [][]Carrier // for each gene, by rising patient
}

// A Carrier is a patient in whom a gene is mutated.
type Carrier struct {
	Patient int
	Effect  dataset.Effect
}

// Of matches the table's samples to patients.
func (m *Mutations) Of(patients []string) Calls {
	c := Calls{Genes: m.Genes, Carriers: make([][]Carrier, m.Genes.Size())}
	var patientsOf [][]int
	patientsOf, c.Sequenced = m.match(patients)
	for _, change := range m.stored.Changes {
		gene := m.geneOf[change.Gene]
		for _, patient := range patientsOf[change.Sample] {
			c.Carriers[gene] = append(c.Carriers[gene], Carrier{patient, change.Effect})
		}
	}
	for gene, carriers := range c.Carriers {
		slices.SortFunc(carriers, func(a, b Carrier) int {
			return cmp.Or(a.Patient-b.Patient, slices.Index(dataset.Effects, a.Effect)-slices.Index(dataset.Effects, b.Effect))
		})
		c.Carriers[gene] = slices.CompactFunc(carriers, func(a, b Carrier) bool { return a.Patient == b.Patient })
	}
	return c
}

// match gives each patient its own sample or, failing that, all that belong to it, such as two aliquots of one tumour.
func (m *Mutations) match(patients []string) (patientsOf [][]int, sequenced []bool) {
	patientsOf, sequenced = make([][]int, len(m.stored.Samples)), make([]bool, len(patients))
	own := ids.MatchSamples(patients, m.stored.Samples)
	for patient, sample := range own {
		if sample >= 0 {
			patientsOf[sample], sequenced[patient] = append(patientsOf[sample], patient), true
		}
	}
	for sample, patient := range ids.MatchSamples(m.stored.Samples, patients) {
		if patient >= 0 && own[patient] < 0 {
			patientsOf[sample], sequenced[patient] = append(patientsOf[sample], patient), true
		}
	}
	return patientsOf, sequenced
}

// UnmatchedMutations is the code of the note that no patient is in the table.
const UnmatchedMutations = "unmatched_mutations"

// NoteMatches notes the patients whom the table lacks, and reports whether it has any of them.
func (m *Mutations) NoteMatches(s *study.Study, patients []string) bool {
	_, sequenced := m.match(patients)
	if !slices.Contains(sequenced, true) {
		message := fmt.Sprintf("The mutations %s match no patient, so they were not tested. They have %s, while the patients are %s.",
			problem.Quote(m.Name), problem.Examples(m.stored.Samples), problem.Examples(patients))
		s.Notes.AddCount(UnmatchedMutations, message, len(m.stored.Samples), nil)
		return false
	}
	unknown := slices.DeleteFunc(order.Places(len(patients)), func(patient int) bool { return sequenced[patient] })
	s.NoteSamples("not_sequenced", "The mutations have no row for these patients, who count as unknown, not as wild type.",
		order.Pick(patients, unknown))
	return true
}

// Commonest returns the genes that are mutated in at least so many patients, the most often mutated first.
func (c Calls) Commonest(fewest int) []int {
	genes := slices.DeleteFunc(order.Places(len(c.Carriers)), func(gene int) bool { return len(c.Carriers[gene]) < fewest })
	slices.SortStableFunc(genes, func(a, b int) int { return len(c.Carriers[b]) - len(c.Carriers[a]) })
	return genes
}
