package runner

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var unsafeInNames = regexp.MustCompile(`^[.-]|[^\pL\pN._-]`)

// safeName makes any text the name of one visible file.
func safeName(text string) string {
	const longest = 150 // bytes, which leaves room for endings
	name := unsafeInNames.ReplaceAllString(text, "_")
	return cmp.Or(strings.ToValidUTF8(name[:min(len(name), longest)], ""), "_")
}

// safeNames keeps the names apart, even on a disk that ignores case.
func safeNames(texts []string) []string {
	names, taken := make([]string, len(texts)), map[string]bool{}
	for i, text := range texts {
		names[i] = safeName(text)
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprint(safeName(text), "_", n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}
