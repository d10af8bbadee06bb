package sheet

import (
	"testing"

	"pgregory.net/rapid"
)

// The characters that start a formula are those of OWASP's page on CSV injection.
func TestEscape(t *testing.T) {
	for _, text := range []string{"=1+1", "+1", "-x", "@SUM(A1)", "\t=1", " =1", "'=1"} {
		if got := Escape(text); got != "'"+text {
			t.Errorf("%q: got %q", text, got)
		}
	}
	for _, text := range []string{"'tis", "5'UTR", "HLA-B", "'", ""} {
		if got := Escape(text); got != text {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestUnescapeUndoesEscape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`['' =a\-]{0,5}`).Draw(t, "text")
		if got := Unescape(Escape(text)); got != text {
			t.Fatalf("%q came back as %q", text, got)
		}
	})
}
