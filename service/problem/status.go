package problem

import (
	"maps"
	"net/http"
	"slices"
)

var statuses = map[Code]int{
	BadRequest:       http.StatusBadRequest,
	Unauthorized:     http.StatusUnauthorized,
	NotFound:         http.StatusNotFound,
	MethodNotAllowed: http.StatusMethodNotAllowed,
	Timeout:          http.StatusRequestTimeout,
	Conflict:         http.StatusConflict,
	JobPending:       http.StatusConflict,
	JobFailed:        http.StatusConflict,
	LimitExceeded:    http.StatusRequestEntityTooLarge,
	InvalidFile:      http.StatusUnprocessableEntity,
	InvalidRequest:   http.StatusUnprocessableEntity,
	UnmatchedIDs:     http.StatusUnprocessableEntity,
	UnusableData:     http.StatusUnprocessableEntity,
	QueueFull:        http.StatusTooManyRequests,
	Internal:         http.StatusInternalServerError,
	Interrupted:      http.StatusServiceUnavailable,
	Unavailable:      http.StatusServiceUnavailable,
	StorageFull:      http.StatusServiceUnavailable,
}

// Status returns the HTTP status that goes with the code.
func (c Code) Status() int { return statuses[c] }

// Codes lists them all.
func Codes() []Code { return slices.Sorted(maps.Keys(statuses)) }
