// Package demo sends a simulated cohort through both analyses, as any HTTP client would.
package demo

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/simulate"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

// Upload stores a cohort's files, and returns each dataset's id by its name.
func Upload(ctx context.Context, c client.Client, files []File) (map[string]string, error) {
	ids := map[string]string{}
	for _, file := range files {
		if file.Route != "" {
			stored, err := c.Upload(ctx, file.Route, bytes.NewReader(file.Content))
			if err != nil {
				return nil, fmt.Errorf("uploading %s: %w", file.Name, err)
			}
			ids[stored.Name] = stored.ID
		}
	}
	return ids, nil
}

// Run prints the findings to out, and writes both reports to dir.
func Run(ctx context.Context, c client.Client, dir string, out io.Writer) error {
	fmt.Fprintf(out, "A simulated cohort: %d patients, 3 layers, %d planted modules and %d subtypes.\n", Cohort.Patients, simulate.Modules, simulate.Subtypes)
	ids, err := Upload(ctx, c, Files(simulate.New(Cohort)))
	if err != nil {
		return err
	}
	shared := fmt.Sprintf(`"gene_sets": [%q], "clinical": [%q], "covariates": ["age"]`, ids["pathways"], ids["clinical"])
	modules, err := c.Run(ctx, model.CLAM, fmt.Sprintf(`{"name": "Demo modules", %s, "priors": [%q, %q], %s}`,
		client.Layers(ids["mrna"], ids["protein"]), ids["ppi"], ids["tf_targets"], shared))
	if err != nil {
		return err
	}
	if err := printModules(ctx, c, modules, out); err != nil {
		return err
	}
	subtypes, err := c.Run(ctx, model.HOPES, fmt.Sprintf(`{"name": "Demo subtypes", %s, "compare": ["true_subtype"], %s}`,
		client.Layers(ids["mrna"], ids["protein"], ids["methylation"]), shared))
	if err != nil {
		return err
	}
	if err := printSubtypes(ctx, c, subtypes, out); err != nil {
		return err
	}
	reports := []File{{Name: "modules.html"}, {Name: "subtypes.html"}}
	for i, job := range []model.Job{modules, subtypes} {
		if reports[i].Content, err = c.Call(ctx, http.MethodGet, job.Links["report"], nil); err != nil {
			return err
		}
	}
	if err := Write(dir, reports); err != nil {
		return err
	}
	fmt.Fprintf(out, "\nOpen the reports in a browser:\n  %s\n  %s\n", filepath.Join(dir, reports[0].Name), filepath.Join(dir, reports[1].Name))
	return nil
}

func printModules(ctx context.Context, c client.Client, job model.Job, out io.Writer) error {
	summary, err := model.Decode[result.ModuleSummary](job.Summary)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "\nGene modules (CLAM): %d modules among %d genes, with %d in none.\n", summary.Modules, summary.Genes, summary.Unassigned)
	terms, err := client.Rows(ctx, c, job, result.Enrichments, "sort=q_value&limit=3")
	if err != nil {
		return err
	}
	for _, t := range terms {
		fmt.Fprintf(out, "  Module %d is enriched for %s: %d of its %d genes, q = %.1e.\n", t.Module, t.Term, t.Overlap, t.QuerySize, t.QValue)
	}
	tests, err := client.Rows(ctx, c, job, result.SurvivalTests, "split=mean&sort=p_value&limit=2")
	for _, t := range tests {
		fmt.Fprintf(out, "  Module %d's mean in %s goes with survival: hazard ratio %.2f per SD, q = %.1e. Random gene sets do as well with p = %.2g.\n",
			t.Module, t.Layer, t.HazardRatio, t.QValue, t.PRandom)
	}
	return err
}

func printSubtypes(ctx context.Context, c client.Client, job model.Job, out io.Writer) error {
	summary, err := model.Decode[result.SubtypeSummary](job.Summary)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "\nPatient subtypes (HOPES): the evidence is largest for %d, of sizes %v. Against no subtypes at all, p = %.2g.\n",
		summary.Subtypes, summary.Sizes, summary.StructureP)
	agreements, err := client.Rows(ctx, c, job, result.Agreements, "with=true_subtype")
	if err != nil {
		return err
	}
	var alone []string
	for _, a := range agreements[1:] {
		alone = append(alone, fmt.Sprintf("%s %.2f", a.Of, a.ARI))
	}
	fmt.Fprintf(out, "  Adjusted Rand index with the truth: %.2f. Each layer alone: %s.\n", agreements[0].ARI, strings.Join(alone, ", "))
	survival, err := client.JSON[result.Comparison](ctx, c, http.MethodGet, job.Links["survival"]+"/subtypes", nil)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "  Their survival differs: log-rank p = %.1e, and %.1e by permutation.\n", survival.PValue, survival.PPermutation)
	for _, term := range survival.Cox {
		if term.Variable == "subtype" {
			fmt.Fprintf(out, "  Subtype %s against %s, adjusted for age: hazard ratio %.2f (%.2f to %.2f).\n", term.Level, term.Reference, term.HazardRatio, term.Lower, term.Upper)
		}
	}
	return nil
}
