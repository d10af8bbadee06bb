package api

import (
	"context"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/interactions"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/problem"
)

func (a *API) uploadRoutes() {
	uploadRoute[matrixUpload](a, dataset.KindMatrix, (*service.Workspace).UploadMatrix, doc{"upload-matrix", "Upload a matrix",
		"Features in rows and samples in columns, or the other way round with transpose. Also GCT, GEO series matrix, cBioPortal, Xena, featureCounts and MaxQuant files."})
	uploadRoute[clinicalUpload](a, dataset.KindClinical, (*service.Workspace).UploadClinical, doc{"upload-clinical", "Upload a clinical table",
		"A row for each patient, with a time and an event. Every other column can serve as a covariate."})
	uploadRoute[interactionUpload](a, dataset.KindInteractions, (*service.Workspace).UploadInteractions, doc{"upload-interactions", "Upload interactions",
		"Pairs of genes, as a table or SIF. A regulatory table (regulator, target) also serves wherever gene sets do."})
	uploadRoute[geneSetUpload](a, dataset.KindGeneSets, (*service.Workspace).UploadGeneSets, doc{"upload-gene-sets", "Upload gene sets",
		"GMT, GAF, or a table of set and gene."})
}

// Uploading holds the parameters of every upload.
type Uploading struct {
	Name string `query:"name" maxLength:"200" doc:"By default the file's name, or else the kind."`
	Retry
}

type (
	matrixUpload struct {
		Uploading
		matrix.Options
	}
	clinicalUpload struct {
		Uploading
		clinical.Options
	}
	interactionUpload struct {
		Uploading
		interactions.Options
	}
	geneSetUpload struct {
		Uploading
		genesets.Options
	}
)

func (in matrixUpload) split() (Uploading, matrix.Options) {
	return in.Uploading, in.Options
}
func (in clinicalUpload) split() (Uploading, clinical.Options) {
	return in.Uploading, in.Options
}
func (in interactionUpload) split() (Uploading, interactions.Options) {
	return in.Uploading, in.Options
}
func (in geneSetUpload) split() (Uploading, genesets.Options) {
	return in.Uploading, in.Options
}

func uploadRoute[In interface{ split() (Uploading, Options) }, Options any](a *API, kind dataset.Kind,
	store func(*service.Workspace, context.Context, service.Upload, Options) (service.Dataset, error), d doc) {
	file := &huma.Schema{Type: huma.TypeString, Format: "binary"}
	op := operation(tagDatasets, http.MethodPost, "/v1/datasets/"+string(kind), d, http.StatusCreated, answerOf[service.Dataset](a, "Stored. Check its summary and notes."))
	op.Errors = []int{http.StatusRequestEntityTooLarge}
	op.RequestBody = &huma.RequestBody{
		Required: true, Description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file.",
		Content: map[string]*huma.MediaType{
			"application/octet-stream": {Schema: file},
			"multipart/form-data":      {Schema: &huma.Schema{Type: huma.TypeObject, Required: []string{"file"}, Properties: map[string]*huma.Schema{"file": file}}},
		},
	}
	route(a, op, func(c *call, in *In) error {
		named, options := (*in).split()
		upload, err := c.openUpload()
		if err != nil {
			return err
		}
		upload.Name, upload.IdempotencyKey = named.Name, named.IdempotencyKey
		stored, err := store(c.workspace, c.context(), upload, options)
		if err != nil {
			c.drainBody(err)
			return err
		}
		c.w.Header().Set("Location", "/v1/datasets/"+stored.ID)
		return answerJSON(c, http.StatusCreated, stored)
	})
}

func (c *call) openUpload() (service.Upload, error) {
	if limit := c.api.service.Limits.UploadBytes; c.r.ContentLength > limit {
		return service.Upload{}, problem.New(problem.LimitExceeded, "The upload is past the limit of %s (--max-upload).", humanize.IBytes(uint64(limit)))
	}
	mediaType, parameters, _ := mime.ParseMediaType(c.r.Header.Get("Content-Type")) // any other type means a raw body
	if mediaType != "multipart/form-data" {
		return service.Upload{Body: c.r.Body}, nil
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
