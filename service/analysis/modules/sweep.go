package modules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// Sweep finds gene modules at several numbers of neighbours.
var Sweep = jobkind.Declare(jobkind.Declaration[model.SweepRequest, result.SweepSummary]{
	Name:        model.Sweep,
	Title:       "Run CLAM at several k",
	Description: "Finds the terms that stay enriched whatever the number of neighbours.",
	Example:     `{"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}], "gene_sets": ["GO_ID"]}`,
	Lighter:     "Keep fewer features, with top_features, or try fewer numbers of neighbors.",
	Results: []jobkind.Result{
		jobkind.Table(result.SweepRuns, "The modules at each k", "By k, and then largest first."),
		jobkind.Table(result.SweepGenes, "Each gene's module at each k", "By k, and then in order of id."),
		jobkind.Table(result.SweepTerms, "Terms and the k at which they are enriched", "Stable terms come first.").
			Needing("Terms need gene_sets in the request."),
		input.PreparedResult,
	},
	Plan:   planSweep,
	Report: reportSweep,
})

type sweepJob struct {
	*study.Study
	setup
	ks []int // rising
}

func planSweep(ctx context.Context, s *study.Study, r *model.SweepRequest) (plan jobkind.Plan[result.SweepSummary], err error) {
	slices.Sort(r.Neighbors)
	j := &sweepJob{Study: s, ks: r.Neighbors}
	if j.setup, err = openSetup(ctx, s, &r.ModuleOptions); err != nil {
		return plan, err
	}
	if _, err := input.OpenTables(ctx, s, r.ClinicalTables); err != nil {
		return plan, err
	}
	if j.layers, err = input.OpenBatches(ctx, s, j.layers, r.ClinicalTables); err != nil {
		return plan, err
	}
	return jobkind.Plan[result.SweepSummary]{LiveBytes: j.liveBytes(ctx), Run: j.run}, checkNeighbors(j.layers, slices.Max(j.ks))
}

func (j *sweepJob) run(ctx context.Context) (summary result.SweepSummary, err error) {
	layers, err := input.Prepare(j.Stage(ctx, "preparing", 0.1), j.Study, j.layers)
	if err != nil {
		return summary, err
	}
	f, err := j.search(j.Stage(ctx, "neighbors", 0.3), layers, j.ks...)
	if err != nil {
		return summary, err
	}
	summary = result.SweepSummary{Genes: f.genes.Size(), Layers: input.Summaries(layers)}
	if layers, err = input.ZScore(study.Quiet(ctx), layers); err != nil {
		return summary, err
	}
	runs, err := j.findAtEachK(j.Stage(ctx, "memberships", 0.85), f, layers)
	if err != nil {
		return summary, err
	}
	if err := j.publishRuns(runs); err != nil || len(j.libraries) == 0 {
		return summary, err
	}
	terms, err := j.enrichedTerms(j.Stage(ctx, "enrichment", 0.95), f.testers(j.Study), runs)
	if err != nil {
		return summary, err
	}
	study.Publish(j.Study, result.SweepTerms, terms)
	summary.StableTerms = new(len(slices.DeleteFunc(terms, func(t result.SweepTerm) bool { return !t.Stable })))
	return summary, nil
}

// A run is the modules at one k.
type run struct {
	clustering
	central centrality
}

// findAtEachK takes z-scored layers.
func (j *sweepJob) findAtEachK(ctx context.Context, f *finder, layers []input.Prepared) ([]run, error) {
	prior, runs := f.prior(), make([]run, len(j.ks))
	return runs, parallel.For(ctx, len(runs), func(_, i int) error {
		graph, found, err := f.find(parallel.Part(ctx, i, len(runs)), j.ks[i], prior)
		if err != nil {
			return err
		}
		scores, err := f.scoreModules(study.Quiet(ctx), layers, found)
		runs[i] = run{found, f.centralityOf(graph, found, scores)}
		return err
	})
}

func (j *sweepJob) publishRuns(runs []run) error {
	for i, found := range runs {
		found.noteNoise(&j.Notes, fmt.Sprintf("With %d neighbours, the", j.ks[i]))
	}
	modules := func(add func(...result.SweepRun)) error {
		for i, found := range runs {
			for _, module := range found.moduleRows(found.central) {
				add(result.SweepRun{Neighbors: j.ks[i], Module: module})
			}
		}
		return nil
	}
	genes := func(add func(...result.SweepGene)) error {
		for i, found := range runs {
			for gene, placed := range found.Genes {
				add(result.SweepGene{
					Neighbors: j.ks[i], Gene: found.names[gene], Module: result.Label(placed.Module + 1),
					Center: found.centerOf(gene), Membership: result.Number(placed.Membership), Centrality: found.central.genes[gene],
				})
			}
		}
		return nil
	}
	return errors.Join(study.PublishEach(j.Study, result.SweepRuns, modules), study.PublishEach(j.Study, result.SweepGenes, genes))
}

// enrichedTerms lists each term with the k at which some module has it at q ≤ 0.05.
func (j *sweepJob) enrichedTerms(ctx context.Context, testers []enrichment.Tester, runs []run) ([]result.SweepTerm, error) {
	list := termList{places: map[termKey]int{}}
	for i, found := range runs {
		err := enrichment.TestModules(parallel.Part(ctx, i, len(runs)), testers, found.members(), func(rows ...result.Enrichment) {
			for _, row := range rows {
				if row.QValue <= significance.Level {
					list.add(row, j.ks[i])
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for i := range list.terms {
		list.terms[i].Stable = len(list.terms[i].Neighbors) == len(runs)
	}
	slices.SortStableFunc(list.terms, func(a, b result.SweepTerm) int {
		return cmp.Or(len(b.Neighbors)-len(a.Neighbors), cmp.Compare(a.QValue, b.QValue))
	})
	return list.terms, nil
}

type termKey struct{ library, term string }

// A termList holds terms in the order in which they were first seen.
type termList struct {
	terms  []result.SweepTerm
	places map[termKey]int
}

func (l *termList) add(row result.Enrichment, k int) {
	key := termKey{row.LibraryID, row.Term}
	if _, seen := l.places[key]; !seen {
		l.places[key] = len(l.terms)
		l.terms = append(l.terms, result.SweepTerm{
			Library: row.Library, LibraryID: row.LibraryID, Term: row.Term, Description: row.Description, QValue: 1, UsedAsPrior: row.UsedAsPrior,
			Representative: new(false),
		})
	}
	term := &l.terms[l.places[key]]
	term.Neighbors = slices.Compact(append(term.Neighbors, k))
	*term.Representative = *term.Representative || !row.Repeats()
	term.QValue = min(term.QValue, row.QValue)
}
