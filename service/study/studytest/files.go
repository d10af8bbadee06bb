package studytest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/nacre-omics/nacre/service/study/expect"
)

// Read returns a file's content.
func Read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	expect.OK(t, err)
	return string(content)
}

// Small reads a file of the simulated cohort whose results other programs computed. See cmd/nacre/testdata/README.md.
func Small(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	return Read(t, filepath.Join(here, "../../../../cmd/nacre/testdata/small", name))
}

// Reference reads a file of real data, which is not part of the project.
func Reference(t testing.TB, path string) string {
	t.Helper()
	dir := os.Getenv("NACRE_REFERENCE_DIR")
	if dir == "" {
		t.Skip("NACRE_REFERENCE_DIR is not set, so there is no real data to test on")
	}
	return Read(t, filepath.Join(dir, path))
}

// Small is the function of that name, for the lab's test.
func (l *Lab) Small(name string) string { return Small(l.T, name) }

// SmallLayers uploads layers of the small cohort, and returns the field "layers".
func (l *Lab) SmallLayers(names ...string) string {
	return l.LayersOf(names, func(name string) string { return l.Small(name + ".tsv") })
}

// RealLayers uploads layers of one of the real cohorts, and returns the field "layers".
func (l *Lab) RealLayers(cohort string, names ...string) string {
	return l.LayersOf(names, func(name string) string { return Reference(l.T, "data/"+cohort+"/"+name+".tsv.gz") })
}

// LayersOf uploads a matrix for each name, and returns the field "layers".
func (l *Lab) LayersOf(names []string, file func(name string) string) string {
	ids := make([]string, len(names))
	for i, name := range names {
		ids[i] = l.Matrix(name, file(name))
	}
	return Layers(ids...)
}

// SmallPriors uploads the small cohort's sets and pairs, and returns the field "priors".
func (l *Lab) SmallPriors() string {
	return fmt.Sprintf(`"priors": [%q, %q]`, l.GeneSets("sets", l.Small("sets.gmt")), l.Pairs("ppi", "ppi", l.Small("ppi.tsv")))
}
