package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// atDesk moves to a folder that has the small cohort in data/, and points nacre run at a server.
func atDesk(t *testing.T, flags ...string) *server {
	s, dir := start(t, flags...), t.TempDir()
	expect.OK(t, os.CopyFS(filepath.Join(dir, "data"), os.DirFS("testdata/small")))
	t.Chdir(dir)
	for name, value := range map[string]string{"NACRE_URL": s.URL + "/", keyVariable: s.Key, "HOME": dir, "XDG_CACHE_HOME": dir} {
		t.Setenv(name, value)
	}
	return s
}

// askFor leaves out the harness's check of the answer, which needs the working directory.
func askFor[T any](s *server, path string) T {
	value, err := client.JSON[T](s.t.Context(), s.Client, http.MethodGet, path, nil)
	expect.OK(s.t, err)
	return value
}

// nacreRun returns all that the command says, with its error last.
func nacreRun(t *testing.T, arguments string) string {
	var said bytes.Buffer
	err := run(t.Context(), strings.Fields("run "+arguments), console{&said, &said})
	return fmt.Sprint(said.String(), "error: ", err)
}

const ranWell = "error: <nil>"

func TestRunWritesAFolderThatCanBeRunAgain(t *testing.T) {
	s := atDesk(t)
	said := nacreRun(t, "snf --layer ../rna=data/mrna.tsv --clinical data/clinical.tsv --upload clinical.time_unit=days "+
		"--set clusters=3 --set resamples=0 --set features_per_layer=0 --set permutations=100 --out a/b")
	expect.Words(t, said, "Uploading ../rna", "3 subtypes of sizes", "a/b/report.html", ranWell)
	job := askFor[model.List[model.Job]](s, "/v1/jobs").Items[0]
	for file, route := range map[string]string{
		"subtypes.tsv": "subtypes?format=tsv", "similarity.svg": "similarity?format=svg", "report.html": "report",
		"survival/subtypes.svg": "survival/subtypes?format=svg", "prepared/_._rna.tsv": "prepared?format=tsv",
	} {
		served, err := s.Call(t.Context(), http.MethodGet, "/v1/jobs/"+job.ID+"/"+route, nil)
		expect.OK(t, err)
		expect.Equal(t, file, studytest.Read(t, "a/b/"+file), string(served))
	}
	expect.Words(t, studytest.Read(t, "a/b/request.json"), `"../../data/mrna.tsv"`, `"time_unit": "days"`)

	subtypes := studytest.Read(t, "a/b/subtypes.tsv")
	expect.OK(t, os.WriteFile("a/b/subtypes.R", []byte("mine"), 0o644))
	said = nacreRun(t, "--request a/b/request.json --set clinical= --out a/b")
	expect.Words(t, said, "../rna is already on the server", ranWell)
	expect.Equal(t, "subtypes", studytest.Read(t, "a/b/subtypes.tsv"), subtypes)
	expect.Equal(t, "the user's file", studytest.Read(t, "a/b/subtypes.R"), "mine")
	stale, _ := filepath.Glob("a/b/[su][un][rf]*") // survival, and any unfinished draft
	expect.Equal(t, "stale files", fmt.Sprint(stale), "[]")

	t.Setenv(keyVariable, s.as("other").Key)
	const classify = "classify --set job=a/b --layer ../rna=data/mrna.tsv --out c"
	expect.Words(t, nacreRun(t, classify), "Repeating the job in", ranWell)
	expect.Equal(t, "lines", strings.Count(studytest.Read(t, "c/predictions.tsv"), "\n"), 61)
	expect.Words(t, studytest.Read(t, "c/request.json"), `"job": "../a/b"`)
	expect.OK(t, os.WriteFile("data/mrna.tsv", []byte(studytest.Read(t, "data/protein.tsv")), 0o644))
	expect.Words(t, nacreRun(t, classify), "have changed since it ran")
}

