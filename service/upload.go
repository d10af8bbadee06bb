package service

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
	"io"
	"regexp"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/interactions"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/store"
)

// An Upload is a file on its way in.
type Upload struct {
	Body           io.Reader
	Name, FileName string // either may be empty
	IdempotencyKey string
}

// UploadMatrix parses and stores a matrix.
func (w *Workspace) UploadMatrix(ctx context.Context, u Upload, opts matrix.Options) (Dataset, error) {
	var spooled *matrix.Spooled
	defer func() {
		if spooled != nil {
			spooled.Close()
		}
	}()
	return w.upload(ctx, dataset.KindMatrix, u, document(opts), func(source ingest.Source) ([]store.Stream, anyReport, error) {
		var report ingest.Report[dataset.MatrixSummary]
		var err error
		if spooled, report, err = matrix.Read(ctx, source, opts); err != nil {
			return nil, anyReport{}, err
		}
		return []store.Stream{
			{Name: dataset.ContentStream, Write: dataset.Encoder(&spooled.Matrix)},
			{Name: dataset.ValuesStream, Write: func(w io.Writer) error {
				_, err := io.Copy(w, spooled.Values())
				return err
			}},
		}, encodeReport(report), nil
	})
}

// UploadClinical parses and stores a clinical table.
func (w *Workspace) UploadClinical(ctx context.Context, u Upload, opts clinical.Options) (Dataset, error) {
	return w.upload(ctx, dataset.KindClinical, u, document(opts), whole(ctx, clinical.Read, opts))
}

// UploadInteractions parses and stores a table of pairs.
func (w *Workspace) UploadInteractions(ctx context.Context, u Upload, opts interactions.Options) (Dataset, error) {
	return w.upload(ctx, dataset.KindInteractions, u, document(opts), whole(ctx, interactions.Read, opts))
}

// UploadGeneSets parses and stores a library of gene sets.
func (w *Workspace) UploadGeneSets(ctx context.Context, u Upload, opts genesets.Options) (Dataset, error) {
	return w.upload(ctx, dataset.KindGeneSets, u, document(opts), whole(ctx, genesets.Read, opts))
}

// anyReport is the report of any kind of dataset.
type anyReport = ingest.Report[json.RawMessage]

func encodeReport[Summary any](report ingest.Report[Summary]) anyReport {
	return anyReport{Summary: document(report.Summary), Notes: report.Notes}
}

type parser func(ingest.Source) ([]store.Stream, anyReport, error)

// whole adapts a reader whose content is held in memory.
func whole[C dataset.Content, Options, Summary any](ctx context.Context, read func(context.Context, ingest.Source, Options) (*C, ingest.Report[Summary], error), opts Options) parser {
	return func(source ingest.Source) ([]store.Stream, anyReport, error) {
		content, report, err := read(ctx, source, opts)
		return []store.Stream{{Name: dataset.ContentStream, Write: dataset.Encoder(content)}}, encodeReport(report), err
	}
}

// upload takes no database connection until the whole file has come, so a slow client pins none.
func (w *Workspace) upload(ctx context.Context, kind dataset.Kind, u Upload, options []byte, parse parser) (Dataset, error) {
	s := w.service
	leave, err := s.uploads.enter(ctx, 1)
	if err != nil {
		return Dataset{}, err
	}
	defer leave()
	digest := &digest{Hash: sha256.New()}
	body := io.TeeReader(u.Body, digest)
	content, report, err := parse(ingest.Source{Body: body, FileName: u.FileName, Limits: ingest.Limits{
		UploadBytes: s.Limits.UploadBytes, WorkbookBytes: s.Limits.WorkbookBytes, LineBytes: s.Limits.LineBytes,
		Features: s.Limits.Features, Samples: s.Limits.Samples,
	}})
	if err == nil {
		_, err = io.Copy(io.Discard, io.LimitReader(body, s.Limits.UploadBytes)) // the hash covers what follows the table too
	}
	if err == nil {
		err = w.stillAllowed(ctx)
	}
	if err != nil {
		return Dataset{}, err
	}
	record := store.Dataset{
		Kind: string(kind), Name: cmp.Or(u.Name, nameOfFile(u.FileName), string(kind)),
		Bytes: digest.bytes, SHA256: hex.EncodeToString(digest.Sum(nil)),
		Summary: report.Summary, Notes: document(append(result.Notes{}, report.Notes...)),
	}
	stored, err := s.commits.enter(ctx, 1)
	if err != nil {
		return Dataset{}, err
	}
	defer stored()
	retry := newRetry(u.IdempotencyKey, record.Kind, record.Name, record.SHA256, string(options))
	if record, err = w.data.AddDataset(ctx, record, retry, content); err != nil {
		return Dataset{}, err
	}
	return datasetOf(record)
}

type digest struct {
	hash.Hash
	bytes int64
}

func (d *digest) Write(p []byte) (int, error) {
	d.bytes += int64(len(p))
	return d.Hash.Write(p)
}

var extensions = regexp.MustCompile(`(?i)(\.(tsv|csv|txt|tab|xlsx|gmt|gct|gaf|sif))?(\.gz)?$`)

// nameOfFile turns "mrna.tsv.gz" into "mrna".
func nameOfFile(file string) string {
	return extensions.ReplaceAllString(strings.ToValidUTF8(strings.ReplaceAll(file, "\x00", ""), "\uFFFD"), "")
}

func newRetry(key string, request ...string) store.Retry {
	fingerprint := sha256.Sum256(document(request))
	return store.Retry{Key: key, Fingerprint: fingerprint[:]}
}
