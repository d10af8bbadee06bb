package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// An account is who the database runs as. PostgreSQL refuses to be root.
type account struct {
	credential *syscall.Credential // nil for the present user
}

// newAccount chooses the owner of a new cluster.
func newAccount() (account, error) {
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
	return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
}

// accountOf returns the account that can run a cluster: its owner.
func accountOf(cluster string) (account, error) {
	info, err := os.Stat(cluster)
	if err != nil || os.Geteuid() != 0 {
		return account{}, err
	}
	owner := ownerOf(info)
	if owner.Uid == 0 {
		return account{}, errors.New(cluster + " belongs to root, and PostgreSQL cannot run as root: use chown -R to give it to postgres or nobody")
	}
	return account{&owner}, nil
}

func ownerOf(info fs.FileInfo) syscall.Credential {
	status := info.Sys().(*syscall.Stat_t)
	return syscall.Credential{Uid: status.Uid, Gid: status.Gid}
}

func userName(uid uint32) string {
	number := strconv.FormatUint(uint64(uid), 10)
	if u, err := user.LookupId(number); err == nil {
		return u.Username
	}
	return "#" + number // as sudo writes it
}

func (a account) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	// Its own process group keeps Ctrl-C from stopping the database before its clients.
	command.Dir, command.SysProcAttr = "/", &syscall.SysProcAttr{Credential: a.credential, Setpgid: true}
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C"}
	dieWithParent(command.SysProcAttr)
	return command
}

// commandOn prepares a program that works on a cluster. Where the way there is closed to the account,
// the program gets the open directory instead, so that no folder's mode has to change.
func (a account) commandOn(cluster *os.File, program string, args ...string) (*exec.Cmd, error) {
	const inherited = "/proc/self/fd/3"
	if a.credential == nil || a.command("test", "-x", cluster.Name()).Run() == nil {
		return a.command(program, append(args, "-D", cluster.Name())...), nil
	}
	if _, err := os.Stat("/proc/self/fd"); err != nil {
		return nil, fmt.Errorf("as root, the database runs as the user %s, who cannot enter %s: choose a --data-dir that all users can reach, such as /var/lib/nacre",
			userName(a.credential.Uid), cluster.Name())
	}
	command := a.command(program, append(args, "-D", inherited)...)
	command.ExtraFiles = []*os.File{cluster}
	return command, nil
}

// own gives the account a new directory.
func (a account) own(dir string) error {
	if a.credential == nil {
		return nil
	}
	return os.Lchown(dir, int(a.credential.Uid), int(a.credential.Gid))
}
