package runner

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
)

// Printable keeps text from steering a terminal. Line breaks stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// printLine prints one line, whatever the arguments hold.
func printLine(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, Printable(strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", " ")))
}

func printOutcome(out io.Writer, job model.Job, saved *folder) error {
	where := saved.dir + "."
	if saved.written.Files[reportFile] != "" {
		report, err := saved.root.Open(reportFile)
		if err != nil {
			return err
		}
		defer report.Close()
		if err := PrintFindings(out, job, report); err != nil {
			return err
		}
		where += " Start with " + filepath.Join(saved.dir, reportFile)
	}
	printNotes(out, job)
	fmt.Fprintln(out)
	printLine(out, "Wrote %s to %s", prose.Count(len(saved.written.Files), "file"), where)
	return nil
}

// PrintFindings prints the findings of a job's report, which are the items of its list of that class.
func PrintFindings(out io.Writer, job model.Job, report io.Reader) error {
	page, err := html.Parse(report)
	if err != nil {
		return err
	}
	fmt.Fprintln(out)
	printLine(out, "Findings of %s:", job.Name)
	for node := range page.Descendants() {
		if node.Type == html.ElementNode && node.Data == "li" && hasClass(node.Parent, "findings") {
			printLine(out, "  - %s", textOf(node))
		}
	}
	return nil
}

func hasClass(node *html.Node, class string) bool {
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool {
		return a.Key == "class" && slices.Contains(strings.Fields(a.Val), class)
	})
}

func textOf(element *html.Node) string {
	var text strings.Builder
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func printNotes(out io.Writer, job model.Job) {
	if len(job.Notes) > 0 {
		fmt.Fprintln(out, "\nNotes:")
	}
	for _, note := range job.Notes {
		if len(note.Examples) == 0 {
			printLine(out, "  - %s", note.Message)
		} else {
			printLine(out, "  - %s (%s: %s)", note.Message, prose.Whole(note.Count), prose.Few(note.Examples))
		}
	}
}
