//go:build linux

package operations

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/nacre-omics/nacre/service/problem"
)

// describe gives a file's mode and owner.
func describe(path string) string {
	info := must(os.Lstat(path))
	return fmt.Sprint(info.Mode(), " ", info.Sys().(*syscall.Stat_t).Uid)
}

// survey describes everything under dir, with the times and sizes of files.
func survey(dir string) (lines []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		line := path + " " + describe(path)
		if info := must(entry.Info()); !info.IsDir() {
			line += fmt.Sprint(" ", info.Size(), " ", info.ModTime())
		}
		lines = append(lines, line)
		return nil
	}) // a missing dir has no lines
	return lines
}

// unchanged returns a check that dir is still as it is now.
func unchanged(t *testing.T, dir string) func() {
	before := survey(dir)
	return func() {
		t.Helper()
		if after := survey(dir); !slices.Equal(after, before) {
			t.Errorf("%s has changed: it had %d entries, and has %d", dir, len(before), len(after))
		}
	}
}

func writeFile(t *testing.T, path, text string) {
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), 0o600))
}

func TestMistypedDataDirectoryIsNotCreated(t *testing.T) {
	t.Parallel()
	s := newEmptySite(t)
	s.dataDir = filepath.Join(s.root, "a", "typo")
	whole, damaged := must(os.ReadFile(releasedDump)), filepath.Join(s.root, "damaged.dump")
	check(t, os.WriteFile(damaged, whole[:len(whole)/2], 0o600))
	defer unchanged(t, s.root)()
	s.checkRefuses("holds no database", "keys", "list")
	s.checkRefuses("holds no database", "keys", "revoke", "x")
	s.checkRefuses("cannot name a workspace", "keys", "create", "--workspace=a b")
	s.checkRefuses("holds no database", "backup", damaged)
	s.checkRefuses("no database is up", "worker")
	s.checkRefuses("pg_restore", "restore", damaged)
}

func TestWrongDatabaseGetsNoTables(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	s.checkRefuses("holds no data", "keys", "list")
	s.checkRefuses("holds no data", "keys", "revoke", "x")
	log := must(os.Create(filepath.Join(s.root, "worker.log")))
	defer log.Close()
	logged := func(words string) bool { return strings.Contains(string(must(os.ReadFile(log.Name()))), words) }
	worker := s.command(t.Context(), "worker")
	worker.Stderr = log
	check(t, worker.Start())
	t.Cleanup(func() { _ = worker.Wait() }) // it reports being killed
	eventually(t, "the worker has looked", func() bool { return logged("waiting") || logged("working") })
	if tables := s.count(`SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`); tables > 0 {
		t.Errorf("%d tables were made", tables)
	}
	s.start("serve", "--workers=0")
	eventually(t, "the worker works", func() bool { return logged("working") })
}

func TestKeysCreateSaysWhatElseItCreates(t *testing.T) {
	t.Parallel()
	for words, s := range map[string]*site{"Created a new database in": newEmptySite(t), "Created Nacre's tables": newSharedSite(t)} {
		var notice strings.Builder
		create := s.command(t.Context(), "keys", "create")
		create.Stderr = &notice
		key := strings.TrimSpace(string(must(create.Output())))
		if !strings.Contains(notice.String(), words) {
			t.Errorf("got %q, want %q", notice.String(), words)
		}
		if again := s.run("keys", "create"); strings.Contains(again, "Created") {
			t.Errorf("the second key came with: %s", again)
		}
		server := s.start("serve", "--workers=0")
		server.checkKeys(works{key: true})
		server.Key = "wrong"
		checkRefusal(t, server.tryGet("/v1/jobs"), problem.Unauthorized, "Ask whoever runs this server")
	}
}

func TestExistingFolderKeepsWhatItHad(t *testing.T) {
	t.Parallel()
	for _, mode := range []fs.FileMode{0o700, 0o755} {
		t.Run(mode.String(), func(t *testing.T) {
			s := newEmptySite(t)
			s.key = ""
			for _, name := range []string{"socket", "postgres.new"} {
				writeFile(t, filepath.Join(s.dataDir, name, "thesis.txt"), "mine")
				defer unchanged(t, filepath.Join(s.dataDir, name))()
			}
			check(t, os.Chmod(s.dataDir, mode))
			before := describe(s.dataDir)
			s.start("serve", "--workers=0")
			s.run("backup", filepath.Join(s.root, "nacre.dump"))
			if after := describe(s.dataDir); after != before {
				t.Errorf("the folder went from %s to %s", before, after)
			}
			for _, entry := range must(os.ReadDir(s.dataDir)) {
				isUsers := entry.Name() == "socket" || entry.Name() == "postgres.new"
				if mode := must(entry.Info()).Mode(); !isUsers && mode&0o077 != 0 {
					t.Errorf("%s has mode %s", entry.Name(), mode)
				}
			}
		})
	}
}

func TestFolderWithOneOfNacresNamesIsRefused(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"postgres/PG_VERSION", "postgres.log", "lock"} {
		s := newEmptySite(t)
		writeFile(t, filepath.Join(s.dataDir, name), "15\n")
		checkFolder := unchanged(t, s.dataDir)
		s.checkRefuses("was not made by Nacre", "restore", releasedDump)
		s.checkRefuses("was not made by Nacre", "keys", "create")
		checkFolder()
	}
}

func TestDataDirectoryOpensWithoutItsLock(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	check(t, os.Remove(filepath.Join(s.dataDir, "lock")))
	s.start("serve", "--workers=0").checkKeys(works{firstKey: true})
}
