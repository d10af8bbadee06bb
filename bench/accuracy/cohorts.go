package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

// A cohort is uploaded layers, and the first two labels of the original study.
type cohort struct {
	name, request string
	labels        []string
}

// A verdict is how well one way of finding subtypes matches a cohort's labels, averaged over them.
type verdict struct{ nmi, ari float64 }

// The columns: the three methods, and the layer that does best on its own.
const columns = 4

// A trial holds a cohort's verdicts at the true number of groups, at the automatic one, and at the eigengap's.
type trial struct{ given, automatic, byEigengap [columns]verdict }

func realSubtypes(s *rig.Server) {
	rig.Header("Real cohorts: NMI at the true number of groups",
		"Cohort", "Groups", "HOPES", "SNF", "Joint", "Best single layer", "Automatic number", "structure_p")
	var trials []trial
	for _, path := range rig.Must(filepath.Glob(filepath.Join(os.Getenv("NACRE_REFERENCE_DIR"), "studies/cohorts/*/labels.tsv"))) {
		trials = append(trials, upload(s, path).judge(s))
	}
	rig.Header(fmt.Sprintf("Means of %d cohorts, with standard errors", len(trials)),
		"Measure", "Number of subtypes", "HOPES", "SNF", "Joint", "Best single layer", "Joint less HOPES")
	summarise(trials, "NMI", "True", func(t trial, column int) float64 { return t.given[column].nmi })
	summarise(trials, "NMI", "By evidence", func(t trial, column int) float64 { return t.automatic[column].nmi })
	summarise(trials, "Adjusted Rand", "True", func(t trial, column int) float64 { return t.given[column].ari })
	summarise(trials, "Adjusted Rand", "By evidence", func(t trial, column int) float64 { return t.automatic[column].ari })
	summarise(trials, "Adjusted Rand", "By eigengap", func(t trial, column int) float64 { return t.byEigengap[column].ari })
}

func upload(s *rig.Server, labels string) cohort {
	header, _, _ := strings.Cut(string(rig.Must(os.ReadFile(labels))), "\n")
	names, dir := strings.Fields(header), filepath.Dir(labels)
	c := cohort{name: filepath.Base(dir), labels: names[1:min(3, len(names))]}
	c.request = fmt.Sprintf(`%s, "features_per_layer": 0, "clinical": %q, "compare": %[3]s, "categorical": %[3]s`,
		s.Layers(rig.Must(filepath.Glob(dir+"/*.tsv.gz"))...), s.Put("clinical?survival=false", labels), rig.List(c.labels...))
	return c
}

// countGroups returns how many groups a label has among the job's patients.
func countGroups(s *rig.Server, job model.Job, label string) int {
	groups := map[string]bool{}
	for _, cell := range rig.Rows(s, job, result.Agreements, "source=clinical&with="+label)[0].Table {
		groups[cell.Label] = true
	}
	return len(groups)
}

func (c cohort) judge(s *rig.Server) (t trial) {
	var chosen result.SubtypeSummary
	var groups []int
	for m, kind := range methods {
		automatic := s.Job(kind, "%s", c.request)
		chosen = summaryOf(automatic)
		jobs := map[int]model.Job{chosen.Subtypes: automatic}
		add := func(verdicts *[columns]verdict, clusters int, label string) {
			if _, done := jobs[clusters]; !done {
				jobs[clusters] = s.Job(kind, `%s, "clusters": %d`, c.request, clusters)
			}
			rows := rig.Rows(s, jobs[clusters], result.Agreements, "source=clinical&with="+label)
			verdicts[m].add(rows[:1], len(c.labels))
			if kind == model.HOPES {
				verdicts[columns-1].add(rows[1:], len(c.labels))
			}
		}
		for _, label := range c.labels {
			groups = append(groups, countGroups(s, automatic, label))
			add(&t.given, groups[len(groups)-1], label)
			add(&t.automatic, chosen.Subtypes, label)
			add(&t.byEigengap, best(s, automatic, "eigengap"), label)
		}
	}
	cells := []string{c.name, strings.Trim(fmt.Sprint(groups[:len(c.labels)]), "[]")}
	for _, v := range t.given {
		cells = append(cells, fmt.Sprintf("%.2f", v.nmi))
	}
	rig.Row(append(cells, fmt.Sprint(chosen.Subtypes), fmt.Sprint(chosen.StructureP))...)
	return t
}

// add adds one label's share of the best of the rows.
func (v *verdict) add(rows []result.Agreement, labels int) {
	var nmis, aris []float64
	for _, row := range rows {
		nmis, aris = append(nmis, float64(row.NMI)), append(aris, float64(row.ARI))
	}
	v.nmi += floats.Max(nmis) / float64(labels)
	v.ari += floats.Max(aris) / float64(labels)
}

func summarise(trials []trial, measure, number string, score func(t trial, column int) float64) {
	scores := make([][]float64, columns+1)
	for _, t := range trials {
		for column := range columns {
			scores[column] = append(scores[column], score(t, column))
		}
		scores[columns] = append(scores[columns], score(t, slices.Index(methods, model.Joint))-score(t, slices.Index(methods, model.HOPES)))
	}
	cells := []string{measure, number}
	for _, values := range scores {
		cells = append(cells, withError(values))
	}
	rig.Row(cells...)
}
