package localpg

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

func (s *Server) supervise(ctx context.Context, exits chan<- error) {
	defer close(s.stopped)
	runtime.LockOSThread() // the child dies with this thread
	for ctx.Err() == nil {
		select {
		case exits <- s.run(ctx):
		default:
		}
		select {
		case <-ctx.Done():
		case <-time.After(250 * time.Millisecond):
		}
	}
}

func (s *Server) run(ctx context.Context) error {
	log, err := os.OpenFile(s.logPath, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	command, err := s.account.commandOn(s.cluster, s.program, "-k", s.socketDir)
	if err != nil {
		return err
	}
	for _, setting := range settings {
		command.Args = append(command.Args, "-c", setting)
	}
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = command.Process.Signal(syscall.SIGINT) })()
	return command.Wait()
}

// awaitReady waits as long as recovery takes. It bears with some failed starts, since the database
// of a killed process may still be shutting down.
func (s *Server) awaitReady(ctx context.Context, exits <-chan error) error {
	for failures := 0; ping(ctx, s.URL) != nil; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-exits:
			if failures++; failures == 60 {
				return fmt.Errorf("PostgreSQL does not start (%w). %s ends:\n%s", err, s.logPath, lastLines(s.logPath, 3))
			}
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

func lastLines(path string, n int) string {
	text, _ := os.ReadFile(path) // it only adds to another error
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}

func ping(ctx context.Context, url string) error {
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}
