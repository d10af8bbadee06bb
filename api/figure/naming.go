package figure

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/result"
)

// A Naming says what a job's subtypes are called. The zero value calls them by their numbers.
type Naming struct {
	GroupBy string   // the clinical column that they come from, if any
	Groups  []string // its values
	Labels  []string // the reader's names for the first, the second, …
}

// number counts the subtype of a row from 1.
func (n Naming) number(subtype string) int {
	if n.Groups != nil {
		return slices.Index(n.Groups, subtype) + 1
	}
	number, _ := strconv.Atoi(subtype)
	return number
}

func (n Naming) name(number int) string {
	for _, names := range [][]string{n.Labels, n.Groups} {
		if number >= 1 && number <= len(names) {
			return smallText.fit(names[number-1], groupNameWidth)
		}
	}
	return subtypeName(number)
}

func (n Naming) nameOf(subtype string) string { return n.name(n.number(subtype)) }

func (n Naming) colorOf(subtype string) color.NRGBA { return groupColor(n.number(subtype)) }

func (n Naming) compare(a, b string) int { return n.number(a) - n.number(b) }

// Relabel returns a comparison of the job's subtypes under the reader's names for them.
func (n Naming) Relabel(c result.Comparison) result.Comparison {
	if n.Labels == nil || c.ID != string(result.SplitSubtypes) {
		return c
	}
	c.Groups, c.Cox = slices.Clone(c.Groups), slices.Clone(c.Cox)
	for i, g := range c.Groups {
		c.Groups[i].Name = n.nameOf(g.Name)
	}
	grouping := cmp.Or(n.GroupBy, "subtype")
	for i, term := range c.Cox {
		if strings.EqualFold(term.Variable, grouping) {
			c.Cox[i].Level, c.Cox[i].Reference = result.Text(n.nameOf(string(term.Level))), result.Text(n.nameOf(string(term.Reference)))
		}
	}
	return c
}

var directionColors = map[result.Direction]color.NRGBA{result.Up: diverging[len(diverging)-1], result.Down: diverging[0]}

const descriptiveNote = " Where a layer made the groups, or holds calls, its p-values only rank."
