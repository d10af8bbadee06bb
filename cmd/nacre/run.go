package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/cmd/nacre/runner"
	"github.com/nacre-omics/nacre/service"
)

type runCommand struct {
	runner.Arguments `embed:""`

	Out string `required:"" env:"-" placeholder:"DIR" help:"Where to write the results."`
	URL string `placeholder:"URL" help:"Use this server, with the key in NACRE_API_KEY, and not a throwaway one."`
}

// Help lists the kinds of job.
func (*runCommand) Help() string {
	var help strings.Builder
	help.WriteString("For example:\n\n  nacre run hopes --layer mrna.tsv --layer protein.tsv --clinical survival.tsv --out results\n\n")
	help.WriteString("The kinds of job:\n\n")
	for _, kind := range kinds.Jobs {
		fmt.Fprintf(&help, "  %-14s%s\n", kind.Name, kind.Title)
	}
	return help.String()
}

func (r *runCommand) Run(ctx context.Context, c console) error {
	err := r.run(ctx, c)
	if err != nil {
		return errors.New(runner.Printable(err.Error()))
	}
	return nil
}

func (r *runCommand) run(ctx context.Context, c console) error {
	plan, err := r.Plan()
	if err != nil {
		return err
	}
	runOn := func(ctx context.Context, server client.Client, cache string) error {
		session, err := runner.Connect(ctx, server, cache, c.errors)
		if err != nil {
			return err
		}
		return session.Run(ctx, plan, r.Out, c.out)
	}
	if r.URL == "" {
		fmt.Fprintln(c.errors, "Starting a throwaway server.")
		return withPrivateServer(ctx, c, tuneRuntime, func(ctx context.Context, server client.Client, _ string) error {
			return runOn(ctx, server, "")
		})
	}
	server := client.Client{URL: strings.TrimRight(r.URL, "/"), Key: strings.TrimSpace(os.Getenv(keyVariable))}
	if server.Key == "" {
		return fmt.Errorf("set %s to a key for %s, or unset NACRE_URL to use a throwaway server", keyVariable, r.URL)
	}
	return tidily(ctx, func(ctx context.Context) error { return runOn(ctx, server, uploadCache()) })
}

// uploadCache is "" for an account without a home.
func uploadCache() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "nacre", "uploads")
}

// withPrivateServer runs a server in a folder of its own, and then removes both. That folder also holds scratch.
func withPrivateServer(ctx context.Context, c console, tune func(workerFlags),
	use func(ctx context.Context, server client.Client, scratch string) error,
) error {
	return tidily(ctx, func(ctx context.Context) error {
		dir, err := os.MkdirTemp("/tmp", "nacre-run-") // TMPDIR may be too long for a socket
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		parsed, _, err := parse([]string{"serve", "--listen=127.0.0.1:0", "--workers=1", "--log-level=error", "--data-dir", dir}, c)
		if err != nil {
			return err
		}
		parsed.Serve.Database.DatabaseURL = "" // never the user's own, from the environment
		tune(parsed.Serve.Jobs)
		key := service.NewKey()
		return parsed.Serve.with(ctx, c, func(p *program) error {
			_, err := service.AddKey(ctx, p.store, key, "private", "private")
			return err
		}, func(p *program) error {
			defer client.CloseIdleConnections()
			return use(ctx, client.Client{URL: p.url, Key: key}, filepath.Join(dir, "scratch"))
		})
	})
}

// tidily lets work clean up after itself, even on a second Ctrl-C, a closed pipe or a closed terminal.
func tidily(ctx context.Context, work func(context.Context) error) error {
	held := make(chan os.Signal, 1)
	signal.Notify(held, os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	defer signal.Stop(held)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}
