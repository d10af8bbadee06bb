package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// A directory holds a private database:
//
//	postgres/      the cluster
//	postgres.log
//	socket/        or a link to it, if this path is too long for a socket
//	lock           held by the process that runs the database
type directory string

func (d directory) path(name string) string { return filepath.Join(string(d), name) }

// DefaultDir is the user's data folder for Nacre, or /var/lib/nacre for root.
func DefaultDir() string {
	home, _ := os.UserHomeDir() // without one, the path is relative
	switch {
	case os.Geteuid() == 0:
		return "/var/lib/nacre"
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "nacre")
	case os.Getenv("XDG_DATA_HOME") != "":
		return filepath.Join(os.Getenv("XDG_DATA_HOME"), "nacre")
	}
	return filepath.Join(home, ".local", "share", "nacre")
}

// prepareCluster makes the cluster if there is none, and returns the program that can run it.
func (d directory) prepareCluster(as account) (postgres string, err error) {
	stamp, err := os.ReadFile(d.path("postgres/PG_VERSION"))
	if err == nil {
		major, _ := strconv.Atoi(strings.TrimSpace(string(stamp)))
		if postgres, err = Find("postgres", major, false); err != nil {
			err = fmt.Errorf("%s was made by PostgreSQL %d. To move it to a newer one, use nacre backup and nacre restore while both are installed: %w", d, major, err)
		}
		return postgres, err
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if postgres, err = Find("postgres", oldestVersion, true); err != nil {
		return "", err
	}
	// A cluster gets its name only when it is complete.
	draft := d.path("postgres.new")
	if err := errors.Join(os.RemoveAll(draft), os.Mkdir(draft, 0o700), as.own(draft)); err != nil {
		return "", err
	}
	output, err := as.command(filepath.Join(filepath.Dir(postgres), "initdb"), "--pgdata", draft, "--username=nacre",
		"--auth=trust", "--encoding=UTF8", "--locale=C", "--data-checksums").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("initdb: %w: %s", err, output)
	}
	return postgres, os.Rename(draft, d.path("postgres"))
}

// prepareSocket makes the socket's directory. Its mode is all that keeps other users out.
func (d directory) prepareSocket(as account) error {
	const longest = 103 - len("/.s.PGSQL.5432")
	socket := d.path("socket")
	if as.ownsPrivately(d.socket()) && len(d.socket()) <= longest {
		return nil
	}
	if err := os.RemoveAll(socket); err != nil {
		return err
	}
	if len(socket) <= longest && !strings.ContainsAny(socket, `,"`) {
		return errors.Join(os.Mkdir(socket, 0o700), as.own(socket))
	}
	elsewhere, err := os.MkdirTemp("/tmp", "nacre-socket-")
	if err != nil {
		return err
	}
	return errors.Join(as.own(elsewhere), os.Symlink(elsewhere, socket))
}

func (d directory) socket() string {
	if target, err := os.Readlink(d.path("socket")); err == nil {
		return target
	}
	return d.path("socket")
}

func (d directory) url() string {
	query := url.Values{"host": {d.socket()}, "port": {"5432"}, "sslmode": {"disable"}}
	return ForLibpq(&url.URL{Scheme: "postgres", User: url.User("nacre"), Path: "/postgres", RawQuery: query.Encode()})
}

// ForLibpq writes a URL as PostgreSQL's own programs read it. They do not take + for a space.
func ForLibpq(address *url.URL) string {
	copied := *address
	copied.RawQuery = strings.ReplaceAll(copied.RawQuery, "+", "%20")
	return copied.String()
}
