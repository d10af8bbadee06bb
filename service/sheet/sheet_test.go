package sheet

import (
	"testing"

	"pgregory.net/rapid"
)

// The characters that start a formula are those of OWASP's page on CSV injection.
func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-x": "'-x", "@SUM(A1)": "'@SUM(A1)", "\t=1": "'\t=1", " =1": "' =1",
		"'=1": "''=1", "'tis": "'tis", "5'UTR": "5'UTR", "HLA-B": "HLA-B", "'": "'", "": "",
	} {
		if got := Escape(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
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
