package placeholder

import (
	"slices"
	"strconv"
	"strings"

	"motjuste/models"
)

// A Difference is a placeholder that a translation lacks, adds or writes in place of another.
type Difference struct {
	Source, Target *Placeholder // nil on the side that has none
}

// Compare returns the placeholders in which a translation differs from its source.
// An argument that is named may be used any number of times.
func Compare(source, target Reading) []Difference {
	if target.allOrdered() && source.allOrdered() && len(source.Placeholders) != len(target.Placeholders) {
		return compareRuns(source.Placeholders, target.Placeholders)
	}
	var retyped, missing, added []Difference
	passed, used := source.byArgument(), target.byArgument()
	types := make(map[[2]string]bool, len(source.Placeholders))
	for _, s := range source.Placeholders {
		types[[2]string{s.Argument, s.Type}] = true
	}
	for i := range target.Placeholders {
		t := &target.Placeholders[i]
		if s := passed[t.Argument]; s == nil {
			added = append(added, Difference{Target: t})
		} else if !types[[2]string{t.Argument, t.Type}] {
			retyped = append(retyped, Difference{s, t})
		}
	}
	for i := range source.Placeholders {
		if s := &source.Placeholders[i]; used[s.Argument] == nil && passed[s.Argument] == s {
			missing = append(missing, Difference{Source: s})
		}
	}
	if len(missing) == 1 && len(added) == 1 {
		return append(retyped, Difference{missing[0].Source, added[0].Target})
	}
	return slices.Concat(retyped, missing, added)
}

// compareRuns finds what one run of ordered placeholders has more than the other.
// Comparing by position would blame every placeholder after the one that was lost.
func compareRuns(source, target []Placeholder) []Difference {
	var differences []Difference
	for len(source) != len(target) {
		switch {
		case len(source) > 0 && len(target) > 0 && source[0].Type == target[0].Type:
			source, target = source[1:], target[1:]
		case len(source) > len(target):
			differences, source = append(differences, Difference{Source: &source[0]}), source[1:]
		default:
			differences, target = append(differences, Difference{Target: &target[0]}), target[1:]
		}
	}
	for i := range source {
		if source[i].Type != target[i].Type {
			differences = append(differences, Difference{&source[i], &target[i]})
		}
	}
	return differences
}

func (r *Reading) allOrdered() bool { return r.next == len(r.Placeholders) }

// Passes reports whether some placeholder takes an argument.
func (r *Reading) Passes(argument string) bool {
	return slices.ContainsFunc(r.Placeholders, func(p Placeholder) bool { return p.Argument == argument })
}

// byArgument returns the first placeholder of each argument.
func (r *Reading) byArgument() map[string]*Placeholder {
	first := make(map[string]*Placeholder, len(r.Placeholders))
	for i := range slices.Backward(r.Placeholders) {
		first[r.Placeholders[i].Argument] = &r.Placeholders[i]
	}
	return first
}

// CanOmit reports whether the program still works when a translation leaves out one of the source's placeholders.
func (s Syntax) CanOmit(p *Placeholder, target Reading) bool {
	if s.needsAll != nil && s.needsAll(*p) {
		return false
	}
	n, _ := strconv.Atoi(p.Argument)
	return !p.Ordered || n > target.next // or else the next placeholder would take its argument
}

// MayBeCount reports whether p could be the number that chooses the plural form.
func (r *Reading) MayBeCount(p *Placeholder) bool {
	return looksLikeCount(*p) || !slices.ContainsFunc(r.Placeholders, looksLikeCount)
}

func looksLikeCount(p Placeholder) bool {
	name := strings.ToLower(strings.Trim(p.Argument, "%${"))
	return strings.HasSuffix(p.Type, integer) || name == "n" || strings.Contains(name, "count") || strings.HasPrefix(name, "num")
}

// Renumber returns the edit that makes a translation's placeholders, which are the source's
// in another order, say which argument each takes. Their types must leave no doubt.
func (s Syntax) Renumber(source, target Reading, translation string) (models.Edit, bool) {
	if !s.reorders || !source.allOrdered() || !target.allOrdered() || source.next != target.next || source.next < 2 {
		return models.Edit{}, false
	}
	arguments := map[string]string{}
	for _, p := range source.Placeholders {
		arguments[p.Type] = p.Argument
	}
	var numbered strings.Builder
	span := models.Span{Start: target.Placeholders[0].Span.Start}
	span.End = span.Start
	for _, p := range target.Placeholders {
		if arguments[p.Type] == "" || strings.Contains(p.Text, "*") {
			return models.Edit{}, false
		}
		numbered.WriteString(translation[span.End:p.Span.Start] + "%" + arguments[p.Type] + "$" + p.Text[1:])
		span.End = p.Span.End
		delete(arguments, p.Type)
	}
	return models.Edit{Span: span, Text: numbered.String()}, true
}
