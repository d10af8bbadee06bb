package groups_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/service/analysis/groups"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func scanB(lab *studytest.Lab) (fields string, patients studytest.Grid) {
	mrna := lab.Matrix("mrna", studytest.Reference(lab.T, "studies/scanb/mrna.tsv.gz"))
	hallmark := lab.GeneSets("hallmark", studytest.Reference(lab.T, "data/gene_sets/hallmark_human.gmt"))
	fields = fmt.Sprintf(`%s, "gene_sets": [%q], "group_by": "pam50_subtype", "permutations": 0`, studytest.Layers(mrna), hallmark)
	return fields, studytest.ParseGrid(lab.T, studytest.Reference(lab.T, "studies/scanb/clinical.tsv"))
}

// Basal-like tumours are known for FOXC1, fast growth, and the lack of oestrogen signalling.
func TestBasalBreastCancer(t *testing.T) {
	lab := studytest.New(t)
	fields, patients := scanB(lab)
	job := lab.Run(groups.Profile, `%s, "clinical": [%q]`, fields, lab.Clinical(patients.String()))
	basal := studytest.Rows(job, result.Differentials, func(d result.Differential) bool { return d.Subtype == "Basal" })
	rank := 1 + slices.IndexFunc(basal, func(d result.Differential) bool { return d.Feature == "FOXC1" && d.Effect > 0 })
	t.Log("FOXC1 has rank", rank)
	expect.Equal(t, "FOXC1 is in the top 20", rank >= 1 && rank <= 20, true)
	for term, direction := range map[string]result.Direction{"HALLMARK_E2F_TARGETS": result.Up, "HALLMARK_ESTROGEN_RESPONSE_EARLY": result.Down} {
		row := studytest.Rows(job, result.Pathways, func(p result.Pathway) bool { return p.Subtype == "Basal" && p.Term == term })[0]
		t.Log(term, row.Direction, row.QValue)
		expect.Equal(t, term, row.Direction == direction && row.QValue < 0.01, true)
	}
}

func TestShuffledLabels(t *testing.T) {
	const shuffles = 10
	lab := studytest.New(t)
	fields, patients := scanB(lab)
	column, rows := slices.Index(patients[0], "pam50_subtype"), patients[1:]
	var features, small int
	withFeatures, withPathways := map[string]bool{}, map[string]bool{}
	for shuffle := range shuffles {
		random.Stream(1, "test", shuffle).Shuffle(len(rows), func(i, j int) { rows[i][column], rows[j][column] = rows[j][column], rows[i][column] })
		job := lab.Run(groups.Profile, `%s, "clinical": [%q], "adjust_for": ["age_at_diagnosis"]`, fields, lab.Clinical(patients.String()))
		for _, row := range studytest.Rows(job, result.Differentials) {
			features++
			if row.PValue < 0.05 {
				small++
			}
			if row.QValue <= 0.05 {
				withFeatures[fmt.Sprint(shuffle, row.Subtype)] = true
			}
		}
		for _, row := range studytest.Rows(job, result.Pathways, func(p result.Pathway) bool { return p.QValue <= 0.05 }) {
			withPathways[fmt.Sprint(shuffle, row.Subtype)] = true
		}
	}
	share := float64(small) / float64(features)
	t.Logf("%.2f%% of p-values are under 0.05. Of %d groups, %d have a feature at q ≤ 0.05, and %d a pathway",
		100*share, 5*shuffles, len(withFeatures), len(withPathways))
	expect.Equal(t, "at most 6% are under 0.05", share <= 0.06, true)
	expect.Equal(t, "few groups have a pathway", len(withPathways) <= 5, true)
}

// The counts are those that maftools gives.
func TestLeukaemia(t *testing.T) {
	lab := studytest.New(t)
	maf := lab.Upload(mutations.Kind, "maf", studytest.Reference(t, "studies/laml/mutations.maf.gz"), nil)
	labels := "sample\tm3\n"
	for _, row := range studytest.ParseGrid(t, studytest.Reference(t, "studies/laml/clinical.tsv"))[1:] {
		labels += fmt.Sprintf("%s\t%v\n", row[0], row[1] == "M3")
	}
	table := lab.Upload(clinical.Kind, "labels", labels, clinical.Options{Survival: "false"})
	job := lab.Run(groups.Profile, `"clinical": [%q], "group_by": "m3", "mutations": %q`, table, maf)
	for gene, want := range map[string]int{"FLT3": 52, "DNMT3A": 48, "NPM1": 33} {
		row := studytest.Rows(job, result.Mutations, func(m result.Mutation) bool { return m.Gene == gene })[0]
		expect.Equal(t, gene, []int{row.Mutated + row.OthersMutated, row.Patients + row.Others}, []int{want, 193})
	}
}
