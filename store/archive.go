package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/nacre-omics/nacre/store/localpg"
)

// An installation is one set of Nacre's tables in a backup.
type installation struct {
	schema string
	keys   []string // ids. Keys are never deleted, so they tell one installation from another
}

// keyTable matches the keys in pg_restore's script: their schema, and their rows.
var keyTable = regexp.MustCompile(`(?ms)^COPY ([^\n]+)\.api_keys \(id, workspace, name, hash,[^\n]*\n(.*?)^\\\.$`)

// readArchive finds the installations in a backup. There is at least one.
func (db *database) readArchive(ctx context.Context, path string) (found []installation, err error) {
	newest, err := localpg.Find("pg_restore", db.major, true)
	if err != nil {
		return nil, err
	}
	var script bytes.Buffer
	read := exec.CommandContext(ctx, newest, "--format=custom", "--data-only", "--table=api_keys", "--file=-", "--", path)
	read.Stdout = &script
	if err := run(read); err != nil {
		return nil, fmt.Errorf("%s cannot be read as a backup: %w", path, err)
	}
	for _, table := range keyTable.FindAllStringSubmatch(script.String(), -1) {
		one := installation{schema: unquoteName(table[1])}
		for row := range strings.Lines(table[2]) {
			id, _, _ := strings.Cut(row, "\t")
			one.keys = append(one.keys, id)
		}
		found = append(found, one)
	}
	if found == nil {
		return nil, fmt.Errorf("%s is not a backup of Nacre", path)
	}
	return found, nil
}

func unquoteName(name string) string {
	if !strings.HasPrefix(name, `"`) {
		return name
	}
	return strings.ReplaceAll(name[1:len(name)-1], `""`, `"`)
}

// writerOf returns the major version of the pg_dump that wrote a file, or 0 if it cannot tell. The
// file itself must say, since an older pg_restore refuses to.
//
// The header is "PGDMP", 3 bytes of format version, 3 of sizes and kind, the compression (an integer,
// or from format 1.15 on a byte), 7 integers of time, and 3 texts: the database's name, the server's
// version and pg_dump's. An integer is a sign byte and 4 more. A text is its length and its bytes.
func writerOf(path string) (major int) {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	const integer = 5
	header := make([]byte, 1024)
	if _, err := io.ReadFull(file, header); err != nil || !bytes.HasPrefix(header, []byte("PGDMP")) {
		return 0
	}
	rest := header[11+integer+7*integer:]
	if formatMinor := header[6]; formatMinor >= 15 {
		rest = header[11+1+7*integer:]
	}
	var text []byte
	for range 3 {
		length := binary.LittleEndian.Uint32(rest[1:])
		if length > 255 {
			return 0
		}
		text, rest = rest[integer:integer+length], rest[integer+length:]
	}
	_, _ = fmt.Sscanf(string(text), "%d", &major) // it stays 0
	return major
}
