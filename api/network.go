package api

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"reflect"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/network"
	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

var undirectedParameter = openapi.Query("undirected", reflect.TypeFor[bool](),
	"Give each pair of genes once, with the weights of both directions added up.", "")

func isUndirected(query url.Values) bool {
	undirected, _ := strconv.ParseBool(query.Get(undirectedParameter.Name)) // it has been checked
	return undirected
}

// answerUndirected merges the edges before any filter, sort or page applies.
func (c *call) answerUndirected(t storedTable) (err error) {
	scratch := t.job.Study()
	defer scratch.Close()
	t.rows, err = study.Spool(scratch, network.Undirected(t.rows))
	if err != nil {
		return err
	}
	return c.answerTable(t)
}

func selectGenes(ctx context.Context, job *study.Results, query url.Values) (*table.Selection, error) {
	stream, err := job.Open(ctx, string(result.Genes))
	if err != nil {
		return nil, err
	}
	return table.Select(stream, reflect.TypeFor[result.Gene](), query)
}

func writeGraphML(ctx context.Context, w io.Writer, about subject, edges *table.Selection) error {
	genes, err := selectGenes(ctx, about.job, nil)
	if err != nil {
		return err
	}
	graph := network.Graph{
		Genes: table.Rows[result.Gene](genes), Edges: table.Rows[result.Edge](edges), Undirected: isUndirected(about.query),
	}
	err = graph.WriteGraphML(w)
	return cmp.Or(err, genes.Err(), edges.Err())
}

// drawNetwork draws the module of the first edge, or without any edges the one that was asked for.
func drawNetwork(ctx context.Context, about subject, rows *table.Selection) (figure.Figure, error) {
	edges := table.Rows[result.Edge](rows)
	module, _ := strconv.Atoi(about.query.Get("module"))
	for first := range edges {
		module = first.Module
		break
	}
	genes, err := selectGenes(ctx, about.job, url.Values{"module": {strconv.Itoa(module)}})
	if err != nil {
		return figure.Figure{}, err
	}
	members := slices.DeleteFunc(slices.Collect(table.Rows[result.Gene](genes)), func(g result.Gene) bool { return g.Module == 0 })
	drawing := figure.Network(module, members, edges)
	return drawing, cmp.Or(genes.Err(), rows.Err())
}
