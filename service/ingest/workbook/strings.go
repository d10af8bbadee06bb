package workbook

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// sharedStrings are the texts that cells refer to by number, end to end.
type sharedStrings struct {
	text strings.Builder
	ends []int32
}

func (s *sharedStrings) at(index string) (string, error) {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(s.ends) {
		return "", fmt.Errorf("it lacks the shared string %q", index)
	}
	start := int32(0)
	if i > 0 {
		start = s.ends[i-1]
	}
	return s.text.String()[start:s.ends[i]], nil
}

func (b *book) readStrings(name string) error {
	if b.find(name) == nil {
		return nil
	}
	p, err := b.openPart(name)
	if err != nil {
		return err
	}
	return p.each(func(e element) error {
		if e.Name.Local != "si" {
			return nil
		}
		p.startItem()
		text, err := p.richText()
		if err != nil {
			return err
		}
		b.strings.text.WriteString(text)
		b.strings.ends = append(b.strings.ends, int32(b.strings.text.Len()))
		return b.keep(len(text) + 4)
	})
}

// richText joins the runs of the string that has just started, without their phonetic guides.
func (p *part) richText() (string, error) {
	var text []byte
	err := p.each(func(e element) (err error) {
		switch e.Name.Local {
		case "t":
			text, err = p.appendText(text)
		case "rPh":
			_, err = p.appendText(nil)
		}
		return err
	})
	return decodeEscapes(string(text)), err
}

// escapedCharacter is how a workbook writes what XML cannot hold, such as _x000D_.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func decodeEscapes(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // the pattern has checked it
		return string(rune(code))
	})
}
