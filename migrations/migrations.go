// Package migrations holds the database schema, as numbered steps for goose.
//
// A released step never changes. Two are Go code in the store: step 2 makes the queue's tables, and
// step 4 rewrites the streams of version 1.
package migrations

import "embed"

// Files are the steps that are written in SQL.
//
//go:embed *.sql
var Files embed.FS
