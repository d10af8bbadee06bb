package api

import (
	"io"
	"net/http"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
)

// byID names a dataset or a job.
type byID struct {
	ID string `path:"id" example:"01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47"`
}

// retry makes a request safe to repeat.
type retry struct {
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"Repeating a request with the same key gives the first one's answer, and adds nothing."`
}

func (a *API) datasetRoutes() {
	const one = "/v1/datasets/{id}"
	route(a, a.operation(tagDatasets, http.MethodGet, "/v1/datasets", doc{"list-datasets", "List datasets", "Newest first."},
		http.StatusOK, answerOf[model.List[model.Dataset]](a, "A page of datasets.")), listDatasets)
	route(a, a.operation(tagDatasets, http.MethodGet, one, doc{"get-dataset", "Get a dataset", "Its summary and notes."},
		http.StatusOK, answerOf[model.Dataset](a, "The dataset.")), getDataset)
	route(a, a.operation(tagDatasets, http.MethodGet, one+"/content",
		doc{"get-dataset-content", "Download a dataset", "As it was parsed, with every id and value exact. Uploading it gives the same dataset."},
		http.StatusOK, answerIn(contentFormats, openapi.Text(), "The content.")), getContent, formatParameter(contentFormats))
	route(a, a.operation(tagDatasets, http.MethodDelete, one,
		doc{"delete-dataset", "Delete a dataset", "Refused while an unfinished job uses it. The results of finished jobs stay."},
		http.StatusNoContent, openapi.Payload{Description: "Deleted."}, http.StatusConflict), deleteDataset)
}

type datasetListing struct {
	Kind dataset.Kind `query:"kind"`
	listing
}

func listDatasets(c *call, in datasetListing) error {
	selection := service.Selection{Cursor: in.Cursor, Limit: in.Limit, Kind: string(in.Kind), SHA256: in.SHA256}
	return answerList(c, func(add func(model.Dataset) error) (string, error) {
		return c.workspace.Datasets(c.context(), selection, add)
	})
}

func getDataset(c *call, in byID) error {
	d, err := c.workspace.Dataset(c.context(), in.ID)
	if err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, d)
}

func deleteDataset(c *call, in byID) error {
	return c.noContent(c.workspace.DeleteDataset(c.context(), in.ID))
}

var contentFormats = []format{formatTSV, formatCSV}

func getContent(c *call, in byID) error {
	d, err := c.workspace.Dataset(c.context(), in.ID)
	if err != nil {
		return err
	}
	f := c.chooseFormat(contentFormats)
	return c.answer(http.StatusOK, f, func(w io.Writer) error { return c.workspace.WriteContent(c.context(), d, w, byte(f.separator())) })
}
