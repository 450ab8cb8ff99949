// Package plural tells which numbers each form of a plural entry serves.
package plural

import (
	"slices"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Largest is the last number that is tried. gettext's own check stops there too.
const Largest = 1000

// A Rule lists, for each form, the numbers up to [Largest] that it serves.
type Rule [][]int

// Categories are CLDR's names for plural forms, in the order in which files list them.
var Categories = []string{"zero", "one", "two", "few", "many", "other"}

var categories = []plural.Form{plural.Zero, plural.One, plural.Two, plural.Few, plural.Many, plural.Other}

// ByCategory returns the numbers that each of [Categories] serves in a language.
func ByCategory(tag language.Tag) Rule {
	rule := make(Rule, len(categories))
	for n := range Largest + 1 {
		form := slices.Index(categories, plural.Cardinal.MatchPlural(tag, n, 0, 0, 0, 0))
		rule[form] = append(rule[form], n)
	}
	return rule
}

// Used returns the rule without the forms that serve no whole number.
func (r Rule) Used() Rule {
	return slices.DeleteFunc(slices.Clone(r), func(numbers []int) bool { return len(numbers) == 0 })
}

// Any is what the only form of a language without plurals serves.
var Any = ByCategory(language.Japanese).Used()[0]
