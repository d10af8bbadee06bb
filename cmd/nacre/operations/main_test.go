//go:build linux

// Package operations tests the real binary and a real PostgreSQL against what servers meet:
// crashes, restarts, full disks, load and bad clients. NACRE_SOAK=1 chooses the long forms.
package operations

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/store/localpg"
)

var (
	binary       string // the nacre under test
	blankDataDir string // with a new cluster, which is quicker to copy than to make
)

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("/tmp", "nacre-operations-"))
	defer os.RemoveAll(dir)
	binary, blankDataDir = filepath.Join(dir, "nacre"), filepath.Join(dir, "data")
	if err := errors.Join(os.Chmod(dir, 0o711), must(localpg.Start(context.Background(), blankDataDir)).Close()); err != nil {
		panic(err)
	}
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "..").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building nacre: %v\n%s", err, output))
	}
	m.Run()
}

// sized chooses between a test's quick form and its long one.
func sized[T any](quick, soak T) T {
	if os.Getenv("NACRE_SOAK") == "1" {
		return soak
	}
	return quick
}

// must is for steps that no fault of the product can fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// patience is long enough for a busy machine. Only a failing test waits it out.
const patience = 90 * time.Second

// eventually waits until the condition holds, and returns how long that took.
func eventually(t *testing.T, what string, holds func() bool) time.Duration {
	t.Helper()
	started := time.Now()
	for !holds() {
		if time.Since(started) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return time.Since(started).Round(time.Millisecond)
}

// isRefusal reports whether err is a problem document with that code, whose detail has those words.
func isRefusal(err error, code problem.Code, words string) bool {
	refusal, ok := errors.AsType[*model.Problem](err)
	return ok && refusal != nil && refusal.Code == code && strings.Contains(refusal.Detail, words)
}

func checkRefusal(t *testing.T, err error, code problem.Code, words string) {
	t.Helper()
	if !isRefusal(err, code, words) {
		t.Fatalf("got %#v, want %s with %q", err, code, words)
	}
}
