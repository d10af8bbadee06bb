package quality

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/quality"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/writeup"
)

// AgreementResult declares what [PublishAgreement] publishes.
var AgreementResult = jobkind.Table(result.LayerAgreements, "Whether the layers describe the same patients",
	"The RV coefficient of each two layers, against shuffled patients.").
	Needing("It needs two layers, and a bare fusion leaves it out.")

const (
	unrelatedNote = "unrelated_layer"
	rvPaper       = "Robert and Escoufier (1976). A unifying tool for linear multivariate statistical methods: " +
		"the RV-coefficient. Appl. Stat."
)

// PublishAgreement compares each two of a cohort's prepared layers, and notes any that agrees with no
// other. It changes no values, takes a few megabytes whatever their size, and does nothing for one layer.
func PublishAgreement(ctx context.Context, s *study.Study, cohort input.Cohort, layers []input.Prepared,
	options []model.SubtypeLayer, seed uint64,
) error {
	if len(layers) < 2 {
		return nil
	}
	compared := make([]quality.Layer, len(layers))
	for i, l := range layers {
		compared[i] = quality.NewLayer(l.Values, options[i].Standardize)
	}
	agreements, err := quality.Agreements(ctx, compared, cohort.Members, len(cohort.Patients), seed)
	if err != nil {
		return err
	}
	rows := make([]result.LayerAgreement, len(agreements))
	for i, a := range agreements {
		rows[i] = result.LayerAgreement{
			Layer: layers[a.A].Name, Other: layers[a.B].Name, Patients: a.Shared, Tested: a.Patients,
			RV: result.Number(a.RV), PValue: result.Number(a.P),
		}
	}
	study.Publish(s, result.LayerAgreements, rows)
	for _, layer := range quality.Unrelated(agreements, len(layers)) {
		s.Notes.Add(unrelatedNote, unrelated(layers[layer]), []string{layers[layer].Name})
	}
	return nil
}

func unrelated(l input.Prepared) string {
	cause := "Its samples are probably mislabelled"
	if holdsCalls(l) {
		cause = "Its samples may be mislabelled, though sparse calls can agree this little anyway"
	}
	return fmt.Sprintf("%s agrees with no other layer better than it does with shuffled patients. %s.", l, cause)
}

// ReportAgreement adds a finding for each unrelated layer, the figure, and a sentence of methods.
// It does nothing for a job without the result.
func ReportAgreement(r *writeup.Report) {
	if !r.Has(string(result.LayerAgreements)) {
		return
	}
	var warnings []string
	for _, note := range r.Job.Notes {
		if note.Code == unrelatedNote {
			warnings = append(warnings, note.Message)
		}
	}
	r.Findings = slices.Concat(warnings, r.Findings) // all else rests on the samples being right
	s := r.Section("Agreement between layers",
		"Layers of the same patients agree better than chance. One that does not is probably mislabelled.")
	writeup.Draw(s, result.LayerAgreements, nil)
	r.Say("Layers were compared by the RV coefficient %s, on at most %d patients, against %s shuffles.",
		r.Cite(rvPaper), quality.AgreementPatients, prose.Whole(quality.Shuffles))
}
