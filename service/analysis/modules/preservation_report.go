package modules

import (
	"github.com/nacre-omics/nacre/algorithms/preservation"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

const preservationPaper = "Langfelder, Luo, Oldham and Horvath (2011). Is my network module preserved and reproducible? " +
	"PLoS Comput. Biol."

func reportPreservation(r *writeup.Report, request model.PreservationRequest, summary result.PreservationSummary) {
	r.Subject = "Preservation of gene modules"
	input.DescribeLayers(r, request.Seed, request.Layers, summary.Layers)
	if summary.Tested == 0 {
		r.Find("None of the job's %s could be tested in the new cohort.", prose.Count(summary.Modules, "module"))
		return
	}
	r.Find("Of %s tested, %s held in the new cohort. The evidence of preservation is strong for %s (Z over 10), "+
		"weak to moderate for %s, and absent for %s (Z under 2).", prose.Count(summary.Tested, "module"), wholeOrNone(summary.Preserved),
		wholeOrNone(summary.Strong), wholeOrNone(summary.Preserved-summary.Strong), wholeOrNone(summary.Tested-summary.Preserved))
	if untested := summary.Modules - summary.Tested; untested > 0 {
		r.Find("%s more could not be tested there.", prose.Whole(untested))
	}
	s := r.Section("Preservation", "Density asks whether a module's genes still vary together, and connectivity whether "+
		"its hubs are still its hubs. Each is a Z against random genes, and the summary is their mean.")
	writeup.Draw(s, result.Preservations, nil)
	reportTraits(r, request.ModuleTestOptions)
	tests := madeTests(r)
	reportSurvival(r, tests)
	listPreservation(r, tests)

	r.Say("The modules of the job %s were tested in each layer that had %d of their genes, each signed by its kME in that job. "+
		"After %s, their mean correlation (density) and the correlation of their kME between the cohorts (connectivity) were "+
		"turned into Z scores, against %d draws of random genes from those that both cohorts have.",
		r.Names([]string{request.Job}), preservation.MinGenes, r.Cite(preservationPaper), preservation.Draws)
	describeTests(r, request.ModuleTestOptions, tests)
}

func listPreservation(r *writeup.Report, tests []result.SurvivalTest) {
	table := writeup.Table{
		Caption: "The modules, as the first job numbered them.",
		Header:  []string{"Module", "Layer", "Genes", "Z density", "Z connectivity", "Z summary"},
	}
	var modules []int
	for row := range writeup.Rows(r, result.Preservations) {
		modules = append(modules, row.Module)
		table.Rows = append(table.Rows, []string{
			prose.Whole(row.Module), row.Layer, prose.Whole(row.Genes),
			prose.Decimal(row.ZDensity), prose.Decimal(row.ZConnectivity), prose.Decimal(row.ZSummary),
		})
	}
	s := r.Section("Every module", "Any test shown is the module's best of many in the new cohort, and n.s. marks q over 0.05.")
	s.Tables = append(s.Tables, withColumns(table, modules, bestTests(r, tests)...))
}
