package network

import (
	"cmp"
	"encoding/xml"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/result"
)

// An attribute is a column of the nodes or of the edges. A row whose value is "" lacks it.
type attribute[Row any] struct {
	name, kind string
	value      func(Row) string
}

var (
	nodeAttributes = []attribute[result.Gene]{
		{"module", "int", func(g result.Gene) string { return strconv.Itoa(int(g.Module)) }},
		{"role", "string", func(g result.Gene) string { return string(g.Role) }},
		{"membership", "double", func(g result.Gene) string { return number(g.Membership) }},
		{"kme", "double", func(g result.Gene) string { return number(g.KME) }},
		{"connectivity", "double", func(g result.Gene) string { return number(g.Connectivity) }},
	}
	edgeAttributes = []attribute[result.Edge]{
		{"weight", "double", func(e result.Edge) string { return number(e.Weight) }},
		{"similarity", "double", func(e result.Edge) string { return number(e.Similarity) }},
		{"layers", "string", func(e result.Edge) string { return strings.Join(e.Layers, ",") }},
		{"prior_score", "double", func(e result.Edge) string { return number(e.PriorScore) }},
		{"priors", "string", func(e result.Edge) string { return strings.Join(e.Priors, ",") }},
	}
)

func number(n result.Number) string {
	if n.IsNull() {
		return ""
	}
	return string(result.AppendFloat(nil, float64(n), 64))
}

// The elements of GraphML.
type (
	key struct {
		ID   string `xml:"id,attr"`
		For  string `xml:"for,attr"`
		Name string `xml:"attr.name,attr"`
		Type string `xml:"attr.type,attr"`
	}
	data struct {
		Key   string `xml:"key,attr"`
		Value string `xml:",chardata"`
	}
	node struct {
		ID   string `xml:"id,attr"`
		Data []data `xml:"data"`
	}
	edge struct {
		Source string `xml:"source,attr"`
		Target string `xml:"target,attr"`
		Data   []data `xml:"data"`
	}
)

func keysOf[Row any](element string, attributes []attribute[Row]) (keys []key) {
	for _, a := range attributes {
		keys = append(keys, key{ID: a.name, For: element, Name: a.name, Type: a.kind})
	}
	return keys
}

func dataOf[Row any](row Row, attributes []attribute[Row]) (values []data) {
	for _, a := range attributes {
		if value := a.value(row); value != "" {
			values = append(values, data{a.name, value})
		}
	}
	return values
}

// A Graph is some edges, and the genes that they may join. Its rows are read as it is written.
type Graph struct {
	Genes      iter.Seq[result.Gene]
	Edges      iter.Seq[result.Edge] // read twice
	Undirected bool
}

// WriteGraphML writes the edges and their genes. A node's id is its gene, which Cytoscape takes for its name.
func (g Graph) WriteGraphML(w io.Writer) error {
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	document := struct {
		XMLName xml.Name `xml:"http://graphml.graphdrawing.org/xmlns graphml"`
		Keys    []key    `xml:"key"`
		Graph   Graph    `xml:"graph"`
	}{Keys: append(keysOf("node", nodeAttributes), keysOf("edge", edgeAttributes)...), Graph: g}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", " ")
	return cmp.Or(encoder.Encode(document), encoder.Close())
}

// MarshalXML implements [xml.Marshaler]. The nodes come first, as Cytoscape needs.
func (g Graph) MarshalXML(encoder *xml.Encoder, start xml.StartElement) error {
	direction := "directed"
	if g.Undirected {
		direction = "undirected"
	}
	start.Attr = []xml.Attr{{Name: xml.Name{Local: "id"}, Value: "modules"}, {Name: xml.Name{Local: "edgedefault"}, Value: direction}}
	if err := encoder.EncodeToken(start); err != nil {
		return err
	}
	linked := map[string]bool{}
	for e := range g.Edges {
		linked[e.Gene], linked[e.Neighbor] = true, true
	}
	for gene := range g.Genes {
		if !linked[gene.Gene] {
			continue
		}
		if err := encoder.Encode(node{gene.Gene, dataOf(gene, nodeAttributes)}); err != nil {
			return err
		}
	}
	for e := range g.Edges {
		if err := encoder.Encode(edge{e.Gene, e.Neighbor, dataOf(e, edgeAttributes)}); err != nil {
			return err
		}
	}
	return encoder.EncodeToken(start.End())
}