func TestRunOverwritesNothingElse(t *testing.T) {
	s := atDesk(t)
	const evaluate = "evaluation --set modules=data/sets.gmt --set shuffles=0 --out out --set known="
	expect.Words(t, nacreRun(t, evaluate+"data/sets.gmt"), "Findings of evaluation", ranWell)
	expect.Words(t, nacreRun(t, evaluate+"out/evaluation.tsv"), "would replace it")
	expect.Words(t, nacreRun(t, "quality --layer data/mrna.tsv --out out"), "holds the results of another kind of job, evaluation")
	expect.OK(t, os.WriteFile("out/evaluation.tsv", []byte("edited"), 0o644))
	expect.Words(t, nacreRun(t, evaluate+"data/sets.gmt"), "out/evaluation.tsv is in the way")
	expect.OK(t, os.WriteFile("data/survival.tsv", []byte("mine"), 0o644))
	expect.Words(t, nacreRun(t, "snf --layer data/mrna.tsv --out data"), "data/survival.tsv is in the way")
	expect.Equal(t, "the edited file", studytest.Read(t, "out/evaluation.tsv"), "edited")
	usage := askFor[model.Usage](s, "/v1/usage")
	expect.Equal(t, "datasets and jobs", fmt.Sprint(usage.Datasets, usage.Jobs[model.Succeeded]), "1 1")
}

func TestRunJudgesUploadsByContentAndOptions(t *testing.T) {
	s := atDesk(t)
	const refused = "snf --layer data/mrna.tsv --set covariates=age --out out " // once the file is uploaded
	datasets := func() []model.Dataset { return askFor[model.List[model.Dataset]](s, "/v1/datasets").Items }
	expect.Words(t, nacreRun(t, refused), "Uploading mrna", "clinical")
	expect.Words(t, nacreRun(t, refused), "already on the server")
	expect.Words(t, nacreRun(t, refused+"--upload mrna.ignore_columns=P01"), "Uploading mrna")
	_, err := s.Call(t.Context(), http.MethodDelete, "/v1/datasets/"+datasets()[1].ID, nil)
	expect.OK(t, err)
	expect.Words(t, nacreRun(t, refused), "Uploading mrna")
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	expect.Words(t, nacreRun(t, refused), "Uploading mrna")
	expect.Equal(t, "datasets", len(datasets()), 2)

	expect.OK(t, os.WriteFile("data/mrna.tsv", []byte("gene\ta\tb\nx\t1\t2\t3\t4\ny\t1\n"), 0o644))
	expect.Words(t, nacreRun(t, refused), "Uploading mrna", "--upload mrna.OPTION=VALUE")
	_, err = os.Stat("out")
	expect.Equal(t, "no folder is left", os.IsNotExist(err), true)
}

// An interrupter presses Ctrl-C when it reads that the job is queued.
type interrupter struct{ press func() }

func (i interrupter) Write(text []byte) (int, error) {
	if bytes.Contains(text, []byte("queued")) {
		i.press()
	}
	return len(text), nil
}

func TestRunCancelsItsJobWhenInterrupted(t *testing.T) {
	s := atDesk(t, "--workers=0")
	ctx, press := context.WithCancel(t.Context())
	err := run(ctx, strings.Fields("run snf --layer data/mrna.tsv --out out"), console{io.Discard, interrupter{press}})
	expect.Equal(t, "error", fmt.Sprint(err), "interrupted")
	expect.Equal(t, "state", askFor[model.List[model.Job]](s, "/v1/jobs").Items[0].State, model.Canceled)
}

func TestRunRemovesItsPrivateServerWhenInterrupted(t *testing.T) {
	ctx, press := context.WithCancel(t.Context())
	defer press()
	var dir string
	err := withPrivateServer(ctx, console{io.Discard, t.Output()}, func(workerFlags) {}, func(ctx context.Context, _ client.Client, scratch string) error {
		dir = filepath.Dir(scratch)
		press()
		return ctx.Err()
	})
	expect.Equal(t, "error", fmt.Sprint(err), "interrupted")
	_, err = os.Stat(dir)
	expect.Equal(t, dir+" is gone", dir != "" && os.IsNotExist(err), true)
}
