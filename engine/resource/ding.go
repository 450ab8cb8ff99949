package resource

import (
	"errors"
	"iter"
	"strings"

	"motjuste/models"
)

// ding reads lines such as "Bank {f}; Sitzbank {f} | Bänke {pl} :: bench | benches":
// parts that correspond across the "::", each a list of synonyms.
//
// The file is alphabetical, so a word's senses come in no useful order. Those in which it leads
// a list with no [field] or [register] on the side that will be looked up are yielded first.
func ding(path string, headwords models.Side) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		var minor []Entry
		parse := func(line string) (main []Entry, err error) {
			if isComment(line) {
				return nil, nil
			}
			left, right, ok := strings.Cut(line, "::")
			parts := [2][]string{strings.Split(left, "|"), strings.Split(right, "|")}
			if !ok || len(parts[0]) != len(parts[1]) {
				return nil, errors.New(`expected "::" with the same number of parts on each side`)
			}
			isGeneral := !strings.Contains(parts[headwords][0], "[")
			for i := range parts[0] {
				lists := [2][]string{terms(withoutLabels(parts[0][i]), ";"), bareInfinitives(terms(withoutLabels(parts[1][i]), ";"))}
				for _, entry := range pairs(lists[0], lists[1]) {
					if isGeneral && [...]string{entry.Source, entry.Target}[headwords] == lists[headwords][0] {
						main = append(main, entry)
					} else {
						minor = append(minor, entry)
					}
				}
			}
			return main, nil
		}
		for entry, err := range eachLine(path, "", parse) {
			if !yield(entry, err) {
				return
			}
		}
		for _, entry := range minor {
			if !yield(entry, nil) {
				return
			}
		}
	}
}
