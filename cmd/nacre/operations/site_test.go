//go:build linux

package operations

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/nacre-omics/nacre/store/localpg"
)

const firstKey = "nacre_THEFIRSTKEYOFEVERYTESTSITE"

// A site is one installation: a database, and the processes that use it.
type site struct {
	t                      *testing.T
	root, dataDir, tempDir string
	key                    string          // NACRE_API_KEY
	database               *localpg.Server // nil if a nacre serve runs its own
	processes              []*process
}

// newEmptySite makes a site with no data directory yet. Whatever the test does there, it fails if
// a log holds a secret or shows an answer of 500.
func newEmptySite(t *testing.T) *site {
	root := must(os.MkdirTemp("/tmp", "nacre-site-")) // the database's user cannot enter t.TempDir
	s := &site{t: t, root: root, dataDir: filepath.Join(root, "data"), tempDir: filepath.Join(root, "tmp"), key: firstKey}
	t.Cleanup(func() { check(t, os.RemoveAll(root)) })
	t.Cleanup(s.checkLogs)
	check(t, os.Chmod(root, 0o711))
	check(t, os.Mkdir(s.tempDir, 0o700))
	return s
}

// newSite makes a site whose server will run the private database.
func newSite(t *testing.T) *site {
	s := newEmptySite(t)
	check(t, exec.Command("cp", "-a", blankDataDir, s.dataDir).Run())
	return s
}

// newSharedSite makes a site whose database runs apart from every nacre.
func newSharedSite(t *testing.T) *site {
	s := newSite(t)
	s.startDatabase()
	t.Cleanup(func() { check(t, s.database.Close()) })
	return s
}

func (s *site) startDatabase() {
	database, err := localpg.Start(s.t.Context(), s.dataDir)
	check(s.t, err)
	s.database = database
}

func (s *site) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, binary, args...)
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "CONDA_PREFIX=" + os.Getenv("CONDA_PREFIX"), "TMPDIR=" + s.tempDir,
		"NACRE_DATA_DIR=" + s.dataDir, "NACRE_API_KEY=" + s.key, "NACRE_LISTEN=127.0.0.1:0",
		"NACRE_WORKERS=1", "NACRE_THREADS=1", "NACRE_JOB_MEMORY=2GiB",
	}
	if s.database != nil {
		command.Env = append(command.Env, "NACRE_DATABASE_URL="+s.database.URL)
	}
	return command
}

// start runs nacre serve or nacre worker.
func (s *site) start(args ...string) *process {
	s.t.Helper()
	p := launch(s.t, s.command(context.Background(), args...), s.root)
	s.processes = append(s.processes, p)
	return p
}

// run runs a command that must succeed, and returns what it printed.
func (s *site) run(args ...string) string {
	s.t.Helper()
	output, err := s.command(s.t.Context(), args...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("nacre %s: %v\n%s", args[0], err, output)
	}
	return strings.TrimSpace(string(output))
}

// checkRefuses runs a command that must fail with those words.
func (s *site) checkRefuses(words string, args ...string) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	if output, err := s.command(ctx, args...).CombinedOutput(); err == nil || !bytes.Contains(output, []byte(words)) {
		s.t.Errorf("nacre %s gave %v, want a failure with %q:\n%s", args[0], err, words, output)
	}
}

func (s *site) connect() *pgx.Conn {
	s.t.Helper()
	url, err := localpg.Attach(s.t.Context(), s.dataDir)
	check(s.t, err)
	conn, err := pgx.Connect(s.t.Context(), url)
	check(s.t, err)
	return conn
}

func (s *site) exec(sql string) {
	s.t.Helper()
	conn := s.connect()
	defer conn.Close(s.t.Context())
	_, err := conn.Exec(s.t.Context(), sql)
	check(s.t, err)
}

// count runs a query for one number.
func (s *site) count(sql string, args ...any) (n int) {
	s.t.Helper()
	conn := s.connect()
	defer conn.Close(s.t.Context())
	check(s.t, conn.QueryRow(s.t.Context(), sql, args...).Scan(&n))
	return n
}

func (s *site) interruptions(job string) int {
	return s.count(`SELECT interruptions FROM jobs WHERE id = $1`, job)
}

// secrets match keys, the patients and genes of simulated cohorts, and whatever a test marks as secret.
var secrets = regexp.MustCompile(`nacre_[A-Z2-7]{26}|\bP\d{3}\b|GENE\d{3}|SECRET|` + regexp.QuoteMeta(secretValue))

const secretValue = "731.90417"

func (s *site) checkLogs() {
	for _, path := range append(must(filepath.Glob(filepath.Join(s.root, "*.log"))), filepath.Join(s.dataDir, "postgres.log")) {
		text, _ := os.ReadFile(path) // the database may never have started
		lines := strings.Split(string(text), "\n")
		for _, line := range lines {
			if secrets.MatchString(line) || strings.Contains(line, `"status":500`) {
				s.t.Errorf("%s has: %s", filepath.Base(path), line)
			}
		}
		if s.t.Failed() {
			lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, `"msg":"request"`) })
			s.t.Logf("%s ends:\n%s", filepath.Base(path), strings.Join(lines[max(0, len(lines)-8):], "\n"))
		}
	}
}
