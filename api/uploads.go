package api

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

// uploading holds the parameters of every upload.
type uploading struct {
	Name string `query:"name" maxLength:"200" doc:"By default the file's name, from the form or from Content-Disposition, or else the kind."`
	retry
}

// uploadRoutes gives a route to each kind of dataset in the catalog.
func (a *API) uploadRoutes() {
	for _, kind := range a.service.Catalog.Datasets {
		op := a.operation(tagDatasets, http.MethodPost, "/v1/datasets/"+string(kind.Name), doc{"upload-" + string(kind.Name), kind.Title, kind.Description},
			http.StatusCreated, answerOf[model.Dataset](a, "Stored. Check its summary and notes."), http.StatusRequestEntityTooLarge)
		op.Body = &openapi.Payload{
			Description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file.",
			Content: map[string]openapi.Schema{
				"application/octet-stream": openapi.File(), "multipart/form-data": openapi.Form("file", openapi.File()),
			},
		}
		route(a, op, func(c *call, in uploading) error { return c.upload(kind, in) }, openapi.ParametersOf(kind.Options)...)
	}
}

func (c *call) upload(kind ingest.Kind, in uploading) error {
	options, err := c.parameters.Bind(kind.Options)
	if err != nil {
		return err
	}
	upload, err := c.openUpload()
	if err != nil {
		return err
	}
	upload.Name, upload.IdempotencyKey = in.Name, in.IdempotencyKey
	stored, err := c.workspace.Upload(c.context(), kind, upload, options)
	if err != nil {
		c.drainBody(err)
		return err
	}
	c.w.Header().Set("Location", "/v1/datasets/"+stored.ID)
	return answerJSON(c, http.StatusCreated, stored)
}

func (c *call) openUpload() (service.Upload, error) {
	if limit := c.api.service.Limits.UploadBytes; c.r.ContentLength > limit {
		return service.Upload{}, problem.New(problem.LimitExceeded, "The upload is past the limit of %s (--max-upload).", humanize.IBytes(uint64(limit)))
	}
	mediaType, parameters, _ := mime.ParseMediaType(c.r.Header.Get("Content-Type")) // any other type means a raw body
	if mediaType != "multipart/form-data" {
		_, disposition, _ := mime.ParseMediaType(c.r.Header.Get("Content-Disposition")) // there may be none
		return service.Upload{Body: c.r.Body, FileName: disposition["filename"]}, nil
	}
	form := multipart.NewReader(c.r.Body, parameters["boundary"])
	part, err := form.NextPart()
	if err != nil || part.FormName() != "file" {
		return service.Upload{}, errOneFile
	}
	return service.Upload{Body: &onlyPart{form: form, part: part}, FileName: part.FileName()}, nil
}

var errOneFile = problem.New(problem.InvalidRequest, "A multipart upload must have exactly one field, named file. Options go in the query string, as in ?name=mrna.")

// onlyPart reads a form's part, and fails if another follows, so that no option or file is ignored.
type onlyPart struct {
	form *multipart.Reader
	part io.Reader
	err  error
}

func (p *onlyPart) Read(buffer []byte) (n int, err error) {
	if p.err != nil {
		return 0, p.err
	}
	if n, err = p.part.Read(buffer); errors.Is(err, io.EOF) {
		if _, err = p.form.NextPart(); err == nil {
			err = errOneFile
		}
	}
	p.err = explainRead(err, 0)
	return n, p.err
}

// drainBody reads on for a moment after a refusal, since many clients look at the answer only once they have sent all.
func (c *call) drainBody(refusal error) {
	if problem.CodeOf(refusal) == problem.LimitExceeded {
		return
	}
	for until := time.Now().Add(time.Second); time.Now().Before(until); {
		if _, err := io.CopyN(io.Discard, c.r.Body, 16<<10); err != nil {
			return
		}
	}
}
