package ontology

import (
	"bytes"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// An entry is a term as the file has it.
type entry struct {
	id, name                        string
	parents, otherIDs, replacements []string
}

type collector struct {
	file    *table.Reader
	entries []entry
	places  map[string]int32
}

// readOBO follows is_a and part_of, the relations along which an annotation stays true.
func (c *collector) readOBO() (version string, err error) {
	var term entry
	stanza := ""
	for line, more := c.file.TextLine(); more; line, more = c.file.TextLine() {
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte("[")) {
			c.add(term)
			term, stanza = entry{}, string(plainValue(line))
			continue
		}
		tag, value, _ := bytes.Cut(line, []byte(":"))
		switch {
		case stanza == "" && string(tag) == "data-version":
			version = c.file.Keep(plainValue(value))
		case stanza == "[Term]":
			c.readTag(&term, string(tag), value)
		}
	}
	c.add(term)
	return version, c.file.Err
}

func (c *collector) readTag(term *entry, tag string, value []byte) {
	switch tag {
	case "id":
		term.id = c.file.Keep(plainValue(value))
	case "name":
		term.name = c.file.Keep(plainValue(value))
	case "is_a":
		term.parents = append(term.parents, c.keepWords(plainValue(value))...)
	case "relationship":
		if parent, isPart := bytes.CutPrefix(plainValue(value), []byte("part_of ")); isPart {
			term.parents = append(term.parents, c.keepWords(parent)...)
		}
	case "alt_id":
		term.otherIDs = append(term.otherIDs, c.keepWords(plainValue(value))...)
	case "replaced_by":
		term.replacements = append(term.replacements, c.keepWords(plainValue(value))...)
	}
}

// plainValue undoes escapes, and drops a comment and any modifiers in braces.
func plainValue(value []byte) []byte {
	var plain []byte
	for i := 0; i < len(value); i++ {
		switch {
		case value[i] == '\\' && i+1 < len(value):
			i++
			if slices.Contains([]byte("ntW"), value[i]) {
				plain = append(plain, ' ')
				continue
			}
		case (value[i] == '!' || value[i] == '{') && i > 0 && value[i-1] == ' ':
			return bytes.TrimSpace(plain)
		}
		plain = append(plain, value[i])
	}
	return bytes.TrimSpace(plain)
}

func (c *collector) keepWords(text []byte) (words []string) {
	for word := range bytes.FieldsSeq(text) {
		words = append(words, c.file.Keep(word))
	}
	return words
}

// add joins the stanzas of one term, as OBO says.
func (c *collector) add(e entry) {
	const entryBytes = 400 // here and in the dataset, beside its texts
	if e.id == "" {
		return
	}
	place, seen := c.places[e.id]
	if !seen {
		c.file.Hold(entryBytes)
		c.places[e.id], c.entries = int32(len(c.entries)), append(c.entries, e)
		return
	}
	first := &c.entries[place]
	first.parents, first.otherIDs = append(first.parents, e.parents...), append(first.otherIDs, e.otherIDs...)
	first.replacements = append(first.replacements, e.replacements...)
	if first.name == "" {
		first.name = e.name
	}
}

// finish numbers the parents. An obsolete term with one replacement becomes another id of that.
func (c *collector) finish() *dataset.Ontology {
	o := &dataset.Ontology{Terms: make([]dataset.Term, len(c.entries))}
	var unknown ingest.Tally
	for i, e := range c.entries {
		term := &o.Terms[i]
		term.ID, term.Name, term.OtherIDs = e.id, e.name, append(term.OtherIDs, e.otherIDs...)
		for _, id := range e.parents {
			parent, known := c.places[id]
			if !known {
				unknown.Add([]byte(id))
				continue
			}
			term.Parents = append(term.Parents, parent)
		}
		slices.Sort(term.Parents)
		term.Parents = slices.Compact(term.Parents)
		if len(e.replacements) != 1 {
			continue
		}
		if successor, known := c.places[e.replacements[0]]; known {
			o.Terms[successor].OtherIDs = append(o.Terms[successor].OtherIDs, e.id)
		}
	}
	unknown.Note(&c.file.Notes, "unknown_parents", "Links to parents that the file does not define were left out.")
	return o
}
