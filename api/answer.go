package api

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2/negotiation"

	"github.com/nacre-omics/nacre/service/problem"
)

// A format is a value of the format parameter.
type format string

const (
	formatJSON format = "json"
	formatTSV  format = "tsv"
	formatCSV  format = "csv"
	formatGMT  format = "gmt"
	formatNPY  format = "npy"
	formatSVG  format = "svg"
	formatPNG  format = "png"
	formatHTML format = "html"
)

const eventStream = "text/event-stream"

var mediaTypes = map[format]string{
	formatJSON: "application/json",
	formatTSV:  "text/tab-separated-values",
	formatCSV:  "text/csv",
	formatGMT:  "text/x-gmt",
	formatNPY:  "application/x-npy",
	formatSVG:  "image/svg+xml",
	formatPNG:  "image/png",
	formatHTML: "text/html",
}

func (f format) separator() rune {
	if f == formatCSV {
		return ','
	}
	return '\t'
}

// chooseFormat goes by the format parameter, or else by Accept. The first on offer is the default.
func (c *call) chooseFormat(offered []format) (format, error) {
	names, types := make([]string, len(offered)), make([]string, len(offered))
	for i, f := range offered {
		names[i], types[i] = string(f), mediaTypes[f]
	}
	asked := c.r.URL.Query().Get("format")
	if asked == "" {
		return offered[max(0, slices.Index(types, negotiation.SelectQValueFast(c.r.Header.Get("Accept"), types)))], nil
	}
	if !slices.Contains(names, asked) {
		return "", problem.New(problem.InvalidRequest, "format: this route offers %s, not %s.", strings.Join(names, ", "), problem.Quote(asked))
	}
	return format(asked), nil
}

// answer streams what write writes. Until the first buffer is full, an error still becomes a problem document.
func (c *call) answer(status int, f format, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(writerFunc(func(p []byte) (int, error) {
		c.begin(status, mediaTypes[f])
		return c.w.Write(p)
	}), 32<<10)
	if err := write(out); err != nil {
		return err
	}
	c.begin(status, mediaTypes[f])
	return out.Flush()
}

func (c *call) begin(status int, mediaType string) {
	if c.begun {
		return
	}
	if strings.HasPrefix(mediaType, "text/") {
		mediaType += "; charset=utf-8"
	}
	c.begun = true
	c.w.Header().Set("Content-Type", mediaType)
	c.w.WriteHeader(status)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func answerJSON[T any](c *call, status int, value T) error {
	return c.answer(status, formatJSON, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

func (c *call) noContent(err error) error {
	if err == nil {
		c.w.WriteHeader(http.StatusNoContent)
	}
	return err
}
