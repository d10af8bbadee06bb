package groups

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// Profile describes any groups: a job's subtypes, or the values of a clinical column.
var Profile = jobkind.Declare(jobkind.Declaration[model.ProfileRequest, result.ProfileSummary]{
	Name:        model.Profile,
	Title:       "Say what sets groups apart",
	Description: "Differential features, pathways, mutations, clinical traits and survival, for a job's subtypes or for a clinical column.",
	Example:     `{"layers": [{"dataset": "MRNA_ID"}], "clinical": ["CLINICAL_ID"], "group_by": "pam50", "gene_sets": ["HALLMARK_ID"]}`,
	Lighter:     "Use fewer layers or groups, or set top_features.",
	Results: append([]jobkind.Result{
		jobkind.Table(result.Members, "Each sample's group", "The samples that took part, in order of id."),
		input.PreparedResult,
		outcomes.Result,
	}, Results...),
	Plan:   planProfile,
	Report: reportProfile,
})

type profileJob struct {
	*study.Study
	request   *model.ProfileRequest
	in        Inputs
	groups    Groups
	variable  string // the groups' name in a Cox model
	structure result.Structure
	describer *Describer
	followUp  *outcomes.FollowUp // nil without survival
}

func planProfile(ctx context.Context, s *study.Study, r *model.ProfileRequest) (none jobkind.Plan[result.ProfileSummary], err error) {
	j := &profileJob{Study: s, request: r, in: Inputs{GroupOptions: r.GroupOptions, SetSizes: r.SetSizes, Seed: r.Seed}}
	j.structure.StructureP = result.Null()
	layers, err := j.openLayers(ctx)
	if err != nil {
		return none, err
	}
	if j.in.Clinical, err = input.OpenClinical(ctx, s, r.ClinicalOptions); err != nil {
		return none, err
	}
	if err := j.findGroups(ctx, layers); err != nil {
		return none, err
	}
	if j.in.Cohort.Layers, err = input.OpenBatches(ctx, s, j.in.Cohort.Layers, r.Tables()); err != nil {
		return none, err
	}
	if err := j.openLibraries(ctx); err != nil {
		return none, err
	}
	if j.describer, err = Plan(ctx, s, j.in); err != nil {
		return none, err
	}
	if err := j.planSurvival(); err != nil {
		return none, err
	}
	return jobkind.Plan[result.ProfileSummary]{LiveBytes: j.liveBytes(ctx), Run: j.run}, nil
}

func (j *profileJob) openLayers(ctx context.Context) ([]input.Layer, error) {
	r := j.request
	switch {
	case (r.Job == "") == (r.GroupBy == ""):
		return nil, problem.Invalid("Give either job or group_by.")
	case len(r.Layers) > 0:
	case len(r.IncludeSamples)+len(r.ExcludeSamples)+len(r.GeneSets)+len(r.AdjustFor) > 0:
		return nil, problem.Invalid("layers: include_samples, exclude_samples, gene_sets and adjust_for apply to layers, but there are none.")
	case len(r.Clinical) == 0 && r.Mutations == "":
		return nil, problem.Invalid("Give layers, clinical or mutations, so that there is something to compare.")
	}
	r.Layered.Layers = r.Layers
	return input.OpenLayers(ctx, j.Study, &r.Layered)
}

func (j *profileJob) openLibraries(ctx context.Context) (err error) {
	if j.in.Libraries, err = enrichment.OpenLibraries(ctx, j.Study, j.request.EnrichmentOptions); err != nil {
		return err
	}
	var genes input.Genes
	for _, l := range j.in.Cohort.Layers {
		genes = input.Unite(genes, l.Features)
	}
	return input.MatchLibraries(j.Study, "The library", j.in.Libraries, genes, j.in.Cohort.Layers)
}

func (j *profileJob) planSurvival() (err error) {
	if j.in.Clinical.Survival == nil {
		return nil
	}
	if j.followUp, err = outcomes.FollowGroups(j.Study, j.in.Clinical, j.in.Seed, j.in.Cohort.Patients, j.variable); err != nil {
		return err
	}
	return j.followUp.CheckReference(j.variable, j.groups.Names)
}

func (j *profileJob) liveBytes(ctx context.Context) int {
	layers, preparing := input.LayerBytes(j.in.Cohort.Layers)
	held, describing := j.describer.Bytes(ctx, len(j.groups.Names))
	held += layers + input.LibraryBytes(j.in.Libraries) + j.in.Clinical.Bytes() + patientBytes*len(j.groups.Of)
	return held + max(preparing, describing, j.followUp.Bytes(len(j.groups.Names)))
}

func (j *profileJob) run(ctx context.Context) (summary result.ProfileSummary, err error) {
	layers, err := input.Prepare(j.Stage(ctx, "preparing", 0.4), j.Study, j.in.Cohort.Layers)
	if err != nil {
		return summary, err
	}
	j.publishMembers()
	if err := j.describer.Describe(j.Stage(ctx, "describing", 0.85), layers, j.groups); err != nil {
		return summary, err
	}
	test, err := j.testSurvival(ctx)
	return result.ProfileSummary{
		Patients: len(j.groups.Of), Groups: j.groups.Names, Sizes: j.groups.sizes(), Layers: input.Summaries(layers),
		PValue: test.PValue, Log10P: test.Log10P, PPermutation: test.PPermutation, Structure: j.structure,
	}, err
}

func (j *profileJob) publishMembers() {
	rows := make([]result.Member, len(j.groups.Of))
	for patient, group := range j.groups.Of {
		rows[patient] = result.Member{Sample: j.in.Cohort.Patients[patient], Subtype: j.groups.Names[group]}
	}
	study.Publish(j.Study, result.Members, rows)
}

func (j *profileJob) testSurvival(ctx context.Context) (result.SurvivalTest, error) {
	if j.followUp == nil {
		return result.SurvivalTest{PValue: result.Null(), Log10P: result.Null(), PPermutation: result.Null()}, nil
	}
	row := result.SurvivalTest{ID: string(result.SplitSubtypes), Split: result.SplitSubtypes}
	if j.request.GroupBy != "" {
		row.Split = result.SplitGroups
	}
	g := outcomes.Grouping{Variable: j.variable, Names: j.groups.Names, Of: order.Pick(j.groups.Of, j.followUp.Places)}
	comparison, err := j.followUp.Compare(study.Quiet(j.Stage(ctx, "survival", 0.95)), g, row)
	if err != nil {
		return row, err
	}
	outcomes.Publish(j.Study, []outcomes.Comparison{comparison})
	return comparison.SurvivalTest, nil
}
