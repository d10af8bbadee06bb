package api

import (
	"net/url"

	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// What answering takes, in bytes. See docs/operations.md for the promise that these keep.
const (
	answerBytes  = 1 << 20  // buffers, and a compressor
	drawingBytes = 8 << 20  // a figure's marks, a heatmap's cells, and a block of rows
	canvasBytes  = 22 << 20 // the PNG of a figure of usual height
	sampleBytes  = 600      // a matrix's column: its id, its place, its row of subtypes, and its value as text
	rowBytes     = 100      // a matrix's row: its id and its place
	bodyTimes    = 24       // a JSON body, as text, as a tree of any values, and as a request
	jobTimes     = 4        // a job's request, as read and as written
)

// need waits until the request has so many bytes in all.
func (c *call) need(bytes int) error { return c.workspace.Need(c.context(), int64(answerBytes+bytes)) }

// needOnly is [call.need] for a request that has let go of all else. It holds nothing while it waits.
func (c *call) needOnly(bytes int) error {
	c.workspace.Release()
	return c.need(bytes)
}

func matrixBytes(m result.Matrix) int {
	rows, columns := len(m.RowIDs()), len(m.Samples)
	values := min(4*rows*columns, codec.MatrixBytes)
	return sampleBytes*columns + rowBytes*rows + values + min(values, codec.StreamBytes)
}

// needFor makes room for a job's own description, unless that is as small as most are.
func (c *call) needFor(job model.Job) error {
	if bytes := jobTimes * len(job.Request); bytes > answerBytes {
		return c.need(bytes)
	}
	return nil
}

// drawnTableBytes allows for the figures that hold all their rows, which have one for each patient.
func drawnTableBytes(rows codec.Stream, query url.Values) int {
	const decodedTimes, mostPatients = 8, 100_000
	return table.Bytes(rows, query) + min(decodedTimes*int(rows.Size()), 200*mostPatients)
}

// figureBytes is for a figure whose reading takes so many bytes. A PNG's canvas then takes their place.
// It is asked for at the start, since requests that waited for it would each hold a figure meanwhile.
func figureBytes(f format, reading int) int {
	switch {
	case f == formatPNG:
		return drawingBytes + max(reading, canvasBytes)
	case f.isFigure():
		return drawingBytes + reading
	}
	return reading
}

// openMatrix opens a matrix, and makes room to give it in a format.
func (c *call) openMatrix(declared jobkind.Result, job *study.Results, layer string, f format) (result.Matrix, error) {
	c.workspace.Release()
	m, err := declared.Open(c.workspace.Computing(c.context()), job, layer)
	c.workspace.EndTurn()
	if err != nil {
		return m, err
	}
	return m, c.workspace.NeedMore(c.context(), int64(answerBytes+figureBytes(f, matrixBytes(m))))
}

func (c *call) readComparison(results service.Results, id string) (*result.Comparison, error) {
	stream, err := results.Open(c.context(), string(result.ComparisonTable(id)))
	if err != nil {
		return nil, err
	}
	const decodedTimes = 16 // as a value, and as JSON or a figure
	if err := c.needOnly(decodedTimes * int(stream.Size())); err != nil {
		return nil, err
	}
	return codec.ReadRecord[result.Comparison](stream)
}
