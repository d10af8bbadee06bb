package localpg

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/gofrs/flock"
)

// A directory holds a private database under these names. Whatever else it holds is left alone.
type directory string

const (
	clusterName = "postgres"
	draftName   = ".nacre-draft" // a cluster until it is complete
	logName     = "postgres.log"
	lockName    = "lock" // held by the process that runs the database
)

func (d directory) path(name string) string { return filepath.Join(string(d), name) }

func (d directory) has(name string) bool {
	_, err := os.Lstat(d.path(name))
	return err == nil
}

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

// Exists reports whether dir holds a private database. It fails if dir is not this user's to use.
func Exists(dir string) (bool, error) {
	if err := CheckOwner(dir); err != nil {
		return false, err
	}
	d := directory(dir)
	for _, name := range []string{clusterName, logName, lockName} {
		if d.has(name) && !d.isNacres() {
			return false, fmt.Errorf("%s was not made by Nacre, which needs that name: choose another --data-dir", d.path(name))
		}
	}
	return d.has(clusterName), nil
}

// isNacres goes by the empty lock, or else by the settings that the cluster last ran with.
func (d directory) isNacres() bool {
	if lock, err := os.Lstat(d.path(lockName)); err == nil {
		return lock.Mode().IsRegular() && lock.Size() == 0
	}
	lastRun, _ := os.ReadFile(d.path(clusterName + "/postmaster.opts")) // none is no match
	return bytes.Contains(lastRun, []byte(`"listen_addresses=" "-c" "port=5432"`))
}

// CheckOwner refuses another user's data directory, where files of this user would lock that one out.
// The lock tells whose it is. Until there is one, a folder is open to all who may write there, except
// root, who may write anywhere.
func CheckOwner(dir string) error {
	info, err := os.Lstat(directory(dir).path(lockName))
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) && os.Geteuid() != 0 {
			return nil
		}
		info, err = os.Stat(dir)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if owner := ownerOf(info).Uid; int(owner) != os.Geteuid() {
		return fmt.Errorf("%s belongs to the user %s: run this as that user, with sudo -u '%[2]s'", dir, userName(owner))
	}
	return nil
}

// makeDir makes the directory, and returns the folders that were missing, innermost first.
func (d directory) makeDir() (made []string, err error) {
	for dir := string(d); !directory(dir).has("."); dir = filepath.Dir(dir) {
		made = append(made, dir)
	}
	mode := fs.FileMode(0o700)
	if os.Geteuid() == 0 {
		mode = 0o711 // the database's account passes through
	}
	if err := os.MkdirAll(filepath.Dir(string(d)), 0o755); err != nil {
		return made, err
	}
	return made, os.MkdirAll(string(d), mode)
}

// missing returns the paths of those names that the directory lacks.
func (d directory) missing(names ...string) (paths []string) {
	for _, name := range slices.DeleteFunc(names, d.has) {
		paths = append(paths, d.path(name))
	}
	return paths
}

func (d directory) lock() (*flock.Flock, error) {
	lock := flock.New(d.path(lockName))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("%w: %s", ErrInUse, d)
	}
	return lock, err
}
