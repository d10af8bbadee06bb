package groups

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/differential"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

func reportProfile(r *writeup.Report, request model.ProfileRequest, summary result.ProfileSummary) {
	r.Subject = "What sets the groups apart"
	roster := Roster{Names: summary.Groups, Sizes: summary.Sizes, Numbered: request.GroupBy == ""}
	source := "the column " + request.GroupBy
	if roster.Numbered {
		source = "the subtypes of the job “" + r.Names([]string{request.Job}) + "”"
	}
	sizes := make([]string, len(roster.Names))
	for i, name := range roster.Names {
		sizes[i] = fmt.Sprintf("%s (%s)", roster.title(name), prose.Whole(roster.Sizes[i]))
	}
	if summary.StructureP > significance.Level {
		r.Find("The job that made these groups found no distinct subtypes (%s).", writeup.Equation("p", summary.StructureP))
	}
	r.Find("By %s, the %s fall into %s.", source, prose.Count(summary.Patients, "sample"), prose.Series(sizes))
	Report(r, roster)
	outcomes.ReportSubtypes(r)

	if len(request.Layers) > 0 {
		input.DescribeLayers(r, request.Seed, request.Layers, summary.Layers)
	}
	r.Say("The groups were given by %s.", source)
	Describe(r, request.GroupOptions, request.EnrichmentOptions)
	outcomes.Describe(r, request.ClinicalOptions)
}

// A Roster lists a job's groups, as its rows name them.
type Roster struct {
	Names    []string
	Sizes    []int
	Numbered bool // they are subtypes, and their names are numbers
}

func (r Roster) title(name string) string {
	if r.Numbered {
		return "subtype " + name
	}
	return name
}

// Report adds the findings, a portrait of each group, and a section for each result that the job has.
func Report(r *writeup.Report, roster Roster) {
	for _, note := range r.Job.Notes {
		if slices.Contains([]string{smallGroup, confoundedCovariate, untestedLayer, untestedMutations, input.UnmatchedMutations}, note.Code) {
			r.Find("%s", note.Message)
		}
	}
	if !r.Has(string(result.Differentials)) && !r.Has(string(result.Characteristics)) {
		return
	}
	section := r.Section("Portraits", "What stands out in each group, against the others. "+
		"But for the outcome, only what reaches q ≤ 0.05 is named, the strongest first.")
	p := newPortraits(roster)
	reportFeatures(r, p)
	reportPathways(r, p)
	reportMutations(r, p)
	reportCharacteristics(r, p)
	p.addOutcomes(r)
	section.Tables = p.tables()
}

const descriptiveCaution = " Where a layer made the groups, or holds calls such as mutations, its p-values only rank the features, and prove nothing."

// mostNamed is how many features, terms or genes a line of a portrait names.
const mostNamed, mostTermsNamed = 8, 3

func reportFeatures(r *writeup.Report, p *portraits) {
	var layers, counts []string
	significant, descriptive := map[string]map[string]bool{}, map[string]bool{}
	for row := range writeup.Rows(r, result.Differentials) {
		if significant[row.Layer] == nil {
			layers, significant[row.Layer], descriptive[row.Layer] = append(layers, row.Layer), map[string]bool{}, row.Descriptive
			p.addLines(featureLine(result.Up, row.Layer), featureLine(result.Down, row.Layer))
		}
		if row.QValue <= significance.Level {
			significant[row.Layer][row.Feature] = true
			p.mention(row.Subtype, featureLine(result.DirectionOf(float64(row.T)), row.Layer), row.Feature, row.Log10P, mostNamed)
		}
	}
	if layers == nil {
		return
	}
	s, caution := r.Section("Differential features", "Each group against the mean of the others."), ""
	for _, layer := range layers {
		counts = append(counts, prose.Whole(len(significant[layer]))+" in "+layer)
		writeup.Draw(s, result.Differentials, url.Values{"layer": {layer}})
		if descriptive[layer] {
			caution = descriptiveCaution
		}
	}
	s.Lead += caution
	r.Find("Features that set some group apart, at q ≤ 0.05: %s.%s", prose.Series(counts), caution)
}

func featureLine(direction result.Direction, layer string) string {
	return fmt.Sprintf("Features %s in %s", direction, layer)
}

