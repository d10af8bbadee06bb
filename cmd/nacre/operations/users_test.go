//go:build linux

package operations

import (
	"context"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// asNobody makes a command run as another user than root.
func asNobody(t *testing.T, command *exec.Cmd) *exec.Cmd {
	if os.Geteuid() != 0 {
		t.Skip("only root can act as two users")
	}
	nobody := must(user.Lookup("nobody"))
	uid, gid := must(strconv.Atoi(nobody.Uid)), must(strconv.Atoi(nobody.Gid))
	command.Dir = "/"
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
	return command
}

func TestRootLeavesAServiceUsersDirectoryAlone(t *testing.T) {
	t.Parallel()
	s := newEmptySite(t)
	create := asNobody(t, s.command(t.Context(), "keys", "create"))
	owner := create.SysProcAttr.Credential
	check(t, os.Mkdir(s.dataDir, 0o700))
	check(t, os.Chown(s.dataDir, int(owner.Uid), int(owner.Gid)))
	checkRootIsRefused := func() {
		defer unchanged(t, s.dataDir)()
		for _, args := range [][]string{
			{"keys", "list"}, {"keys", "create"}, {"backup", filepath.Join(s.root, "nacre.dump")}, {"restore", releasedDump}, {"worker"},
		} {
			s.checkRefuses("belongs to the user nobody", args...)
		}
		if !t.Failed() { // or it would serve until the test gives up
			s.checkRefuses("belongs to the user nobody", "serve")
		}
	}
	checkRootIsRefused()
	check(t, create.Run())
	checkRootIsRefused()

	// While the service runs, root can use its database.
	ctx, stop := context.WithCancel(t.Context())
	serve := asNobody(t, s.command(ctx, "serve", "--workers=0"))
	serve.Cancel = func() error { return serve.Process.Signal(syscall.SIGTERM) }
	check(t, serve.Start())
	defer func() { stop(); _ = serve.Wait() }() // it reports the cancellation
	eventually(t, "root can list the keys", func() bool { return s.command(ctx, "keys", "list").Run() == nil })
	s.run("backup", filepath.Join(s.root, "nacre.dump"))
}

func TestOtherUsersCannotReachTheDatabase(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	list := asNobody(t, s.command(t.Context(), "keys", "list"))
	if _, err := user.Lookup("postgres"); err != nil {
		t.Skip("the database itself runs as nobody")
	}
	if output, err := list.CombinedOutput(); err == nil || !strings.Contains(string(output), "permission denied") {
		t.Errorf("by its URL: %v: %s", err, output)
	}
	list = asNobody(t, s.command(t.Context(), "keys", "list", "--database-url="))
	if output, err := list.CombinedOutput(); err == nil || !strings.Contains(string(output), "belongs to the user root") {
		t.Errorf("by its directory: %v: %s", err, output)
	}
}
