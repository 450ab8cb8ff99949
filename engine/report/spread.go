package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"motjuste/models"
)

const (
	mostTerms        = 300 // in the page; the rest are nearly always translated one way
	mostTranslations = 5   // that get a colour of their own
)

// A spread shows how the translations of one term are spread over the files.
type spread struct {
	Languages models.Pair
	Overall   bar // labelled with the term
	Files     []bar
}

// disagreement is the G statistic of the table of files and translations: 0 where
// all files choose alike, and the higher the more surely they have different habits.
func (s spread) disagreement() (g float64) {
	for _, file := range s.Files {
		for i, p := range file.Parts {
			if expected := float64(file.Total*s.Overall.Parts[i].Count) / float64(s.Overall.Total); p.Count > 0 {
				g += 2 * float64(p.Count) * math.Log(float64(p.Count)/expected)
			}
		}
	}
	return g
}

// spreads returns the terms that are translated in several ways, and how many there are in all. First come
// those on which the files disagree most, then those that most often depart from their commonest translation.
func (r *Report) spreads() ([]spread, int) {
	type term struct {
		languages models.Pair
		text      string
	}
	counts := map[term]map[int]map[string]int{} // by term, document and translation
	for i, d := range r.Documents {
		for _, w := range d.Wordings {
			t := term{d.Languages, w.Term}
			if counts[t] == nil {
				counts[t] = map[int]map[string]int{}
			}
			if counts[t][i] == nil {
				counts[t][i] = map[string]int{}
			}
			counts[t][i][w.Translation] += w.Count
		}
	}
	var spreads []spread
	for t, byDocument := range counts {
		if s := r.spreadOf(t.text, byDocument); len(s.Overall.Parts) > 1 {
			s.Languages = t.languages
			spreads = append(spreads, s)
		}
	}
	departures := func(s spread) int { return s.Overall.Total - s.Overall.Parts[0].Count }
	slices.SortFunc(spreads, func(a, b spread) int {
		return cmp.Or(cmp.Compare(b.disagreement(), a.disagreement()), departures(b)-departures(a),
			cmp.Compare(a.Overall.Label, b.Overall.Label), cmp.Compare(a.Languages.String(), b.Languages.String()))
	})
	return spreads[:min(len(spreads), mostTerms)], len(spreads)
}

func (r *Report) spreadOf(term string, byDocument map[int]map[string]int) spread {
	totals := map[string]int{}
	for _, counts := range byDocument {
		for translation, n := range counts {
			totals[translation] += n
		}
	}
	translations := slices.SortedFunc(maps.Keys(totals), func(a, b string) int { return cmp.Or(totals[b]-totals[a], cmp.Compare(a, b)) })
	barOf := func(label string, counts map[string]int) bar {
		var parts []part
		for i, translation := range translations {
			if i <= mostTranslations {
				parts = append(parts, part{translation, "way" + strconv.Itoa(i), 0})
			} else {
				parts[mostTranslations].Label = "others"
			}
			parts[len(parts)-1].Count += counts[translation]
		}
		return newBar(label, parts)
	}
	s := spread{Overall: barOf(term, totals)}
	for _, i := range slices.Sorted(maps.Keys(byDocument)) {
		s.Files = append(s.Files, barOf(r.Documents[i].Name, byDocument[i]))
	}
	return s
}
