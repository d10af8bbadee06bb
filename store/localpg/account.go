package localpg

import (
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// An account is who the database runs as. PostgreSQL refuses to be root.
type account struct {
	name       string
	credential *syscall.Credential // nil for the present user
}

func chooseAccount() (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	u, err := user.Lookup("postgres")
	if err != nil {
		if u, err = user.Lookup("nobody"); err != nil {
			return account{}, fmt.Errorf("PostgreSQL cannot run as root, and there is no user postgres or nobody: %w", err)
		}
	}
	uid, _ := strconv.ParseInt(u.Uid, 10, 64) // decimal on every Unix
	gid, _ := strconv.ParseInt(u.Gid, 10, 64)
	return account{u.Username, &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
}

func (a account) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	// Its own process group keeps Ctrl-C from stopping the database before its clients.
	command.Dir, command.SysProcAttr = "/", &syscall.SysProcAttr{Credential: a.credential, Setpgid: true}
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C"}
	dieWithParent(command.SysProcAttr)
	return command
}

// admit lets the account pass through dir, without listing it.
func (a account) admit(dir string) error {
	if a.credential == nil {
		return nil
	}
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if err := os.Chmod(dir, info.Mode()|0o011); err != nil {
		return err
	}
	if a.command("test", "-x", dir).Run() != nil {
		return fmt.Errorf("as root, the database runs as the user %s, who cannot enter %s: choose a --data-dir that all users can reach, such as /var/lib/nacre",
			a.name, filepath.Dir(dir))
	}
	return nil
}

// own gives the account a new directory.
func (a account) own(dir string) error {
	if a.credential == nil {
		return nil
	}
	return os.Chown(dir, int(a.credential.Uid), int(a.credential.Gid))
}

// ownsPrivately reports whether dir is a directory that only the account can enter.
func (a account) ownsPrivately(dir string) bool {
	info, err := os.Lstat(dir)
	if err != nil {
		return false
	}
	uid := uint32(os.Geteuid())
	if a.credential != nil {
		uid = a.credential.Uid
	}
	status, ok := info.Sys().(*syscall.Stat_t)
	return ok && status.Uid == uid && info.IsDir() && info.Mode().Perm() == 0o700
}
