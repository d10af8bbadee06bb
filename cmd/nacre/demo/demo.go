// Package demo sends a simulated cohort through both analyses, as nacre run would.
package demo

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/simulate"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/cmd/nacre/runner"
	"github.com/nacre-omics/nacre/service/model"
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

// analyses are what nacre run would be given, by the name of their report.
func analyses(cohort string) map[string]runner.Arguments {
	in := func(files ...string) []string {
		for i, file := range files {
			files[i] = filepath.Join(cohort, file)
		}
		return files
	}
	return map[string]runner.Arguments{
		"modules.html": {
			Kind: model.CLAM, Layer: in("mrna.tsv", "protein.tsv"), Clinical: in("clinical.tsv"), GeneSets: in("pathways.gmt"),
			Prior: in("ppi.tsv", "tf_targets.tsv"), Upload: []string{"ppi.type=ppi", "tf_targets.type=regulatory"},
			Set: []string{"name=Demo modules", "covariates=age"},
		},
		"subtypes.html": {
			Kind: model.HOPES, Layer: in("mrna.tsv", "protein.tsv", "methylation.tsv"), Clinical: in("clinical.tsv"), GeneSets: in("pathways.gmt"),
			Set: []string{"name=Demo subtypes", "covariates=age", "compare=true_subtype"},
		},
	}
}

// Run writes the cohort to scratch, prints the findings to out, and writes both reports to dir.
func Run(ctx context.Context, server client.Client, scratch, dir string, out io.Writer) error {
	fmt.Fprintf(out, "A simulated cohort: %d patients, 3 layers, %d planted modules and %d subtypes.\n",
		Cohort.Patients, simulate.Modules, simulate.Subtypes)
	if err := Write(scratch, Files(simulate.New(Cohort))); err != nil {
		return err
	}
	session, err := runner.Connect(ctx, server, "", io.Discard)
	if err != nil {
		return err
	}
	var reports []File
	all := analyses(scratch)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		page, err := analyse(ctx, session, all[name], out)
		if err != nil {
			return err
		}
		reports = append(reports, File{Name: name, Content: page})
	}
	if err := Write(dir, reports); err != nil {
		return err
	}
	fmt.Fprintln(out, "\nOpen the reports in a browser:")
	for _, report := range reports {
		fmt.Fprintln(out, " ", filepath.Join(dir, report.Name))
	}
	fmt.Fprintln(out, "For your own files, see nacre run --help.")
	return nil
}

func analyse(ctx context.Context, session *runner.Session, arguments runner.Arguments, out io.Writer) (report []byte, err error) {
	plan, err := arguments.Plan()
	if err != nil {
		return nil, err
	}
	job, err := session.Analyse(ctx, plan)
	if err != nil {
		return nil, err
	}
	report, err = session.Call(ctx, http.MethodGet, job.Links["report"], nil)
	if err != nil {
		return nil, err
	}
	return report, runner.PrintFindings(out, job, bytes.NewReader(report))
}
