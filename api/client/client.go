// Package client calls Nacre over HTTP, for nacre run, the benchmarks and the tests.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

// A Client holds a server's address, such as http://127.0.0.1:8080, and a key.
type Client struct{ URL, Key string }

// Like curl, it asks for no compression. It keeps enough connections for tests with many callers.
var transport = &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 64, WriteBufferSize: 256 << 10}

// CloseIdleConnections closes the connections that all clients keep for reuse.
func CloseIdleConnections() { transport.CloseIdleConnections() }

// Do sends a request with the client's key.
func (c Client) Do(request *http.Request) (*http.Response, error) {
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	return transport.RoundTrip(request)
}

// Call returns the body of the answer. A refusal is an [*model.Problem].
func (c Client) Call(ctx context.Context, method, path string, body io.Reader) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, body)
	if err != nil {
		return nil, err
	}
	if file, ok := body.(*io.SectionReader); ok {
		request.ContentLength = file.Size()
	}
	var answer bytes.Buffer
	err = c.Copy(&answer, request)
	return answer.Bytes(), err
}

// Copy sends a request, and streams the body of the answer to w. A refusal is an [*model.Problem].
func (c Client) Copy(w io.Writer, request *http.Request) error {
	response, err := c.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode < http.StatusMultipleChoices {
		_, err = io.Copy(w, response.Body)
		return err
	}
	refusal := new(model.Problem)
	err = json.NewDecoder(response.Body).Decode(refusal)
	if err != nil || refusal.Detail == "" { // a proxy's answer
		detail := fmt.Sprintf("%s %s: %s", request.Method, request.URL.Path, response.Status)
		return &model.Problem{Status: response.StatusCode, Detail: detail}
	}
	return refusal
}

// JSON is [Client.Call] for an answer of type T.
func JSON[T any](ctx context.Context, c Client, method, path string, body io.Reader) (value T, err error) {
	answer, err := c.Call(ctx, method, path, body)
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}

// Upload stores a dataset. The route is its kind and options, such as "matrix?name=mrna".
func (c Client) Upload(ctx context.Context, route string, content io.Reader) (model.Dataset, error) {
	return JSON[model.Dataset](ctx, c, http.MethodPost, "/v1/datasets/"+route, content)
}

// UploadFile is [Client.Upload] for a file.
func (c Client) UploadFile(ctx context.Context, route, path string) (model.Dataset, error) {
	file, err := os.Open(path)
	if err != nil {
		return model.Dataset{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return model.Dataset{}, err
	}
	return c.Upload(ctx, route, io.NewSectionReader(file, 0, info.Size()))
}

// Run submits a request, which is JSON, and waits for the job. A job's failure is an error.
func (c Client) Run(ctx context.Context, kind model.JobKind, request string) (model.Job, error) {
	job, err := JSON[model.Job](ctx, c, http.MethodPost, "/v1/jobs/"+string(kind)+"?wait=300", strings.NewReader(request))
	for err == nil && !job.State.Ended() {
		job, err = JSON[model.Job](ctx, c, http.MethodGet, "/v1/jobs/"+job.ID+"?wait=300", nil)
	}
	if err == nil && job.Error != nil {
		err = job.Error
	}
	return job, err
}

// Submit is [Client.Run] for one of the model's requests. Start from [model.Default].
func (c Client) Submit(ctx context.Context, kind model.JobKind, request model.Request) (model.Job, error) {
	return c.Run(ctx, kind, string(model.Encode(request)))
}

// Rows reads a job's table. The query may be empty.
func Rows[Row any](ctx context.Context, c Client, job model.Job, table result.Table[Row], query string) ([]Row, error) {
	rows, err := JSON[model.Table[Row]](ctx, c, http.MethodGet, fmt.Sprintf("/v1/jobs/%s/%s?%s", job.ID, table, query), nil)
	return rows.Items, err
}

// Layers writes the field "layers" of a request, with the defaults for each of the datasets.
func Layers(datasets ...string) string {
	layers := make([]string, len(datasets))
	for i, id := range datasets {
		layers[i] = fmt.Sprintf(`{"dataset": %q}`, id)
	}
	return `"layers": [` + strings.Join(layers, ", ") + "]"
}
