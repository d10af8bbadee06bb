package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/nacre-omics/nacre/api"
	"github.com/nacre-omics/nacre/store"
	"github.com/nacre-omics/nacre/store/localpg"
)

type serveCommand struct {
	Listen       string        `default:"127.0.0.1:8080" help:"The address to serve on."`
	CORSOrigin   []string      `name:"cors-origin" placeholder:"ORIGIN" help:"A web origin that may call the API, such as https://lab.example.org. Repeat it for several."`
	StallTimeout time.Duration `default:"60s" help:"Cut off a client that sends or takes nothing for this long."`
	Database     databaseFlags `embed:""`
	Jobs         workerFlags   `embed:""`
	Limits       limitFlags    `embed:"" group:"Limits"`
}

func (s *serveCommand) Validate() error {
	for _, origin := range s.CORSOrigin {
		if u, err := url.Parse(origin); err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
			return fmt.Errorf("--cors-origin %q: name one origin, as scheme://host or scheme://host:port, with no path or wildcard", origin)
		}
	}
	if s.StallTimeout <= 0 {
		return errors.New("--stall-timeout must be positive")
	}
	return errors.Join(s.Jobs.check(), s.Limits.check())
}

func (s *serveCommand) Run(ctx context.Context, c console) error {
	tuneRuntime(s.Jobs)
	return s.with(ctx, c, func(p *program) error {
		if err := s.Database.installFirstKey(ctx, p, c); err != nil {
			return err
		}
		p.service.Log.Info("listening", "url", p.url, "version", version, "workers", s.Jobs.Workers)
		fmt.Fprintf(c.out, "Nacre is ready at %s (the API's manual is at /docs).\n", p.url)
		return nil
	}, func(p *program) error { return p.wait(ctx) })
}

// with starts the database and the program, calls before, serves while during runs, and then shuts all down.
func (s *serveCommand) with(ctx context.Context, c console, before, during func(*program) error) (err error) {
	listener, err := net.Listen("tcp", s.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	databaseURL, databaseDir := s.Database.DatabaseURL, ""
	if databaseURL == "" {
		private, failure := localpg.Start(ctx, s.Database.DataDir)
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, private.Close()) }()
		databaseURL, databaseDir = private.URL, s.Database.DataDir
	}
	p, err := startProgram(ctx, databaseURL, databaseDir, s.Jobs, s.Limits, c.logger(s.Jobs.LogLevel))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	p.url = "http://" + listener.Addr().String()
	if err := before(p); err != nil {
		return err
	}
	p.serve(listener, api.Config{CORSOrigins: s.CORSOrigin, StallTimeout: s.StallTimeout})
	return during(p)
}

type workerCommand struct {
	Database databaseFlags `embed:""`
	Jobs     workerFlags   `embed:""`
}

func (w *workerCommand) Validate() error {
	if w.Jobs.Workers == 0 {
		return errors.New("--workers must be at least 1")
	}
	return w.Jobs.check()
}

func (w *workerCommand) Run(ctx context.Context, c console) (err error) {
	tuneRuntime(w.Jobs)
	databaseURL := w.Database.DatabaseURL
	if databaseURL == "" {
		if databaseURL, err = localpg.Attach(ctx, w.Database.DataDir); err != nil {
			return err
		}
	}
	log := c.logger(w.Jobs.LogLevel)
	if err := awaitTables(ctx, databaseURL, log); err != nil || ctx.Err() != nil {
		return err
	}
	p, err := startProgram(ctx, databaseURL, "", w.Jobs, limitFlags{}, log)
	if err != nil {
		return err
	}
	p.service.Log.Info("working", "version", version, "workers", w.Jobs.Workers)
	return errors.Join(p.wait(ctx), p.Close())
}

// awaitTables keeps a worker from making tables in the wrong database, and lets it start before its server.
func awaitTables(ctx context.Context, databaseURL string, log *slog.Logger) error {
	err := store.CheckPrepared(ctx, databaseURL)
	if errors.Is(err, store.ErrNotNacre) {
		log.Warn("waiting for nacre serve to prepare this database")
	}
	for errors.Is(err, store.ErrNotNacre) {
		time.Sleep(time.Second)
		err = store.CheckPrepared(ctx, databaseURL)
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
