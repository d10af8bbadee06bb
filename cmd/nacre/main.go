// Nacre is an HTTP service for multi-omics analysis.
package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is set by make dist.
var version = "0.2.0-dev"

type commands struct {
	Run      runCommand      `cmd:"" help:"Analyse files, and write the tables, figures and report to a folder."`
	Serve    serveCommand    `cmd:"" help:"Run the API and its workers."`
	Worker   workerCommand   `cmd:"" help:"Run workers alone, on any machine that reaches the database."`
	Demo     demoCommand     `cmd:"" help:"Analyse a simulated cohort on a throwaway server."`
	Simulate simulateCommand `cmd:"" help:"Write the demo's cohort as files."`
	Keys     keysCommand     `cmd:"" help:"Create, list and revoke API keys."`
	Backup   backupCommand   `cmd:"" help:"Write the whole database to a file."`
	Restore  restoreCommand  `cmd:"" help:"Load a backup into an empty database."`
	Version  versionCommand  `cmd:"" help:"Print the version."`
}

// A console is where a command writes: results to out, and logs to errors.
type console struct{ out, errors io.Writer }

func (c console) logger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewJSONHandler(c.errors, &slog.HandlerOptions{Level: level}))
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := run(ctx, os.Args[1:], console{os.Stdout, os.Stderr}); err != nil {
		fmt.Fprintln(os.Stderr, "nacre:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, c console) error {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	_, command, err := parse(args, c)
	if err != nil {
		return fmt.Errorf("%w (see nacre --help)", err)
	}
	command.BindTo(ctx, (*context.Context)(nil))
	return command.Run(c)
}

func parse(args []string, c console) (*commands, *kong.Context, error) {
	var parsed commands
	parser, err := kong.New(&parsed, kong.Name("nacre"), kong.Description("Gene modules, patient subtypes, enrichment and survival from multi-omics data."),
		kong.DefaultEnvars("NACRE"), kong.Writers(c.out, c.errors), machineDefaults())
	if err != nil {
		return nil, nil, err
	}
	command, err := parser.Parse(args)
	return &parsed, command, err
}

type versionCommand struct{}

func (versionCommand) Run(c console) error {
	_, err := fmt.Fprintln(c.out, "nacre", version)
	return err
}
