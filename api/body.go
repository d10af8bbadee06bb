package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

// readBody reads JSON, whatever its Content-Type, and checks it against the schema of a type.
// Every such request is an analysis or the check of a job, and first waits for its turn.
func (c *call) readBody(request reflect.Type) (json.RawMessage, error) {
	limit := c.api.service.Limits.BodyBytes
	tooLarge := problem.New(problem.LimitExceeded, "The JSON body is past the limit of %s (--max-body).", humanize.IBytes(uint64(limit)))
	if c.r.ContentLength > limit {
		return nil, tooLarge
	}
	if err := c.workspace.AwaitTurn(c.context()); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	for piece := max(c.r.ContentLength+1, 64<<10); ; piece = int64(text.Len()) {
		piece = min(piece, limit+1-int64(text.Len()))
		if err := c.need(bodyTimes * (text.Len() + int(piece))); err != nil {
			return nil, err
		}
		_, err := io.CopyN(&text, c.r.Body, piece)
		switch {
		case int64(text.Len()) > limit:
			return nil, tooLarge
		case errors.Is(err, io.EOF):
			return c.api.document.CheckBody(text.Bytes(), request)
		case err != nil:
			return nil, err
		}
	}
}

// readRequest is [call.readBody] for a type that is known.
func readRequest[Request any](c *call) (request Request, err error) {
	document, err := c.readBody(reflect.TypeFor[Request]())
	if err != nil {
		return request, err
	}
	return model.Decode[Request](document)
}
