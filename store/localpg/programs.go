package localpg

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// oldestVersion is the first major version of PostgreSQL that Nacre's SQL and River's run on.
const oldestVersion = 14

// places are where Debian, Red Hat, Homebrew, Postgres.app and conda put PostgreSQL's programs.
var places = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/libexec/postgresql*", "/usr/local/pgsql/bin",
	"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin", "$CONDA_PREFIX/bin",
}

var versionLine = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// Find returns the path of a PostgreSQL program with the given major version, or with orNewer the
// newest from that version on. Among equals, PATH comes first.
func Find(program string, major int, orNewer bool) (string, error) {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range places {
		matches, _ := filepath.Glob(os.ExpandEnv(pattern)) // the patterns are well-formed
		dirs = append(dirs, matches...)
	}
	best, newest := "", 0
	for _, dir := range dirs {
		path, err := filepath.EvalSymlinks(filepath.Join(dir, program))
		if err != nil || !filepath.IsAbs(dir) {
			continue
		}
		if filepath.Base(path) != program {
			path = filepath.Join(dir, program) // a wrapper that goes by the name it is called by
		}
		output, _ := exec.Command(path, "--version").Output() // a program that fails has no version
		match := versionLine.FindSubmatch(output)
		if match == nil {
			continue
		}
		if version, _ := strconv.Atoi(string(match[1])); version > newest && (version == major || orNewer && version > major) {
			best, newest = path, version
		}
	}
	if best == "" {
		wanted := strconv.Itoa(major)
		if orNewer {
			wanted += " or newer"
		}
		return "", fmt.Errorf("cannot find %s of PostgreSQL %s: install PostgreSQL (scripts/install-postgres does that), or put its bin directory on PATH", program, wanted)
	}
	return best, nil
}
