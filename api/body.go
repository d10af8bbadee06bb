package api

import (
	"encoding/json"
	"io"
	"reflect"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

// readBody reads JSON, whatever its Content-Type, and checks it against the schema of a type.
func (c *call) readBody(request reflect.Type) (json.RawMessage, error) {
	limit := c.api.service.Limits.BodyBytes
	tooLarge := problem.New(problem.LimitExceeded, "The JSON body is past the limit of %s (--max-body).", humanize.IBytes(uint64(limit)))
	if c.r.ContentLength > limit {
		return nil, tooLarge
	}
	text, err := io.ReadAll(io.LimitReader(c.r.Body, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit {
		return nil, tooLarge
	}
	return c.api.document.CheckBody(text, request)
}

// readRequest is [call.readBody] for a type that is known.
func readRequest[Request any](c *call) (request Request, err error) {
	document, err := c.readBody(reflect.TypeFor[Request]())
	if err != nil {
		return request, err
	}
	return model.Decode[Request](document)
}
