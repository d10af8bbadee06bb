//go:build linux

package operations

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/problem"
)

const secondKey, thirdKey = "nacre_THESECONDKEYOFSOMETESTSITE", "nacre_THETHIRDKEYOFSOMETESTSITES"

// works says of each key whether it should be accepted.
type works map[string]bool

func (p *process) checkKeys(want works) {
	p.t.Helper()
	defer func(own string) { p.Key = own }(p.Key)
	for key, accepted := range want {
		p.Key = key
		if err := p.tryGet("/v1/jobs"); accepted && err != nil || !accepted && !isRefusal(err, problem.Unauthorized, "revoked") {
			p.t.Errorf("%s should work: %t, but got %v", key, accepted, err)
		}
	}
}

// serveWith starts a server with that NACRE_API_KEY.
func (s *site) serveWith(key string, flags ...string) *process {
	s.t.Helper()
	s.key = key
	return s.start(append([]string{"serve", "--workers=0"}, flags...)...)
}

func keyIn(dataDir string) string {
	return strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dataDir, "api-key")))))
}

func TestChangingTheVariableRevokesItsKey(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	server := s.serveWith(firstKey)
	colleague, oncology := s.run("keys", "create"), s.run("keys", "create", "--workspace=oncology")
	s.serveWith(secondKey, "--data-dir", filepath.Join(s.root, "other"))
	want := works{firstKey: false, secondKey: true, colleague: true, oncology: true}
	server.checkKeys(want)

	// None of these locks anyone out: going back, forgetting the variable, or a client's key in it.
	for _, key := range []string{firstKey, "", oncology, secondKey} {
		s.serveWith(key).checkKeys(want)
	}
	want[secondKey] = false
	s.serveWith(colleague).checkKeys(want)
	want[colleague], want[thirdKey] = false, true
	s.serveWith(thirdKey).checkKeys(want)
}

func TestChangingTheFileRevokesOnlyItsOwnKey(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	file, otherDir := filepath.Join(s.dataDir, "api-key"), filepath.Join(s.root, "other")
	s.serveWith("")
	s.serveWith("", "--data-dir", otherDir)
	made, others := keyIn(s.dataDir), keyIn(otherDir)

	writeFile(t, file, secondKey)
	s.serveWith("").checkKeys(works{made: false, secondKey: true, others: true})
	writeFile(t, file, made)
	s.serveWith("").checkKeys(works{made: false, secondKey: true, others: true})
	check(t, os.Remove(file))
	s.serveWith("").checkKeys(works{secondKey: false, keyIn(s.dataDir): true, others: true})
}

func TestKeyMovesFromTheFileToTheVariable(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	s.serveWith("")
	exported := keyIn(s.dataDir)
	s.serveWith(exported).checkKeys(works{exported: true})
	s.serveWith("").checkKeys(works{exported: true})
	s.serveWith(secondKey, "--data-dir", filepath.Join(s.root, "other")).checkKeys(works{exported: false, secondKey: true})

	check(t, os.Remove(filepath.Join(s.dataDir, "api-key")))
	s.serveWith("")
	s.serveWith(thirdKey).checkKeys(works{keyIn(s.dataDir): false, secondKey: false, thirdKey: true})
}

// Release 0.1.0 kept no history.
func TestChangingAFileWithoutHistoryRevokesItsKey(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serveWith("").stop()
	made := keyIn(s.dataDir)
	check(t, os.RemoveAll(filepath.Join(s.dataDir, "api-key.history")))
	writeFile(t, filepath.Join(s.dataDir, "api-key"), secondKey)
	s.serveWith("").checkKeys(works{made: false, secondKey: true})
}

func TestRestoreListsTheKeysThatWorkAgain(t *testing.T) {
	t.Parallel()
	original, restored := newSite(t), newEmptySite(t)
	file := filepath.Join(original.root, "nacre.dump")
	original.serveWith("")
	before, after := original.run("keys", "create", "--name=left before"), original.run("keys", "create", "--name=left after")
	original.run("keys", "revoke", before)
	original.run("backup", file)
	original.run("keys", "revoke", after)

	list := restored.run("restore", file)
	if !strings.Contains(list, "left after") || !strings.Contains(list, "api-key file") || strings.Contains(list, "left before") {
		t.Errorf("restore printed:\n%s", list)
	}
	restored.serveWith("").checkKeys(works{before: false, after: true, keyIn(original.dataDir): true})
}
