package evaluate

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
)

// maxSeats bounds a worker's memory, at 20 bytes a seat. Disjoint modules against GO take under a million.
const maxSeats = 1 << 24

// A scorer is one worker's space for scoring one naming of the genes after another.
//
// A cell is the genes common to one found and one known module. Two genes add to precision and recall
// only if they sit in a cell together, so the cost is the sum of the cells' squared sizes.
type scorer struct {
	found, known *side
	names        []int32 // the gene that stands for each gene in the known modules

	members   []int32 // all cells' genes, cell by cell, each in rising order
	seats     []seat  // gene by gene, a table of its found × its known modules
	firstSeat []int   // by gene, and one past the end

	bestOfFound, bestOfKnown []float64 // each module's best Jaccard index
	cells                    []cell    // by known module, within the found module at hand
	occupied                 []int32   // the known modules whose cells are not empty

	pairs
}

// A seat is one gene's place in one cell: members[from:to] is the cell, up to and including the gene.
type seat struct {
	from, to int32
	jaccard  float64
}

type cell struct {
	size int
	next seat
}

func newScorer(found, known *side) *scorer {
	genes := len(found.modulesOf)
	return &scorer{
		found: found, known: known,
		names: make([]int32, genes), firstSeat: make([]int, genes+1),
		bestOfFound: make([]float64, len(found.modules)), bestOfKnown: make([]float64, len(known.modules)),
		cells: make([]cell, len(known.modules)), occupied: make([]int32, len(known.modules)+1),
		pairs: newPairs(genes),
	}
}

// resetNames makes each gene stand for itself, and returns the names for the caller to shuffle.
func (s *scorer) resetNames() []int32 {
	for gene := range s.names {
		s.names[gene] = int32(gene)
	}
	return s.names
}

func (s *scorer) knownOf(gene int32) []int32 { return s.known.modulesOf[s.names[gene]] }

func (s *scorer) score(ctx context.Context) (Scores, error) {
	if err := s.seatGenes(); err != nil {
		return Scores{}, err
	}
	scores := Scores{
		Recovery:  kernel.Sum(s.bestOfKnown) / float64(len(s.bestOfKnown)),
		Relevance: kernel.Sum(s.bestOfFound) / float64(len(s.bestOfFound)),
	}
	for gene := range s.names {
		if gene%64 == 0 && ctx.Err() != nil {
			return Scores{}, ctx.Err()
		}
		if seats := s.seats[s.firstSeat[gene]:s.firstSeat[gene+1]]; len(seats) > 0 {
			precision, recall := s.scorePairs(int32(gene), seats)
			scores.Precision += precision
			scores.Recall += recall
		}
	}
	scores.Precision /= float64(len(s.names))
	scores.Recall /= float64(len(s.names))
	return scores, nil
}

// seatGenes builds every cell, and notes each module's best Jaccard index.
func (s *scorer) seatGenes() error {
	total := 0
	for gene, found := range s.found.modulesOf {
		s.firstSeat[gene+1] = total // seatModule moves it along to the end of the gene's seats
		total += len(found) * len(s.knownOf(int32(gene)))
	}
	if total > maxSeats {
		return ErrTooTangled
	}
	s.members, s.seats = slices.Grow(s.members[:0], total)[:total], slices.Grow(s.seats[:0], total)[:total]
	clear(s.bestOfFound)
	clear(s.bestOfKnown)
	free := int32(0)
	for module := range s.found.modules {
		free = s.seatModule(module, free)
	}
	return nil
}

// seatModule lays out one found module's cells from members[free] on, and returns where they end.
func (s *scorer) seatModule(module int, free int32) int32 {
	genes, occupied := s.found.modules[module], 0
	for _, gene := range genes {
		for _, known := range s.knownOf(gene) {
			s.occupied[occupied] = known
			occupied += order.OneIf(s.cells[known].size == 0)
			s.cells[known].size++
		}
	}
	for _, known := range s.occupied[:occupied] {
		size := s.cells[known].size
		jaccard := float64(size) / float64(len(genes)+len(s.known.modules[known])-size)
		s.bestOfFound[module] = max(s.bestOfFound[module], jaccard)
		s.bestOfKnown[known] = max(s.bestOfKnown[known], jaccard)
		s.cells[known] = cell{next: seat{free, free, jaccard}}
		free += int32(size)
	}
	for _, gene := range genes {
		for _, known := range s.knownOf(gene) {
			next := &s.cells[known].next
			s.members[next.to] = gene
			next.to++
			s.seats[s.firstSeat[gene+1]] = *next
			s.firstSeat[gene+1]++
		}
	}
	return free
}
