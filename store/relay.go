package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/nacre-omics/nacre/store/localpg"
)

// runConnected runs one of PostgreSQL's client programs on the database.
//
// Those programs read addresses by other rules than the server's driver, and know fewer options. So
// the driver connects, and the program takes over that connection through a private socket. It
// reaches the database that the server would, with the same TLS, and never sees a password.
func runConnected(ctx context.Context, config *pgx.ConnConfig, command *exec.Cmd) error {
	dir, err := os.MkdirTemp("/tmp", "nacre-relay-") // with mode 0700. TMPDIR may be too long for a socket
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	listener, err := net.Listen("unix", filepath.Join(dir, ".s.PGSQL.5432"))
	if err != nil {
		return err
	}
	defer listener.Close()
	server, err := openRaw(ctx, config)
	if err != nil {
		return err
	}
	defer server.Conn.Close()
	go relay(listener, server)

	command.Args = append(command.Args, "--dbname", localpg.SocketURL(dir, config.Database))
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "PG") // the driver has applied these
	})
	return run(command)
}

// openRaw returns a connection that has logged in, and that the driver has let go of.
func openRaw(ctx context.Context, config *pgx.ConnConfig) (*pgconn.HijackedConn, error) {
	conn, err := pgconn.ConnectConfig(ctx, &config.Config)
	if err != nil {
		return nil, err
	}
	if err := conn.SyncConn(ctx); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn.Hijack()
}

// relay greets one client as the server would, and then passes bytes both ways. Whatever fails, the
// client finds its connection closed, and reports that.
func relay(listener net.Listener, server *pgconn.HijackedConn) {
	client, err := listener.Accept()
	if err != nil {
		return
	}
	defer client.Close()
	_ = listener.Close() // or a second connection, to cancel a query, would wait for ever
	greeter := pgproto3.NewBackend(client, client)
	if _, err := greeter.ReceiveStartupMessage(); err != nil {
		return
	}
	greeter.Send(&pgproto3.AuthenticationOk{})
	for name, value := range server.ParameterStatuses {
		greeter.Send(&pgproto3.ParameterStatus{Name: name, Value: value})
	}
	greeter.Send(&pgproto3.ReadyForQuery{TxStatus: server.TxStatus})
	if greeter.Flush() != nil {
		return
	}
	go func() { _, _ = io.Copy(server.Conn, client) }()
	_, _ = io.Copy(client, server.Conn)
}

// run gives a failed program's own words in its error.
func run(command *exec.Cmd) error {
	var complaint bytes.Buffer
	command.Stderr = &complaint
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w: %s", filepath.Base(command.Path), err, bytes.TrimSpace(complaint.Bytes()))
	}
	return nil
}
