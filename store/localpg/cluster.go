package localpg

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A cluster is the path of PostgreSQL's own directory. Only its owner can enter it, which is all that
// keeps other users from the socket there.
type cluster string

// program finds the postgres that can run the cluster.
func (c cluster) program() (string, error) {
	stamp, err := os.ReadFile(filepath.Join(string(c), "PG_VERSION"))
	if err != nil {
		return "", fmt.Errorf("%s is not a database: %w", c, err)
	}
	major, _ := strconv.Atoi(strings.TrimSpace(string(stamp)))
	postgres, err := Find("postgres", major, false)
	if err != nil {
		return "", fmt.Errorf("%s was made by PostgreSQL %d. To move it to a newer one, use nacre backup and nacre restore while both are installed: %w", c, major, err)
	}
	return postgres, nil
}

// holdsSocket reports whether the cluster's path can be that of a socket. A comma would part two hosts.
func (c cluster) holdsSocket() bool {
	const longest = 103 - len("/.s.PGSQL.5432")
	return len(c.realPath()) <= longest && !strings.Contains(c.realPath(), ",")
}

// realPath is the same for all processes, whatever links they came by.
func (c cluster) realPath() string {
	if path, err := filepath.EvalSymlinks(string(c)); err == nil {
		return path
	}
	return string(c)
}

// outsidePattern names the directory in /tmp that has the socket if the cluster cannot. Its end is
// random, so that no other user can take the name first.
func (c cluster) outsidePattern() string {
	return fmt.Sprintf("nacre-socket-%.8x-*", sha256.Sum256([]byte(c.realPath())))
}

// outsideSocket returns that directory, or "" if there is none.
func (c cluster) outsideSocket() string {
	own, err := os.Stat(string(c))
	if err != nil {
		return ""
	}
	candidates, _ := filepath.Glob("/tmp/" + c.outsidePattern()) // the pattern is well-formed
	for _, dir := range candidates {
		if info, err := os.Lstat(dir); err == nil && info.Mode() == os.ModeDir|0o700 && ownerOf(info).Uid == ownerOf(own).Uid {
			return dir
		}
	}
	return ""
}

// prepareSocket returns the socket's directory, as the server must name it.
func (c cluster) prepareSocket(owner account) (string, error) {
	if c.holdsSocket() {
		return ".", nil
	}
	if dir := c.outsideSocket(); dir != "" {
		return dir, nil
	}
	dir, err := os.MkdirTemp("/tmp", c.outsidePattern())
	if err != nil {
		return "", err
	}
	return dir, owner.own(dir)
}

func (c cluster) url() (string, error) {
	if c.holdsSocket() {
		return SocketURL(c.realPath(), "postgres"), nil
	}
	if dir := c.outsideSocket(); dir != "" {
		return SocketURL(dir, "postgres"), nil
	}
	return "", errors.New("there is no socket")
}

// SocketURL is the address of a database whose socket is in dir.
func SocketURL(dir, database string) string {
	query := url.Values{"host": {dir}, "port": {"5432"}, "sslmode": {"disable"}}.Encode()
	query = strings.ReplaceAll(query, "+", "%20") // PostgreSQL's own programs do not take + for a space
	address := url.URL{Scheme: "postgres", User: url.User("nacre"), Path: "/" + database, RawQuery: query}
	return address.String()
}
