package table

import (
	"slices"
	"strings"
	"unicode"
)

// NameKey makes header names match whatever their case, spaces and punctuation. It keeps what
// could be a delimiter, so that an uncut line matches no name.
func NameKey(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '\u00a0', '\r', '\n', '.', '_', '-', '#', '(', ')', '[', ']':
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// NameKeys returns the [NameKey] of each name.
func NameKeys(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = NameKey(name)
	}
	return keys
}

// A Vocabulary lists the usual names of a column as keys, the best first.
type Vocabulary []string

// Words makes a vocabulary of keys that spaces divide.
func Words(names string) Vocabulary { return strings.Fields(names) }

// Has reports whether key is one of the names.
func (v Vocabulary) Has(key string) bool { return slices.Contains(v, key) }

// Find returns the column with the best name.
func (v Vocabulary) Find(keys []string) int {
	for _, word := range v {
		if i := slices.Index(keys, word); i >= 0 {
			return i
		}
	}
	return NoColumn
}

// Mentions reports whether one of the cells is a column that an option names.
func Mentions(cells []string, options ...string) bool {
	return slices.ContainsFunc(options, func(name string) bool {
		return name != "" && !IsInteger([]byte(name)) && slices.Contains(NameKeys(cells), NameKey(name))
	})
}

// HasWord reports whether one of the words of a name, as "mean" in "Mean_tumour", is in the vocabulary.
func (v Vocabulary) HasWord(name string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), IsSeparator) {
		if v.Has(word) {
			return true
		}
	}
	return false
}

// IsSeparator reports whether a character parts the words of a name.
func IsSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Skeleton is a name in lower case and without its digits, which ctrl_1 and Ctrl_12 share.
func Skeleton(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
