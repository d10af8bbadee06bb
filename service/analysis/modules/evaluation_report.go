package modules

import (
	"fmt"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

const saelensPaper = "Saelens, Cannoodt and Saeys (2018). " +
	"A comprehensive evaluation of module detection methods for gene expression data. Nat. Commun."

func reportEvaluation(r *writeup.Report, request model.EvaluationRequest, summary result.EvaluationSummary) {
	r.Subject = "Gene modules against known ones"
	table := writeup.Table{
		Caption: "Each of the four scores is from 0 to 1, with its ratio to chance beside it.",
		Header:  []string{"Library", "Overall", "Recovery", "Relevance", "Recall", "Precision"},
	}
	heldOut := map[string]bool{}
	for e := range writeup.Rows(r, result.Evaluations) {
		if e.Fold > 0 { // their mean follows
			heldOut[e.LibraryID] = true
			continue
		}
		findScore(r, e, heldOut[e.LibraryID])
		table.Rows = append(table.Rows, []string{
			e.Library, prose.Decimal(e.Overall),
			scoreCell(e.Recovery, e.RecoveryNormalized), scoreCell(e.Relevance, e.RelevanceNormalized),
			scoreCell(e.Recall, e.RecallNormalized), scoreCell(e.Precision, e.PrecisionNormalized),
		})
	}
	r.Find("The scores are those of %s among %s, with %s in no module.",
		prose.Count(summary.Modules, "module"), prose.Count(summary.Genes, "gene"), prose.Count(summary.Unassigned, "gene"))
	r.Section("Scores", "Recovery asks whether each known module was found, and relevance whether each found one is known. "+
		"Recall and precision ask the same of pairs of genes. Overall sums up the four ratios, and chance scores 1.").
		Tables = []writeup.Table{table}

	r.Say("With Nacre %s and seed %d, the modules of “%s” were compared with the known modules in %s "+
		"by recovery, relevance, recall and precision %s.", r.Job.Version, request.Seed,
		r.Names([]string{request.Job, request.Modules}), r.Names(request.Known), r.Cite(saelensPaper))
	if request.Shuffles > 0 {
		r.Say("Each score was divided by its mean over %s of the gene names, and the overall score is the harmonic mean of the ratios.",
			prose.Count(request.Shuffles, "shuffle"))
	}
	if len(heldOut) > 0 {
		r.Say("A library that had been a prior was dealt into %d folds, and each was scored on modules found without it.", request.Folds)
	}
}

func findScore(r *writeup.Report, e result.Evaluation, heldOut bool) {
	if e.Overall.IsNull() {
		r.Find("There is no overall score against %s (%s).", e.Library, e.Reason)
		return
	}
	caveat := ""
	if heldOut {
		caveat = " It was a prior, so each part of it was scored on modules found without that part."
	}
	r.Find("The modules match %s %s times as well as shuffled genes do.%s", e.Library, prose.Decimal(e.Overall), caveat)
}

func scoreCell(score, ratio result.Number) string {
	if ratio.IsNull() {
		return prose.Measure(score)
	}
	return fmt.Sprintf("%s (×%s)", prose.Measure(score), prose.Decimal(ratio))
}
