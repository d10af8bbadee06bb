package prose

import (
	"regexp"
	"slices"
	"strings"
)

// accession matches ids such as GO:0000002, hsa04110, R-HSA-69278 and WP254.
var accession = regexp.MustCompile(`^[A-Za-z][A-Za-z-]{0,9}[:_]?\d{3,}$`)

// Term names a gene set, and prefers a description in words to an accession.
func Term(name, description string) string {
	said := strings.ToLower(strings.TrimSpace(description))
	inWords := !slices.Contains([]string{"", "na", "n/a", "null"}, said) && !strings.Contains(said, "://")
	if inWords && accession.MatchString(name) {
		return description
	}
	return name
}
