package workbook

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A numberFormat is as much of a cell's format as changes what its number means. The zero value
// stands for all that only round or decorate, which are ignored.
type numberFormat struct {
	dateLayout string // for package time
	idPattern  string // each 0 is a digit, as in 0000 or P-000
}

const (
	isoDate   = "2006-01-02"
	dayMonth  = "2-Jan" // what MARCH2 and SEPT9 turn into
	monthYear = "Jan-06"
)

// builtInFormat knows the formats that have only a number (ECMA-376 part 1, 18.8.30).
func builtInFormat(id int) numberFormat {
	switch {
	case id == 16:
		return numberFormat{dateLayout: dayMonth}
	case id == 17:
		return numberFormat{dateLayout: monthYear}
	case id == 14, id == 15, id == 22, id >= 27 && id <= 31, id == 36, id == 50, id == 51, id == 54, id == 57, id == 58:
		return numberFormat{dateLayout: isoDate}
	}
	return numberFormat{}
}

var (
	literals  = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	idPattern = regexp.MustCompile(`^(\pL[\pL\d_-]*0|0[0-]*0)$`)
	unquote   = strings.NewReplacer(`"`, "", `\`, "")
)

func parseFormat(code string) numberFormat {
	code, _, _ = strings.Cut(code, ";")
	shown, symbols := unquote.Replace(code), strings.ToLower(literals.ReplaceAllString(code, ""))
	switch {
	case strings.EqualFold(shown, "d-mmm"):
		return numberFormat{dateLayout: dayMonth}
	case strings.Contains(symbols, "0") && idPattern.MatchString(shown):
		return numberFormat{idPattern: shown}
	case symbols != "standard" && !strings.ContainsAny(symbols, "0#") && (strings.ContainsAny(symbols, "yd") || strings.Contains(symbols, "mmm")):
		return numberFormat{dateLayout: isoDate}
	}
	return numberFormat{}
}

func (b *book) readFormats(name string) error {
	if b.find(name) == nil {
		return nil
	}
	custom, list := map[int]numberFormat{}, ""
	return b.eachElement(name, func(e element) error {
		id, _ := strconv.Atoi(e.attribute("numFmtId")) // without one, it is General
		switch tag := e.Name.Local; {
		case tag == "numFmts" || tag == "cellStyleXfs" || tag == "cellXfs" || tag == "dxfs":
			list = tag
		case tag == "numFmt" && list == "numFmts":
			custom[id] = parseFormat(e.attribute("formatCode"))
			return b.keep(itemBytes + len(custom[id].idPattern))
		case tag == "xf" && list == "cellXfs":
			format, isCustom := custom[id]
			if !isCustom {
				format = builtInFormat(id)
			}
			b.formats = append(b.formats, format)
			return b.keep(itemBytes)
		}
		return nil
	})
}

// number returns a numeric cell: a date or an id as the sheet shows it, and else every digit.
func (b *book) number(stored string, style int) Cell {
	const lastDay = 2_958_465 // of the year 9999
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return Cell{Text: stored}
	}
	var format numberFormat
	if style >= 0 && style < len(b.formats) {
		format = b.formats[style]
	}
	switch {
	case format.dateLayout != "" && value >= 0 && value <= lastDay:
		return Cell{Text: b.date(value, format.dateLayout)}
	case value == math.Trunc(value) && strings.Trim(stored, "0123456789") == "":
		return Cell{Text: fillPattern(format.idPattern, stored)}
	case value == math.Trunc(value) && value >= 0 && value < 1e21:
		return Cell{Text: fillPattern(format.idPattern, strconv.FormatFloat(math.Abs(value), 'f', -1, 64))}
	case math.Abs(value) < 1e-6 || math.Abs(value) >= 1e21:
		return Cell{Text: stored, IsNumber: true}
	}
	return Cell{Text: strconv.FormatFloat(value, 'f', -1, 64), IsNumber: true}
}

func (b *book) date(days float64, layout string) string {
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if b.from1904 {
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	whole, fraction := math.Modf(days)
	if fraction != 0 && layout == isoDate {
		layout = time.DateTime
	}
	sinceMidnight := time.Duration(fraction * float64(24*time.Hour)).Round(time.Second)
	return start.AddDate(0, 0, int(whole)).Add(sinceMidnight).Format(layout)
}

// fillPattern puts digits in place of the pattern's last zeros. Any left over go before the first.
func fillPattern(pattern, digits string) string {
	if pattern == "" {
		return digits
	}
	filled, first := []byte(pattern), len(pattern)
	for i := len(filled) - 1; i >= 0 && digits != "" && (filled[i] == '0' || filled[i] == '-'); i-- {
		if filled[i] == '0' {
			filled[i], digits, first = digits[len(digits)-1], digits[:len(digits)-1], i
		}
	}
	return string(filled[:first]) + digits + string(filled[first:])
}
