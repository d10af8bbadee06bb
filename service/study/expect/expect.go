// Package expect holds the checks that tests share.
package expect

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// OK ends the test if there is an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal compares deeply.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %.500s, want %.500s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

// Close compares within a relative tolerance. Null matches NaN.
func Close(t testing.TB, what string, got result.Number, want, tolerance float64) {
	t.Helper()
	if got.IsNull() != math.IsNaN(want) || math.Abs(float64(got)-want) > tolerance*math.Abs(want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Words checks that text has each of the words.
func Words(t testing.TB, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%.2000q lacks %q", text, word)
		}
	}
}

// NoWords checks that text has none of the words.
func NoWords(t testing.TB, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			t.Errorf("%.2000q has %q", text, word)
		}
	}
}

// Note returns the first note with a code, and ends the test if there is none.
func Note(t testing.TB, notes result.Notes, code string) result.Note {
	t.Helper()
	at := slices.IndexFunc(notes, func(n result.Note) bool { return n.Code == code })
	if at < 0 {
		t.Fatalf("no note %s among %+v", code, notes)
	}
	return notes[at]
}

// Problem checks for an error with a code, whose detail has each of the words.
func Problem(t testing.TB, err error, code problem.Code, words ...string) {
	t.Helper()
	got, isProblem := errors.AsType[*problem.Error](err)
	if !isProblem || got.Code != code {
		t.Fatalf("got the error %v, want the code %s", err, code)
	}
	Words(t, got.Detail, words...)
}
