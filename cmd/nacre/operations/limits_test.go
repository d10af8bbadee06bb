//go:build linux

package operations

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

func TestOversizedWorkIsRefusedQuickly(t *testing.T) {
	t.Parallel()
	const memoryCap = 200 * mebibyte
	s := newSite(t)
	server := s.start("serve", "--max-upload=64MiB", "--max-workbook=64MiB", "--job-memory=256MiB")
	huge := server.uploadCohort(4000, 20).quick()
	for _, c := range []struct {
		name, path, flag string
		body             []byte
	}{
		{"1 GiB in gzip", "/v1/datasets/matrix", "--max-upload", expandingGzip(1024)},
		{"128 MiB in a workbook", "/v1/datasets/matrix", "--max-workbook", expandingWorkbook(128)},
		{"a line of 60 MiB", "/v1/datasets/matrix", "--max-line", bytes.Repeat([]byte("1"), 60*mebibyte)},
		{"60 MiB of JSON", huge.path(), "--max-body", bytes.Repeat([]byte(" "), 60*mebibyte)},
		{"4,000 patients", huge.path(), "--job-memory", []byte(huge.body)},
	} {
		started := time.Now()
		conn := server.open(http.MethodPost, c.path, len(c.body))
		go func() { _, _ = conn.Write(c.body) }() // the server hangs up before the end
		checkRefusal(t, readRefusal(t, conn), problem.LimitExceeded, c.flag)
		took := time.Since(started).Round(time.Millisecond)
		if t.Logf("%s: refused in %s; at most %d MiB so far", c.name, took, server.peakMemory()/mebibyte); took > 10*time.Second || server.peakMemory() > memoryCap {
			t.Error("that is too slow or too large")
		}
	}
	s.checkNoTemporaryFiles()
}

// expandingGzip is a matrix of so many mebibytes. Gzip members can be joined, so one is made and repeated.
func expandingGzip(mebibytes int) []byte {
	member := func(text string) []byte {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		must(io.WriteString(w, text))
		w.Close()
		return out.Bytes()
	}
	header, row := "gene", "A"
	for sample := range 127 {
		header, row = fmt.Sprint(header, ",s", sample), row+",1.23456"
	}
	return append(member(header+"\n"), bytes.Repeat(member(strings.Repeat(row+"\n", mebibyte/len(row))), mebibytes)...)
}

func expandingWorkbook(mebibytes int) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	sheet, rows := must(archive.Create("xl/worksheets/sheet1.xml")), bytes.Repeat([]byte("<row>    </row>\n"), mebibyte/16)
	for range mebibytes {
		must(sheet.Write(rows))
	}
	archive.Close()
	return out.Bytes()
}

func readRefusal(t *testing.T, conn io.Reader) error {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	check(t, err)
	defer response.Body.Close()
	refusal := new(model.Problem)
	check(t, json.NewDecoder(response.Body).Decode(refusal))
	return refusal
}
