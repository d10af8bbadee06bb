//go:build linux

package operations

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const releasedDump = "testdata/0.1.0/" + fixtureDump

// newDatabase makes an empty database beside the site's own, and returns its URL.
func (s *site) newDatabase(name string) string {
	s.exec("CREATE DATABASE " + name)
	return strings.Replace(s.database.URL, "/postgres?", "/"+name+"?", 1)
}

func (s *site) checkHasKey(name string, flags ...string) {
	s.t.Helper()
	if list := s.run(append([]string{"keys", "list"}, flags...)...); !strings.Contains(list, name) {
		s.t.Errorf("there is no key %q in:\n%s", name, list)
	}
}

func TestBackupReplacesOnlyItsOwnKind(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	folder := filepath.Join(s.root, "backups")
	file, notes := filepath.Join(folder, "keep.dump"), filepath.Join(folder, "notes.txt")
	writeFile(t, file, "") // as mktemp leaves it
	writeFile(t, notes, "mine")
	s.run("keys", "create")
	s.run("backup", file)
	empty, other, restored := s.newDatabase("empty"), s.newDatabase("other"), s.newDatabase("restored")
	s.run("keys", "create", "--database-url", other)

	checkKept := unchanged(t, folder)
	s.checkRefuses("holds no data", "backup", file, "--database-url", empty)
	s.checkRefuses("backup of another database", "backup", file, "--database-url", other)
	s.checkRefuses("cannot be read as a backup", "backup", notes)
	s.checkRefuses("not an ordinary file", "backup", folder)
	checkKept()

	// A restored database carries on the line.
	s.run("restore", file, "--database-url", restored)
	s.run("keys", "create", "--name=later", "--database-url", restored)
	s.run("backup", file, "--database-url", restored)
	s.run("restore", file, "--database-url", empty)
	s.checkHasKey("later", "--database-url", empty)
}

func TestBackupAndRestoreTakeEveryURLOfTheServer(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	host := must(url.Parse(s.database.URL)).Query().Get("host")
	for name, form := range map[string]string{
		"pool":     "postgres://nacre@/%s?host=" + host + "&pool_max_conns=5&default_query_exec_mode=cache_describe",
		"settings": "postgresql://nacre@/%s?host=" + host + "&search_path=public&statement_timeout=60s&timezone=UTC",
		"keywords": "dbname=%s user=nacre password='it\\'s unused' pool_min_conns=1 host=" + host,
		"hosts":    "dbname=%s user=nacre target_session_attrs=read-write host=" + s.tempDir + "," + host,
	} {
		s.newDatabase(name + "_from")
		s.newDatabase(name + "_to")
		from, to := fmt.Sprintf(form, name+"_from"), fmt.Sprintf(form, name+"_to")
		file := filepath.Join(s.root, name+".dump")
		s.run("keys", "create", "--name", name, "--database-url", from)
		s.run("backup", file, "--database-url", from)
		s.run("restore", file, "--database-url", to)
		s.checkHasKey(name, "--database-url", to)
	}
}

func TestBackupOfASchemaInASharedDatabase(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	s.exec(`CREATE ROLE lab LOGIN; CREATE SCHEMA "Lab's" AUTHORIZATION lab; CREATE TABLE payroll (salary int)`)
	const inSchema = "&search_path=%22Lab%27s%22"
	source, file := s.database.URL+"&user=lab"+inSchema, filepath.Join(s.root, "nacre.dump")
	server := s.start("serve", "--database-url", source)
	data := server.uploadCohort(30, 120)
	want := server.everything()
	s.run("backup", file, "--database-url", source) // though payroll is closed to lab

	target := s.newDatabase("target")
	s.checkRefuses(`search_path="Lab's"`, "restore", file, "--database-url", target)
	s.run("restore", file, "--database-url", target+inSchema)
	checkIdentical(t, s.start("serve", "--database-url", target+inSchema).again(want), want)

	server.stop()
	s.exec(`DROP SCHEMA "Lab's" CASCADE; CREATE SCHEMA "Lab's" AUTHORIZATION lab`)
	s.run("restore", file, "--database-url", source)

	private := newEmptySite(t)
	private.run("restore", file)
	server = private.start("serve")
	checkIdentical(t, server.again(want), want)
	server.awaitSuccess(server.submit(data.quick()))
}

func TestBackupOfANewerPostgreSQLIsExplained(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	// The header as PostgreSQL 16 to 18 lay it out, with a format and a version of the future.
	dump := must(os.ReadFile(releasedDump))
	dump = slices.Concat(dump[:6], []byte{99}, dump[7:11], []byte{1}, bytes.Replace(dump[16:], []byte("\x0015."), []byte("\x0099."), 2))
	file := filepath.Join(s.root, "future.dump")
	check(t, os.WriteFile(file, dump, 0o600))
	s.checkRefuses("was written by PostgreSQL 99", "restore", file)
}
