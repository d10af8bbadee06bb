package table

import (
	"bytes"
	"context"

	"github.com/nacre-omics/nacre/service/ingest"
)

// OpenText opens a file that may be lines of text, and no table. Call [Reader.TextLine], or else
// [Reader.AsTable] and go on as after [Open]. Close the reader when done.
func OpenText(ctx context.Context, source ingest.Source, encoding string) (*Reader, error) {
	t, err := openUnread(ctx, source, ingest.TableOptions{Encoding: encoding})
	if err != nil {
		return nil, err
	}
	if err := t.lines.lookAhead(); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// StartsWith reports whether the first line does.
func (t *Reader) StartsWith(prefix string) bool {
	return len(t.lines.ahead) > 0 && bytes.HasPrefix(t.lines.ahead[0].text, []byte(prefix))
}

// AsTable reads the head of a text that proves to be a table.
func (t *Reader) AsTable(isHeader headerTest) error { return t.readHead(0, isHeader) }

// TextLine returns the next line, which lasts until the one after. When it reports false, t.Err holds any fault.
func (t *Reader) TextLine() (text []byte, more bool) {
	if t.Err != nil {
		return nil, false
	}
	l, err := t.lines.next()
	if !isEnd(err) {
		t.Err = err
	}
	return l.text, err == nil
}
