package api

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/munnerz/goautoneg"
)

// A format is a value of the format parameter.
type format string

const (
	formatJSON    format = "json"
	formatTSV     format = "tsv"
	formatCSV     format = "csv"
	formatGMT     format = "gmt"
	formatGraphML format = "graphml"
	formatNPY     format = "npy"
	formatSVG     format = "svg"
	formatPNG     format = "png"
	formatHTML    format = "html"
)

const eventStream = "text/event-stream"

var mediaTypes = map[format]string{
	formatJSON:    "application/json",
	formatTSV:     "text/tab-separated-values",
	formatCSV:     "text/csv",
	formatGMT:     "text/x-gmt",
	formatGraphML: "application/graphml+xml",
	formatNPY:     "application/x-npy",
	formatSVG:     "image/svg+xml",
	formatPNG:     "image/png",
	formatHTML:    "text/html",
}

func (f format) separator() rune {
	if f == formatCSV {
		return ','
	}
	return '\t'
}

func (f format) isFigure() bool { return f == formatSVG || f == formatPNG }

func namesOf(formats []format) []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = string(f)
	}
	return names
}

// chooseFormat goes by the format parameter, which has been checked, or else by Accept. Of the formats
// that Accept weighs most, the first on offer wins.
func (c *call) chooseFormat(offered []format) format {
	if asked := c.r.URL.Query().Get("format"); asked != "" {
		return format(asked)
	}
	accepted := goautoneg.ParseAccept(strings.ToLower(strings.Join(c.r.Header.Values("Accept"), ",")))
	return slices.MaxFunc(offered, func(a, b format) int { return cmp.Compare(a.weightIn(accepted), b.weightIn(accepted)) })
}

// weightIn is that of the most specific range that holds the format, as in RFC 9110. At equal
// weights, a format that is named outright beats one under a wildcard.
func (f format) weightIn(accepted []goautoneg.Accept) float64 {
	const outright = 1e-4 // less than any step between weights
	kind, _, _ := strings.Cut(mediaTypes[f], "/")
	for vagueness, name := range []string{mediaTypes[f], kind + "/*", "*/*"} {
		at := slices.IndexFunc(accepted, func(a goautoneg.Accept) bool { return a.Type+"/"+a.SubType == name })
		if at >= 0 {
			return accepted[at].Q * (1 - outright*float64(vagueness))
		}
	}
	return 0
}

// answer streams what write writes. Until the first buffer is full, an error still becomes a problem document.
func (c *call) answer(status int, f format, write func(io.Writer) error) error {
	if c.r.Method == http.MethodHead {
		c.begin(status, mediaTypes[f])
		return nil
	}
	out := bufio.NewWriterSize(writerFunc(func(p []byte) (int, error) {
		if err := c.stillAllowed(); err != nil {
			return 0, err
		}
		c.begin(status, mediaTypes[f])
		return c.w.Write(p)
	}), 32<<10)
	if err := write(out); err != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	c.begin(status, mediaTypes[f])
	return nil
}

// stillAllowed ends a download once its key is revoked. A POST may have stored something, so its answer always begins.
func (c *call) stillAllowed() error {
	if c.workspace == nil || c.r.Method != http.MethodGet && !c.begun {
		return nil
	}
	return c.workspace.StillAllowed(c.context())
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
