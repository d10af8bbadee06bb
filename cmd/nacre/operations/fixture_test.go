//go:build linux

package operations

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A fixture is a release's backup and its answers, in testdata/VERSION. Once released, it never changes.
const (
	fixtureDump    = "nacre.dump"
	fixtureAnswers = "answers.json.gz"
)

var release = flag.String("write-fixture", "", "write the stored-data fixture of this `version`; use the oldest PostgreSQL at hand")

func TestStoredDataOfEveryRelease(t *testing.T) {
	t.Parallel()
	if *release != "" {
		writeFixture(t, filepath.Join("testdata", *release))
	}
	dumps := must(filepath.Glob(filepath.Join("testdata", "*", fixtureDump)))
	if len(dumps) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, dump := range dumps {
		t.Run(filepath.Base(filepath.Dir(dump)), func(t *testing.T) {
			var want answers
			packed := must(os.ReadFile(filepath.Join(filepath.Dir(dump), fixtureAnswers)))
			check(t, json.NewDecoder(must(gzip.NewReader(bytes.NewReader(packed)))).Decode(&want))
			s := newSite(t)
			s.key = "" // so that the first key can only come from the backup
			s.run("restore", dump)
			server := s.start("serve")
			for path, got := range server.again(want) {
				if err := compare(parse(got), parse(want[path])); err != nil {
					t.Errorf("%s%v", path, err)
				}
			}
			// Old requests must still run on old datasets and old jobs.
			for _, job := range server.jobs() {
				server.awaitSuccess(server.submit(request{job.Kind, string(job.Request)}))
			}
			t.Logf("compared %d answers", len(want))
		})
	}
}

func writeFixture(t *testing.T, dir string) {
	s := newSite(t)
	server := s.start("serve")
	server.runEveryKind()
	check(t, os.MkdirAll(dir, 0o755))
	s.run("backup", filepath.Join(dir, fixtureDump))
	check(t, os.Chmod(filepath.Join(dir, fixtureDump), 0o644))
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	check(t, json.NewEncoder(packer).Encode(server.everything()))
	check(t, packer.Close())
	check(t, os.WriteFile(filepath.Join(dir, fixtureAnswers), packed.Bytes(), 0o644))
}

// parse reads JSON with every digit kept. Any other text stays as it is.
func parse(text string) (value any) {
	if !json.Valid([]byte(text)) {
		return text
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // it is valid
	return value
}

// compare names the first difference. Objects may have gained fields, and nothing else may change.
func compare(got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		object, isObject := got.(map[string]any)
		if !isObject {
			return fmt.Errorf(" is %.100v, want an object", got)
		}
		for name := range want {
			if _, has := object[name]; !has {
				return fmt.Errorf(".%s is gone", name)
			}
			if err := compare(object[name], want[name]); err != nil {
				return fmt.Errorf(".%s%w", name, err)
			}
		}
	case []any:
		list, isList := got.([]any)
		if !isList || len(list) != len(want) {
			return fmt.Errorf(" has %d items, want a list of %d", len(list), len(want))
		}
		for i := range want {
			if err := compare(list[i], want[i]); err != nil {
				return fmt.Errorf("[%d]%w", i, err)
			}
		}
	default:
		if got != want {
			return fmt.Errorf(" is %.100v, want %.100v", got, want)
		}
	}
	return nil
}

func TestOnlyAddedFieldsAreCompatible(t *testing.T) {
	const old = `{"items": [{"p": 0.10, "reason": null}]}`
	for text, compatible := range map[string]bool{
		`{"items": [{"p": 0.10, "reason": null, "q": 1}], "total": 1}`: true,
		`{"items": [{"p": 0.11, "reason": null}]}`:                     false,
		`{"items": [{"p": 0.10}]}`:                                     false,
		`{"items": [{"p": 0.10, "reason": null}, {}]}`:                 false,
	} {
		if err := compare(parse(text), parse(old)); (err == nil) != compatible {
			t.Errorf("%s gave %v", text, err)
		}
	}
}
