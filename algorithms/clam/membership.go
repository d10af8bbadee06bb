package clam

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// An Assignment is the rule that picks a gene's module from its memberships.
type Assignment string

// The assignments.
const (
	Balanced Assignment = "balanced" // the largest, after dividing each module's by their total
	Max      Assignment = "max"      // the largest, as in the paper
)

// A choice is a gene's membership of one center's module.
type choice struct {
	center           int // a place in Graph.Centers
	rank, membership float64
}

// Memberships holds what assignment needs of the genes × centers matrix, which is never stored.
type Memberships struct {
	centers []int
	genes   []geneMemberships
}

type geneMemberships struct {
	merging                 sync.Mutex
	best                    [6]choice // enough to find two alternatives among modules that survive
	largest, outlier, total float64
}

// negligible memberships are within the solver's error of zero.
const negligible = 1e-7

// Solve finds the memberships p(x) = Σ w(x,y)·p(y), with centers and outliers fixed at their unit vectors.
func Solve(ctx context.Context, g *Graph, assignment Assignment) (*Memberships, error) {
	m := &Memberships{centers: g.Centers, genes: make([]geneMemberships, g.Weights.Rows())}
	topology, solvers, columns := g.topology(), make([]solver, parallel.Workers(ctx)), len(g.Centers)+1
	width := solvedTogether(columns)
	done := parallel.Steps(ctx, (columns+width-1)/width)
	err := parallel.Ranges(ctx, columns, width, func(worker, from, to int) error {
		defer done()
		seeds := slices.Clone(g.Centers[from:min(to, len(g.Centers))])
		for gene := 0; to == columns && gene < len(g.Outliers); gene++ {
			if g.Outliers[gene] {
				seeds = append(seeds, gene)
			}
		}
		if len(seeds) == 0 {
			return nil
		}
		s := &solvers[worker]
		s.reset(newSystem(g, topology, seeds), kernel.Padded[float64](to-from))
		for row := range seeds {
			s.block(solution).Row(row)[min(row, to-1-from)] = 1 // the outliers share the last column
		}
		if err := s.solve(ctx); err != nil {
			return err
		}
		m.merge(s.withFringe(), s.genes, from, to, assignment)
		return nil
	})
	// A small residual can hide a large error, but true memberships sum to 1.
	for gene := 0; err == nil && gene < len(m.genes); gene++ {
		if math.Abs(m.genes[gene].total-1) > 1e-4 {
			return nil, ErrIllConditioned
		}
	}
	return m, err
}

// solvedTogether splits the columns evenly, into an even number of strips. That number must not
// depend on the threads, since the columns of a strip share the last digits of their errors.
func solvedTogether(columns int) int {
	pair := 2 * kernel.StripWidth[float64]()
	strips := 2 * ((columns + pair - 1) / pair)
	return kernel.Padded[float64]((columns + strips - 1) / strips)
}

// merge takes in the columns [from, to). The last of all is the outliers'.
func (m *Memberships) merge(block kernel.Matrix[float64], genes []int32, from, to int, assignment Assignment) {
	scales := make([]float64, block.Columns)
	kernel.Combine(scales, block, slices.Repeat([]float64{1}, block.Rows))
	for column, total := range scales {
		if scales[column] = 1; assignment == Balanced {
			scales[column] = 1 / total
		}
	}
	for row, gene := range genes {
		g := &m.genes[gene]
		g.merging.Lock()
		for column, p := range block.Row(row)[:to-from] {
			if g.total += p; p < negligible {
				continue
			}
			if from+column == len(m.centers) {
				g.outlier = p
				continue
			}
			if p > g.largest {
				g.largest = p
			}
			if rank := p * scales[column]; rank+1e-12 >= g.best[len(g.best)-1].rank {
				g.offer(choice{from + column, kernel.Round12(rank), min(p, 1)})
			}
		}
		g.merging.Unlock()
	}
}

func (g *geneMemberships) offer(c choice) {
	at := len(g.best)
	for ; at > 0 && c.beats(g.best[at-1]); at-- {
		if at < len(g.best) {
			g.best[at] = g.best[at-1]
		}
	}
	if at < len(g.best) {
		g.best[at] = c
	}
}

func (c choice) beats(other choice) bool {
	return c.rank > other.rank || c.rank == other.rank && c.center < other.center
}

// A Partition assigns genes to modules.
type Partition struct {
	Modules []Module // largest first
	Genes   []Placement
	Noise   []int // the centers of the modules that were dissolved as noise
}

// A Module is a center and its genes, by falling membership.
type Module struct {
	Center int
	Genes  []int
}

// A Placement is where a gene went.
type Placement struct {
	Option       // Module is −1 if it has none
	Outlier      bool
	Noise        bool     // its module was dissolved as noise
	Alternatives []Option // the next two
}

// An Option is a module that a gene could join.
type Option struct {
	Module     int
	Membership float64
}

// Assign gives each gene its best module, and dissolves the modules with under minSize genes. Unless
// dense is nil, it also dissolves those without a dense gene.
func (m *Memberships) Assign(minSize int, dense []bool) Partition {
	p := Partition{Genes: make([]Placement, len(m.genes))}
	members := make([][]int, len(m.centers))
	for gene := range m.genes {
		g := &m.genes[gene]
		outlier := kernel.Round12(g.outlier) > kernel.Round12(g.largest)
		if p.Genes[gene] = (Placement{Option: Option{-1, math.NaN()}, Outlier: outlier}); !outlier {
			members[g.best[0].center] = append(members[g.best[0].center], gene)
		}
	}
	var survivors []int
	for center, genes := range members {
		switch {
		case len(genes) < minSize:
		case dense == nil || slices.ContainsFunc(genes, func(gene int) bool { return dense[gene] }):
			survivors = append(survivors, center)
		default:
			p.Noise = append(p.Noise, m.centers[center])
			for _, gene := range genes {
				p.Genes[gene].Noise = true
			}
		}
	}
	slices.SortStableFunc(survivors, func(a, b int) int { return len(members[b]) - len(members[a]) })
	moduleOf := slices.Repeat([]int{-1}, len(m.centers))
	for module, center := range survivors {
		moduleOf[center] = module
		genes := members[center]
		for _, gene := range genes {
			p.Genes[gene].Option = Option{module, m.genes[gene].best[0].membership}
		}
		slices.SortFunc(genes, func(a, b int) int { return cmp.Or(cmp.Compare(p.Genes[b].Membership, p.Genes[a].Membership), a-b) })
		p.Modules = append(p.Modules, Module{Center: m.centers[center], Genes: genes})
	}
	space := make([]Option, 2*len(m.genes))
	for gene := range m.genes {
		alternatives := space[2*gene : 2*gene : 2*gene+2]
		for _, c := range m.genes[gene].best {
			if c.membership > 0 && len(alternatives) < 2 && moduleOf[c.center] >= 0 && moduleOf[c.center] != p.Genes[gene].Module {
				alternatives = append(alternatives, Option{moduleOf[c.center], c.membership})
			}
		}
		p.Genes[gene].Alternatives = alternatives
	}
	return p
}
