//go:build linux

package operations

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Mock programs, as shell scripts. They keep to $NACRE_INSTALL_ROOT, and print what they are asked to do.
const (
	// mockServer installs the server of version $1.
	mockServer = `bin=$NACRE_INSTALL_ROOT/usr/pgsql-$1/bin; mkdir -p $bin
		for p in postgres initdb pg_ctl; do printf '#!/bin/sh\necho "postgres (PostgreSQL) %s.1"' $1 >$bin/$p; chmod +x $bin/$p; done`
	mockApt = `case "$*" in *" postgresql" | *" postgresql-1"*)
		grep -qs 'create_main_cluster = false' $NACRE_INSTALL_ROOT/etc/postgresql-common/createcluster.d/*.conf || echo STARTED
		mock-server 15; esac`
	mockRHEL9 = `case "$*" in
		*"module list"*) printf 'Name Stream Profiles\npostgresql 15 client, server [d]\npostgresql 16 client, server [d]\n' ;;
		*"postgresql:16") mkdir $NACRE_INSTALL_ROOT/stream ;;
		install*) if [ -d $NACRE_INSTALL_ROOT/stream ]; then mock-server 16; else mock-server 13; fi ;; esac`
)

func TestInstallPostgres(t *testing.T) {
	type programs map[string]string
	version := func(major string) string { return `echo "postgres (PostgreSQL) ` + major + `.2"` }
	for name, c := range map[string]struct {
		mocks    programs
		succeeds bool
		words    string
	}{
		"version 14":    {programs{"postgres": version("14"), "initdb": "", "pg_ctl": ""}, true, ""},
		"version 13":    {programs{"postgres": version("13"), "initdb": "", "pg_ctl": ""}, false, "Install PostgreSQL 14"},
		"client only":   {programs{"initdb": version("17"), "pg_ctl": ""}, false, "Install PostgreSQL 14"},
		"Debian 12":     {programs{"apt-get": mockApt, "apt-cache": "echo Version: 15+248"}, true, "No system cluster"},
		"Debian 11":     {programs{"apt-get": mockApt, "apt-cache": "echo Version: 13+225"}, false, "offers PostgreSQL 13"},
		"RHEL 9":        {programs{"dnf": mockRHEL9, "rpm": "exit 1"}, true, "postgresql:16"},
		"RHEL 9 in use": {programs{"dnf": mockRHEL9, "rpm": "exit 0"}, false, "databases may need it"},
		"Fedora":        {programs{"dnf": `[ $1 = install ] && mock-server 17`, "rpm": "exit 1"}, true, "postgresql-server"},
		"too old":       {programs{"dnf": `[ $1 = install ] && mock-server 13`, "rpm": "exit 1"}, false, "gave no server"},
	} {
		t.Run(name, func(t *testing.T) {
			root, bin := t.TempDir(), t.TempDir()
			for _, tool := range strings.Fields("sed sort tail env mkdir tee rm chmod grep") {
				check(t, os.Symlink(must(exec.LookPath(tool)), filepath.Join(bin, tool)))
			}
			c.mocks["mock-server"], c.mocks["id"], c.mocks["sudo"] = mockServer, "echo 1000", `"$@"`
			for program, script := range c.mocks {
				check(t, os.WriteFile(filepath.Join(bin, program), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
			}
			install := exec.Command("../../../scripts/install-postgres")
			install.Env = []string{"PATH=" + bin, "NACRE_INSTALL_ROOT=" + root}
			output, err := install.CombinedOutput()
			if text := string(output); (err == nil) != c.succeeds || !strings.Contains(text, c.words) || strings.Contains(text, "STARTED") {
				t.Errorf("got %v, want success: %t, with %q:\n%s", err, c.succeeds, c.words, output)
			}
			if left := must(filepath.Glob(root + "/etc/*/*/*")); len(left) > 0 {
				t.Errorf("it left %s", left)
			}
		})
	}
}
