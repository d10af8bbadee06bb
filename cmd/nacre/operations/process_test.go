//go:build linux

package operations

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/api/client"
)

// A process is a running nacre serve or nacre worker.
type process struct {
	client.Client // of a server

	t       *testing.T
	command *exec.Cmd
	logPath string
	exited  chan struct{}
}

// launch returns once the process serves or works. It is stopped at the end of the test.
func launch(t *testing.T, command *exec.Cmd, logDir string) *process {
	t.Helper()
	log := must(os.CreateTemp(logDir, command.Args[1]+"-*.log"))
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	p := &process{Client: client.Client{Key: firstKey}, t: t, command: command, logPath: log.Name(), exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		defer close(p.exited)
		runtime.LockOSThread() // the child dies with this thread, so it cannot outlive a test that times out
		defer runtime.UnlockOSThread()
		started <- command.Start()
		_ = command.Wait() // stop reads the status
	}()
	check(t, <-started)
	t.Cleanup(p.stop)
	eventually(t, "nacre has started", func() bool {
		if p.hasExited() {
			t.Fatalf("nacre did not start:\n%s", p.output())
		}
		for _, line := range p.logged("listening") {
			p.URL = line.URL
		}
		return p.URL != "" || len(p.logged("working")) > 0
	})
	return p
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// kill is kill -9.
func (p *process) kill() {
	check(p.t, p.command.Process.Kill())
	<-p.exited
}

// stop asks for a graceful shutdown, which must succeed.
func (p *process) stop() {
	if p.command.Process.Signal(syscall.SIGTERM) != nil {
		return // it has ended
	}
	defer time.AfterFunc(patience, func() { _ = p.command.Process.Kill() }).Stop()
	if <-p.exited; !p.command.ProcessState.Success() {
		p.t.Errorf("the shutdown ended with %s", p.command.ProcessState)
	}
}

func (p *process) output() []byte { return must(os.ReadFile(p.logPath)) }

type logLine struct {
	Time          time.Time
	Msg, Job, URL string
	Status        int
}

// logged returns the lines of the log with that message.
func (p *process) logged(message string) (lines []logLine) {
	for text := range bytes.Lines(p.output()) {
		var line logLine
		if bytes.Contains(text, []byte(message)) && json.Unmarshal(text, &line) == nil && line.Msg == message {
			lines = append(lines, line)
		}
	}
	return lines
}

// timesOf says when the process logged that message about a job.
func (p *process) timesOf(message, job string) (times []time.Time) {
	for _, line := range p.logged(message) {
		if line.Job == job {
			times = append(times, line.Time)
		}
	}
	return times
}

func (p *process) procPath(name string) string {
	return fmt.Sprintf("/proc/%d/%s", p.command.Process.Pid, name)
}

const mebibyte = 1 << 20

// peakMemory is the most that the process has had resident, in bytes.
func (p *process) peakMemory() int64 {
	kibibytes := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(must(os.ReadFile(p.procPath("status"))))[1]
	return must(strconv.ParseInt(string(kibibytes), 10, 64)) << 10
}

// openFiles lists what the process's descriptors point at.
func (p *process) openFiles() (targets []string) {
	for _, link := range must(filepath.Glob(p.procPath("fd/*"))) {
		if target, err := os.Readlink(link); err == nil { // or it was closed meanwhile
			targets = append(targets, target)
		}
	}
	return targets
}
