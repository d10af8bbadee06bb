package runner

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

// upload returns the id of a file's dataset, and sends the file only if the server lacks it.
func (s *Session) upload(ctx context.Context, in *input) (string, error) {
	file, err := os.Open(in.File)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, size, err := hashOf(interruptible{ctx, file})
	if err != nil {
		return "", err
	}
	query := in.options()
	query.Set("name", in.Name)
	path := "/v1/datasets/" + string(in.kind()) + "?" + query.Encode()
	// The same bytes make another dataset under other options or another release. The file's name hints at its layout.
	key := fingerprint(content, path, filepath.Base(in.File), s.version)
	stored := s.remembered(ctx, key)
	if stored.SHA256 == content {
		s.say("%s is already on the server.", in.Name)
		return stored.ID, nil
	}
	s.say("Uploading %s (%s).", in.Name, humanize.IBytes(uint64(size)))
	stored, err = ask[model.Dataset](ctx, s, func() (*http.Request, error) { return s.postFile(ctx, path, key, file, size) })
	switch code := problem.CodeOf(err); {
	case err != nil && (code == problem.InvalidFile || code == problem.InvalidRequest):
		return "", in.refused(err)
	case err != nil:
		return "", fmt.Errorf("%s: %w", in.File, err)
	case stored.SHA256 != content:
		return "", fmt.Errorf("%s changed while it was read", in.File)
	}
	s.remember(key, stored)
	return stored.ID, nil
}

// postFile streams a form, which carries the file's name.
func (s *Session) postFile(ctx context.Context, path, key string, file *os.File, size int64) (*http.Request, error) {
	var frame bytes.Buffer
	form := multipart.NewWriter(&frame)
	if _, err := form.CreateFormFile("file", filepath.Base(file.Name())); err != nil {
		return nil, err
	}
	headBytes := int64(frame.Len())
	if err := form.Close(); err != nil {
		return nil, err
	}
	request, err := s.post(ctx, path, key, io.MultiReader(io.LimitReader(&frame, headBytes), io.NewSectionReader(file, 0, size), &frame))
	if err != nil {
		return nil, err
	}
	request.ContentLength = int64(frame.Len()) + size
	request.Header.Set("Content-Type", form.FormDataContentType())
	return request, nil
}

// remembered finds an earlier upload, if the server still has it. A search by hash would not do,
// since a dataset does not show the options that it was read with.
func (s *Session) remembered(ctx context.Context, key string) model.Dataset {
	stored, known := s.uploaded[key]
	if known || s.cache == "" {
		return stored
	}
	id, err := os.ReadFile(s.cachePath(key))
	if err == nil {
		stored, _ = get[model.Dataset](ctx, s, "/v1/datasets/"+url.PathEscape(string(id)))
	}
	return stored
}

// remember may fail. The file is then sent again, and its Idempotency-Key keeps the server from storing it twice.
func (s *Session) remember(key string, stored model.Dataset) {
	s.uploaded[key] = stored
	if s.cache != "" && os.MkdirAll(s.cache, 0o700) == nil {
		_ = os.WriteFile(s.cachePath(key), []byte(stored.ID), 0o600)
	}
}

func (s *Session) cachePath(key string) string {
	return filepath.Join(s.cache, fingerprint(s.URL, key))
}

func fingerprint(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(model.Encode(parts)))
}

func hashOf(content io.Reader) (sum string, size int64, err error) {
	hash := sha256.New()
	size, err = io.Copy(hash, content)
	return hex.EncodeToString(hash.Sum(nil)), size, err
}

// An interruptible reader fails once its context has ended.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptible) Read(buffer []byte) (int, error) {
	if r.ctx.Err() != nil {
		return 0, r.ctx.Err()
	}
	return r.reader.Read(buffer)
}
