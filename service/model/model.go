// Package model holds what the server and its clients say to each other: datasets, jobs, problems,
// and requests with their defaults. It imports no server code.
package model

import (
	"net/http"

	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// A Problem is an error, as RFC 9457 describes it.
type Problem struct {
	Type   string       `json:"type" example:"about:blank"`
	Title  string       `json:"title" example:"Unprocessable Entity"`
	Status int          `json:"status" example:"422"`
	Code   problem.Code `json:"code" doc:"A stable name for this kind of problem." example:"invalid_file"`
	Detail string       `json:"detail" doc:"The cause, its place and the fix." example:"Line 7, column 3: \"high\" is not a number."`
	Cause  *Problem     `json:"error,omitempty" doc:"With job_failed, the job's own error."`
}

// ProblemOf describes an error of ours, which may be nil.
func ProblemOf(e *problem.Error) *Problem {
	if e == nil {
		return nil
	}
	status := e.Code.Status()
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Code: e.Code, Detail: e.Detail}
}

func (p *Problem) Error() string { return p.Detail }

// Unwrap lets [problem.CodeOf] see the code.
func (p *Problem) Unwrap() error { return &problem.Error{Code: p.Code, Detail: p.Detail} }

// A List is one page of datasets or jobs, newest first.
type List[Item any] struct {
	Items      []Item      `json:"items"`
	NextCursor result.Text `json:"next_cursor" doc:"Null on the last page."`
}

// A Table is one page of a result's rows.
type Table[Row any] struct {
	Items []Row        `json:"items"`
	Total int          `json:"total" doc:"The rows that pass the filters, before limit and offset."`
	Notes result.Notes `json:"notes,omitzero" doc:"Only from a direct analysis."`
}

// A Matrix is one page of a result's matrix.
type Matrix struct {
	MatrixIDs
	Values [][]result.Number `json:"values" doc:"Row by row, to about 7 digits."`
}

// MatrixIDs name the rows and columns of a [Matrix].
type MatrixIDs struct {
	Samples  []string `json:"samples" doc:"The columns. They name the rows too, unless features or rows does."`
	Features []string `json:"features,omitzero" doc:"The rows, if they are features."`
	Layers   []string `json:"layers,omitzero" doc:"The layer of each feature."`
	Rows     []string `json:"rows,omitzero" doc:"The rows, if they are one page of the samples."`
}
