//go:build linux

package operations

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

func (p *process) dial() net.Conn {
	conn, err := net.Dial("tcp", strings.TrimPrefix(p.URL, "http://"))
	check(p.t, err)
	p.t.Cleanup(func() { conn.Close() })
	check(p.t, conn.SetDeadline(time.Now().Add(patience)))
	return conn
}

// open sends the headers of a request, and leaves its body and its answer to the caller.
func (p *process) open(method, path string, length int) net.Conn {
	conn := p.dial()
	_, err := fmt.Fprintf(conn, "%s %s HTTP/1.1\r\nHost: nacre\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n", method, path, p.Key, length)
	check(p.t, err)
	return conn
}

func TestOnlyStalledClientsAreCutOff(t *testing.T) {
	t.Parallel()
	const timeout = 1500 * time.Millisecond
	s := newSite(t)
	server := s.start("serve", "--workers=0", "--stall-timeout", timeout.String())
	data, large := server.uploadCohort(30, 120), cohort(150, 18000)[0].Content // more than the sockets' buffers hold
	stored, err := server.Upload(t.Context(), "matrix", bytes.NewReader(large))
	check(t, err)

	inHeaders := server.dial()
	must(io.WriteString(inHeaders, "GET /healthz HTTP/1.1\r\nHost: na"))
	inUpload := server.open(http.MethodPost, "/v1/datasets/matrix", len(large))
	must(inUpload.Write(large[:100_000]))
	inJSON := server.open(http.MethodPost, data.quick().path(), 100)
	inDownload := server.open(http.MethodGet, "/v1/datasets/"+stored.ID+"/content", 0)

	if _, err := server.Upload(t.Context(), "matrix", trickle(large, 30, timeout/15)); err != nil {
		t.Errorf("a slow, steady upload: %v", err)
	}
	started := time.Now()
	if call[model.Job](server, http.MethodPost, data.quick().path()+"?wait=2", data.quick().body); time.Since(started) < 2*time.Second {
		t.Errorf("wait=2 was cut off after %s", time.Since(started))
	}

	if _, err := io.ReadAll(inHeaders); err != nil {
		t.Errorf("stalled headers: %v", err)
	}
	checkRefusal(t, readRefusal(t, inUpload), problem.Timeout, "--stall-timeout")
	checkRefusal(t, readRefusal(t, inJSON), problem.Timeout, "--stall-timeout")
	eventually(t, "the download is cut off", func() bool { return bytes.Contains(server.output(), []byte("/content")) })
	if received, _ := io.Copy(io.Discard, inDownload); received > int64(len(large))/2 {
		t.Errorf("the stalled download got %d bytes", received)
	}
	if got := len(server.datasets()); got != len(data)+2 {
		t.Errorf("%d datasets are visible, want %d", got, len(data)+2)
	}
	s.checkNoTemporaryFiles()
}