func reportPathways(r *writeup.Report, p *portraits) {
	var best result.Pathway
	tested := false
	for row := range writeup.Rows(r, result.Pathways) {
		tested = true
		if row.QValue <= significance.Level {
			term := prose.Term(row.Term, row.Description)
			p.mention(row.Subtype, "Pathways "+string(row.Direction), term+" ("+row.Layer+")", row.Log10P, mostTermsNamed)
			if best.Term == "" || cmp.Or(cmp.Compare(row.QValue, best.QValue), cmp.Compare(row.Log10P, best.Log10P)) < 0 {
				best = row
			}
		}
	}
	if !tested {
		return
	}
	p.addLines("Pathways up", "Pathways down")
	if best.Term == "" {
		r.Find("No pathway reaches q ≤ 0.05 in both of its tests, in any group.")
		return
	}
	r.Find("The strongest pathway is “%s”, which is %s in %s (%s, %s).",
		prose.Term(best.Term, best.Description), best.Direction, p.title(best.Subtype), best.Layer, writeup.Equation("q", best.QValue))
	writeup.Draw(r.Section("Pathways", "Gene sets that move more, in a group, than the layer's other features do."), result.Pathways, nil)
}

var mutationLines = map[result.Direction]string{result.Up: "Mutated more often", result.Down: "Mutated less often"}

func reportMutations(r *writeup.Report, p *portraits) {
	var best result.Mutation
	tested := false
	for row := range writeup.Rows(r, result.Mutations) {
		tested = true
		if row.QValue <= significance.Level {
			p.mention(row.Subtype, mutationLines[row.Direction()], row.Gene+" ("+mutatedShares(row)+")", row.Log10P, mostNamed)
			if row.Log10P < best.Log10P {
				best = row
			}
		}
	}
	if !tested {
		return
	}
	p.addLines(mutationLines[result.Up], mutationLines[result.Down])
	writeup.Draw(r.Section("Mutations", "Each group against all other sequenced patients."), result.Mutations, nil)
	if best.Gene == "" {
		r.Find("No mutated gene reaches q ≤ 0.05 in any group.")
		return
	}
	caution := ""
	if best.Descriptive {
		caution = " The mutations helped make the groups, so this only ranks."
	}
	r.Find("The mutated gene that differs most is %s, in %s: %s (%s).%s",
		best.Gene, p.title(best.Subtype), mutatedShares(best), writeup.Equation("q", best.QValue), caution)
}

func mutatedShares(m result.Mutation) string {
	return sharesAgainst(m.Mutated, m.Patients, m.OthersMutated, m.Others)
}

func sharesAgainst(count, patients, othersCount, others int) string {
	return fmt.Sprintf("%.0f%% against %.0f%%", 100*float64(count)/float64(patients), 100*float64(othersCount)/float64(others))
}

const (
	limmaPaper  = "Smyth (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray experiments. Stat. Appl. Genet. Mol. Biol."
	cameraPaper = "Wu and Smyth (2012). Camera: a competitive gene set test accounting for inter-gene correlation. Nucleic Acids Res."
)

// Describe adds the tests that were made to the methods paragraph.
func Describe(r *writeup.Report, options model.GroupOptions, sets model.EnrichmentOptions) {
	if hasRows(r, result.Differentials) {
		adjusted := ""
		if len(options.AdjustFor) > 0 {
			adjusted = ", adjusted for " + prose.Series(options.AdjustFor)
		}
		r.Say("Each group was compared with the mean of the others by the moderated t-test %s%s, "+
			"with Benjamini–Hochberg correction within each group and layer.", r.Cite(limmaPaper), adjusted)
	}
	if HasPathways(r) {
		r.Say("The gene sets in %s that have %d to %s of a layer's features were tested on those t by pre-ranked CAMERA %s, "+
			"with a correlation of %g between genes. "+
			"A set was reported only if the sum of its standardised genes also differed in a t-test, both at q ≤ 0.05.",
			r.Names(sets.GeneSets), sets.MinSetSize, prose.Whole(sets.MaxSetSize), r.Cite(cameraPaper), differential.Correlation)
	}
	if hasRows(r, result.Mutations) {
		r.Say("Genes with a non-silent mutation in at least %d patients were compared between each group and the rest "+
			"by Fisher's exact test, with Benjamini–Hochberg correction within each group.", fewestCarriers)
	}
	describeTraitTests(r)
}

// HasPathways reports whether the job tested any.
func HasPathways(r *writeup.Report) bool { return hasRows(r, result.Pathways) }

func hasRows[Row any](r *writeup.Report, table result.Table[Row]) bool {
	for range writeup.Rows(r, table) {
		return true
	}
	return false
}
