package workbook

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/nacre-omics/nacre/service/ingest"
)

func (b *book) find(name string) *zip.File {
	for _, file := range b.archive.File {
		if strings.EqualFold(strings.ReplaceAll(file.Name, `\`, "/"), name) {
			return file
		}
	}
	return nil
}

func (b *book) unzip(name string) (io.Reader, error) {
	file := b.find(name)
	if file == nil {
		return nil, fmt.Errorf("it lacks the part %q", name)
	}
	return file.Open() // which holds nothing that needs closing
}

// A part is one of the archive's XML files. It is read in items, such as rows, each within the line limit.
type part struct {
	*book
	in      io.Reader
	decoder *xml.Decoder
	item    int // bytes read since startItem
	depth   int
}

func (b *book) openPart(name string) (*part, error) {
	in, err := b.unzip(name)
	p := &part{book: b, in: in}
	p.decoder = xml.NewDecoder(bufio.NewReaderSize(p, readAhead))
	return p, err
}

const readAhead = 16 << 10

func (p *part) startItem() { p.item = 0 }

// Read feeds the decoder.
func (p *part) Read(buffer []byte) (int, error) {
	const growth = 12 // an attribute of 5 bytes becomes an xml.Attr of 48
	if p.item > p.limits.LineBytes+2*readAhead {
		return 0, ingest.TooLarge("A row of the workbook", int64(p.limits.LineBytes), "--max-line")
	}
	if err := p.memory.Raise(&p.tokenPeak, growth*p.item); err != nil {
		return 0, err
	}
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := p.in.Read(buffer)
	p.item += n
	return n, err
}

// token returns io.EOF only at the end of a whole document whose checksum is right.
func (p *part) token() (xml.Token, error) {
	token, err := p.decoder.RawToken()
	switch token.(type) {
	case xml.StartElement:
		p.depth++
	case xml.EndElement:
		p.depth--
	}
	if p.depth < 0 || p.depth > 0 && errors.Is(err, io.EOF) {
		return nil, io.ErrUnexpectedEOF
	}
	return token, err
}

// An element is a start tag.
type element xml.StartElement

func (e element) attribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e element) is(flag string) bool { return e.attribute(flag) == "1" || e.attribute(flag) == "true" }

// child returns the next element below the given depth, or io.EOF once the element at that depth ends.
func (p *part) child(depth int) (element, error) {
	for {
		token, err := p.token()
		if err != nil {
			return element{}, err
		}
		if start, ok := token.(xml.StartElement); ok {
			return element(start), nil
		}
		if p.depth < depth {
			return element{}, io.EOF
		}
	}
}

// each visits the elements inside the one that has just started.
func (p *part) each(visit func(element) error) error {
	for depth := p.depth; ; {
		e, err := p.child(depth)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(e)
		}
		if err != nil {
			return err
		}
	}
}

// appendText appends the text of the element that has just started.
func (p *part) appendText(text []byte) ([]byte, error) {
	for depth := p.depth; p.depth >= depth; {
		token, err := p.token()
		if err != nil {
			return nil, err
		}
		if characters, ok := token.(xml.CharData); ok {
			text = append(text, characters...)
		}
	}
	return text, nil
}

// eachElement visits all the elements of a part, each as an item.
func (b *book) eachElement(name string, visit func(element) error) error {
	p, err := b.openPart(name)
	if err != nil {
		return err
	}
	return p.each(func(e element) error {
		p.startItem()
		return visit(e)
	})
}
