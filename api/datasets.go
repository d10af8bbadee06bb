package api

import (
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/result"
)

// Types with parameters are exported only because huma sees no others when they are embedded.

// ByID names a dataset or a job.
type ByID struct {
	ID string `path:"id" example:"01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47"`
}

// Retry makes a request safe to repeat.
type Retry struct {
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"Repeating a request with the same key gives the first one's answer, and adds nothing."`
}

// Listing picks a page of datasets or jobs.
type Listing struct {
	Limit  int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	Cursor string `query:"cursor" doc:"The next_cursor of the page before."`
	SHA256 string `query:"sha256" doc:"Only datasets with this hash, or jobs that used one."`
}

// A List is one page of datasets or jobs, newest first.
type List[Item any] struct {
	Items      []Item      `json:"items"`
	NextCursor result.Text `json:"next_cursor" doc:"Null on the last page."`
}

func (a *API) datasetRoutes() {
	route(a, operation(tagDatasets, http.MethodGet, "/v1/datasets", doc{"list-datasets", "List datasets", "Newest first."},
		http.StatusOK, answerOf[List[service.Dataset]](a, "A page of datasets.")), listDatasets)

	one := operationsOn(tagDatasets, "/v1/datasets/{id}")
	route(a, one(http.MethodGet, "", doc{"get-dataset", "Get a dataset", "Its summary and notes."},
		http.StatusOK, answerOf[service.Dataset](a, "The dataset.")), getDataset)
	content := one(http.MethodGet, "/content", doc{"get-dataset-content", "Download a dataset",
		"As it was parsed, with every id and value exact. Uploading it gives the same dataset."},
		http.StatusOK, answerOf[string](a, "The content.", contentFormats...))
	content.Parameters = []*huma.Param{formatParameter(contentFormats)}
	route(a, content, getContent)
	route(a, one(http.MethodDelete, "", doc{"delete-dataset", "Delete a dataset", "Refused while an unfinished job uses it. The results of finished jobs stay."},
		http.StatusNoContent, &huma.Response{Description: "Deleted."}, http.StatusConflict), func(c *call, in *ByID) error {
		return c.noContent(c.workspace.DeleteDataset(c.context(), in.ID))
	})
}

func listDatasets(c *call, in *struct {
	Kind string `query:"kind" enum:"matrix,interactions,gene-sets,clinical"`
	Listing
}) error {
	datasets, next, err := c.workspace.Datasets(c.context(), service.Selection{Cursor: in.Cursor, Limit: in.Limit, Kind: in.Kind, SHA256: in.SHA256})
	if err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, List[service.Dataset]{datasets, result.Text(next)})
}

func getDataset(c *call, in *ByID) error {
	d, err := c.workspace.Dataset(c.context(), in.ID)
	if err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, d)
}

var contentFormats = []format{formatTSV, formatCSV}

func getContent(c *call, in *ByID) error {
	f, err := c.chooseFormat(contentFormats)
	if err != nil {
		return err
	}
	d, err := c.workspace.Dataset(c.context(), in.ID)
	if err != nil {
		return err
	}
	return c.answer(http.StatusOK, f, func(w io.Writer) error { return c.workspace.WriteContent(c.context(), d, w, byte(f.separator())) })
}
