package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

const (
	// leadingRows is how many of a table's significant rows get files of their own.
	leadingRows = 3
	// widestSquare bounds a matrix of patients by patients, whose TSV then has about 300 MB.
	widestSquare = 5000
)

// A download is one result, or a part of one, in some formats.
type download struct {
	route, layer string
	file         string // without its extension
	formats      []string
	optional     bool // the job has no link to it, and may lack it
}

// download saves all that it can, and returns why it could not save the rest.
func (s *Session) download(ctx context.Context, p *Plan, job model.Job, into *folder) error {
	downloads, err := s.listDownloads(ctx, p, job)
	failures := []error{err}
	for _, d := range downloads {
		for _, format := range d.formats {
			file := d.file + "." + safeName(format)
			err := s.fetch(ctx, jobPath(job.ID), d, format, file, into)
			refusal, refused := errors.AsType[*model.Problem](err)
			switch {
			case err == nil, d.optional && problem.CodeOf(err) == problem.NotFound:
			case refused && (d.optional || isFigure(format)) && refusal.Status < http.StatusInternalServerError:
				s.say("There is no %s: %v", file, err)
			case refused:
				failures = append(failures, fmt.Errorf("%s is missing: %w", file, err))
			default:
				return errors.Join(append(failures, fmt.Errorf("%s and later files are missing: %w", file, err))...)
			}
		}
	}
	return errors.Join(failures...)
}

func (s *Session) fetch(ctx context.Context, job string, d download, format, file string, into *folder) error {
	query := url.Values{"format": {format}}
	if d.layer != "" {
		query.Set("layer", d.layer)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+job+"/"+d.route+"?"+query.Encode(), nil)
	if err != nil {
		return err
	}
	return s.patiently(ctx, func() error {
		return into.add(file, func(w io.Writer) error { return s.Copy(w, request) })
	})
}

func (s *Session) listDownloads(ctx context.Context, p *Plan, job model.Job) (downloads []download, err error) {
	huge := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(job.Links)) {
		formats := s.routes.formats(name)
		huge[name] = s.isHugeSquare(ctx, p, job, name)
		if huge[name] {
			s.say("Only drawing %s, which has over %d rows and columns.", name, widestSquare)
			formats = figuresAmong(formats)
		}
		downloads = append(downloads, download{route: name, file: safeName(name), formats: formats})
		ofRows, failure := s.rowDownloads(ctx, job, name)
		downloads, err = append(downloads, ofRows...), errors.Join(err, failure)
	}
	var request jsonObject
	err = errors.Join(err, json.Unmarshal(job.Request, &request))
	layers := layerNames(request)
	for _, declared := range p.kind.Results {
		linked := job.Links[declared.Name] != ""
		if !declared.Unlisted && (!linked || huge[declared.Name] || len(layers) < 2) {
			continue
		}
		for i, file := range safeNames(layers) {
			downloads = append(downloads, download{
				route: declared.Name, layer: layers[i], file: path.Join(declared.Name, file),
				formats: s.routes.layerFormats(declared), optional: true,
			})
		}
	}
	return downloads, err
}

func (s *Session) isHugeSquare(ctx context.Context, p *Plan, job model.Job, name string) bool {
	declared, known := p.kind.Result(name)
	if !known || declared.Row != nil {
		return false
	}
	ids, err := get[model.MatrixIDs](ctx, s, jobPath(job.ID)+"/"+name+"?limit=1")
	return err == nil && ids.Features == nil && len(ids.Samples) > widestSquare
}

// rowDownloads covers the first row of a table, and its most significant ones. All could be thousands of figures.
func (s *Session) rowDownloads(ctx context.Context, job model.Job, table string) (downloads []download, err error) {
	templates := s.routes.ofRows(table)
	if templates == nil {
		return nil, nil
	}
	var ids []string
	for _, query := range []string{"limit=1", fmt.Sprintf("max_q=%g&sort=p_value&limit=%d", significance.Level, leadingRows)} {
		rows, err := get[model.Table[struct{ ID string }]](ctx, s, jobPath(job.ID)+"/"+table+"?"+query)
		if err != nil {
			return nil, fmt.Errorf("listing %s: %w", table, err)
		}
		for _, row := range rows.Items {
			if !slices.Contains(ids, row.ID) {
				ids = append(ids, row.ID)
			}
		}
	}
	for i, file := range safeNames(ids) {
		for _, template := range templates {
			_, rest, _ := strings.Cut(template, "}")
			downloads = append(downloads, download{
				route:   table + "/" + url.PathEscape(ids[i]) + rest,
				file:    path.Join(safeName(table), safeName(file+strings.ReplaceAll(rest, "/", "-"))),
				formats: s.routes.formats(template), optional: true,
			})
		}
	}
	return downloads, nil
}
