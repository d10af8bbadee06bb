// Package migrations holds the database schema, as numbered steps for goose.
//
// A released step never changes. Step 2 makes the queue's tables, and is Go code in the store.
package migrations

import "embed"

// Files are the steps that are written in SQL.
//
//go:embed *.sql
var Files embed.FS
