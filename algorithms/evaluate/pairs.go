package evaluate

import (
	"cmp"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// pairs gathers what one gene shares with each of its partners: the genes, up to itself, that sit in
// a cell with it. Between genes, all bonds are zero.
type pairs struct {
	bonds    []bond  // by gene
	partners []int32 // has room for every gene, and one more
	line     []seat
	visitOf  []int // by gene: the last line of seats in which it was met
	visit    int
}

// A bond is what two genes share on each side.
type bond struct{ found, known share }

// A share counts one side's modules that hold both genes. For each of them, it adds up the best
// Jaccard index with a module of the other side that also holds both.
type share struct{ modules, jaccard float64 }

func newPairs(genes int) pairs {
	return pairs{bonds: make([]bond, genes), partners: make([]int32, genes+1), visitOf: make([]int, genes)}
}

// scorePairs returns what the pairs of a gene and its partners add to the sums behind precision and
// recall. A pair's term is the same from both ends but for the weight, so each pair is met only once.
func (s *scorer) scorePairs(gene int32, seats []seat) (precision, recall float64) {
	var partners int
	if found := len(s.found.modulesOf[gene]); found == 1 {
		partners = s.bondWithinOneModule(seats)
	} else {
		partners = s.bondAcrossModules(seats, found)
	}

	foundWeight, knownWeight := s.found.weights[gene], s.known.weights[s.names[gene]]
	for _, partner := range s.partners[:partners] {
		a, b := s.bonds[partner].found, s.bonds[partner].known
		s.bonds[partner] = bond{}
		both := min(a.modules, b.modules)
		if partner == gene {
			both /= 2 // this pair has only one end
		}
		precision += both * a.jaccard / (a.modules * a.modules) * (foundWeight + s.found.weights[partner])
		recall += both * b.jaccard / (b.modules * b.modules) * (knownWeight + s.known.weights[s.names[partner]])
	}
	return precision, recall
}

// bondWithinOneModule is the usual and quick case: the gene is in one found module, and so has one
// seat for each of its known modules. It returns the number of partners.
func (s *scorer) bondWithinOneModule(seats []seat) (partners int) {
	for _, seat := range seats {
		for _, partner := range s.members[seat.from:seat.to] {
			b := &s.bonds[partner]
			s.partners[partners] = partner
			partners += order.OneIf(b.known.modules < 1)
			b.found = share{1, max(b.found.jaccard, seat.jaccard)}
			b.known = share{b.known.modules + 1, b.known.jaccard + seat.jaccard}
		}
	}
	return partners
}

// bondAcrossModules is the general case. In the gene's table of seats, each row is a found module
// and each column a known one. It returns the number of partners.
func (s *scorer) bondAcrossModules(seats []seat, rows int) (partners int) {
	columns := len(seats) / rows
	for row := range rows {
		s.meetLine(seats[row*columns:(row+1)*columns], 1, func(partner int32, jaccard float64) {
			found := &s.bonds[partner].found
			s.partners[partners] = partner
			partners += order.OneIf(found.modules < 1)
			*found = share{found.modules + 1, found.jaccard + jaccard}
		})
	}
	for column := range columns {
		s.meetLine(seats[column:], columns, func(partner int32, jaccard float64) {
			known := &s.bonds[partner].known
			*known = share{known.modules + 1, known.jaccard + jaccard}
		})
	}
	return partners
}

// meetLine calls meet once for each gene in the cells of seats[0], seats[stride], …, with the best
// Jaccard index among those of the cells that hold it.
func (s *scorer) meetLine(seats []seat, stride int, meet func(partner int32, jaccard float64)) {
	s.line = s.line[:0]
	for i := 0; i < len(seats); i += stride {
		s.line = append(s.line, seats[i])
	}
	slices.SortFunc(s.line, func(a, b seat) int { return cmp.Compare(b.jaccard, a.jaccard) })
	s.visit++
	for _, seat := range s.line {
		for _, partner := range s.members[seat.from:seat.to] {
			if s.visitOf[partner] != s.visit {
				s.visitOf[partner] = s.visit
				meet(partner, seat.jaccard)
			}
		}
	}
}
