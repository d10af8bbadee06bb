// Package problem holds the errors that users may read. Any other error is internal: it is logged,
// and its text never reaches a client.
package problem

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Code names a kind of problem. Programs depend on these names.
type Code string

// The codes.
const (
	BadRequest       Code = "bad_request"        // not well-formed HTTP or JSON
	Unauthorized     Code = "unauthorized"       // no key, or not a valid one
	NotFound         Code = "not_found"          // absent, or another workspace's
	MethodNotAllowed Code = "method_not_allowed" // the path exists, with other methods
	Timeout          Code = "timeout"            // the client stopped sending
	Conflict         Code = "conflict"           // at odds with the present state
	JobPending       Code = "job_pending"        // the result is not there yet
	JobFailed        Code = "job_failed"         // the result will never be there
	LimitExceeded    Code = "limit_exceeded"     // past a limit in /service-info
	InvalidFile      Code = "invalid_file"       // an upload is malformed or ambiguous
	InvalidRequest   Code = "invalid_request"    // a field or parameter is wrong
	UnmatchedIDs     Code = "unmatched_ids"      // datasets have too few ids in common
	UnusableData     Code = "unusable_data"      // the values cannot support the analysis
	QueueFull        Code = "queue_full"         // the workspace has too many queued jobs
	Unavailable      Code = "unavailable"        // busy, or the database is down; try again
	StorageFull      Code = "storage_full"       // a disk is full
	Interrupted      Code = "interrupted"        // a job's worker died too often
	Internal         Code = "internal"           // a fault of the server
)

// An Error tells a user the cause of a problem, its place and the fix.
type Error struct {
	Code   Code   `json:"code"`
	Detail string `json:"detail"`
}

func (e *Error) Error() string { return e.Detail }

// New returns an [*Error] whose detail is formatted as by [fmt.Sprintf].
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Invalid is [New] for a field or parameter that is wrong.
func Invalid(format string, args ...any) error { return New(InvalidRequest, format, args...) }

// CodeOf returns the code of err, which is [Internal] unless err wraps an [*Error].
func CodeOf(err error) Code {
	if p, ok := errors.AsType[*Error](err); ok {
		return p.Code
	}
	return Internal
}

// Quote shows a user's text in a message: quoted, and cut if it is too long to be an id.
func Quote(text string) string {
	const longest = 120
	if runes := []rune(text[:min(len(text), 4*longest+1)]); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return strconv.Quote(text)
}

// List shows the first few of a user's ids in a message.
func List(ids []string, most int) string {
	quoted := make([]string, min(len(ids), most))
	for i := range quoted {
		quoted[i] = Quote(ids[i])
	}
	if len(ids) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// Examples shows enough of some ids for a user to tell what sort they are.
func Examples(ids []string) string { return List(ids, 3) }
