package service

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/scratch"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/store"
)

// An Upload is a file on its way in.
type Upload struct {
	Body           io.Reader
	Name, FileName string // either may be empty
	IdempotencyKey string
}

// Upload parses a file and stores it. The options are of the kind's own type.
//
// Until the whole file has come, only a [headStart] takes a database connection, so a slow client pins none.
func (w *Workspace) Upload(ctx context.Context, kind ingest.Kind, u Upload, options reflect.Value) (model.Dataset, error) {
	s := w.service
	name, err := u.nameOr(string(kind.Name))
	if err != nil {
		return model.Dataset{}, err
	}
	if u.IdempotencyKey == "" { // a retry may need no room
		if err := s.checkRoom(ctx, w.data); err != nil {
			return model.Dataset{}, err
		}
	}
	leave, err := w.enter(ctx, s.uploads, "concurrent uploads (--max-uploads)")
	if err != nil {
		return model.Dataset{}, err
	}
	defer leave()
	digest := &digest{Hash: sha256.New()}
	body := io.TeeReader(u.Body, digest)
	source := ingest.Source{Body: body, FileName: u.FileName, Limits: s.Limits.ofUploads()}
	source.Reserve = func(bytes int64) error { return w.NeedMore(ctx, bytes) }
	source.OpenDataset = study.ContentOpener(w.source())
	head := w.newHeadStart()
	defer head.close(ctx)
	source.Spooling = func(stream string, spool *scratch.Spool) { head.begin(ctx, stream, spool) }
	content, report, err := kind.Read(ctx, source, options)
	if err != nil {
		return model.Dataset{}, err
	}
	defer content.Close()
	if _, err := io.Copy(io.Discard, io.LimitReader(body, s.Limits.UploadBytes)); err != nil { // the hash covers what follows the table too
		return model.Dataset{}, err
	}
	head.finish()
	record := store.Dataset{
		Kind: string(kind.Name), Name: name,
		Bytes: digest.bytes, SHA256: hex.EncodeToString(digest.Sum(nil)),
		Summary: report.Summary, Notes: model.Encode(append(result.Notes{}, report.Notes...)),
	}
	fingerprint := sha256.Sum256(model.Encode([]string{record.Kind, record.Name, record.SHA256, string(model.Encode(options.Interface()))}))
	return w.commit(ctx, record, store.Retry{Key: u.IdempotencyKey, Fingerprint: fingerprint[:]}, content.Streams, head)
}

func (w *Workspace) commit(
	ctx context.Context, record store.Dataset, retry store.Retry, streams []codec.Writable, head *headStart,
) (model.Dataset, error) {
	if err := w.checkKey(ctx); err != nil {
		return model.Dataset{}, err
	}
	draft := head.draft
	if draft == nil {
		leave, err := w.enter(ctx, w.service.commits, "uploads to store")
		if err != nil {
			return model.Dataset{}, err
		}
		defer leave()
		if draft, err = w.data.NewDraft(ctx); err != nil {
			return model.Dataset{}, err
		}
		defer draft.Drop(ctx)
	}
	rest := slices.DeleteFunc(toStore(streams), func(s store.Stream) bool { return s.Name == head.stream })
	record, err := draft.Commit(ctx, record, retry, rest, w.service.Limits.StorageBytes)
	if err != nil {
		return model.Dataset{}, err
	}
	return datasetOf(record)
}

func (l Limits) ofUploads() ingest.Limits {
	return ingest.Limits{
		UploadBytes: l.UploadBytes, WorkbookBytes: l.WorkbookBytes, LineBytes: l.LineBytes, Features: l.Features, Samples: l.Samples,
	}
}

type digest struct {
	hash.Hash
	bytes int64
}

func (d *digest) Write(p []byte) (int, error) {
	d.bytes += int64(len(p))
	return d.Hash.Write(p)
}

var extensions = regexp.MustCompile(`(?i)(\.(tsv|csv|txt|tab|xlsx|gmt|gct|gaf|obo|sif))?(\.gz)?$`)

func (u Upload) nameOr(kind string) (string, error) {
	const longest = 200 // as for the parameter
	name := cmp.Or(u.Name, nameOfFile(u.FileName), kind)
	if utf8.RuneCountInString(name) > longest {
		return "", problem.Invalid("The file's name has over %d characters, which is too many for a dataset's. Give a shorter one, as in ?name=mrna.", longest)
	}
	return name, nil
}

// nameOfFile turns "mrna.tsv.gz" into "mrna".
func nameOfFile(file string) string {
	return extensions.ReplaceAllString(strings.ToValidUTF8(strings.ReplaceAll(file, "\x00", ""), "\uFFFD"), "")
}
