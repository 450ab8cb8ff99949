package glossary

import (
	"slices"

	"motjuste/models"
)

// An Entry is one concept with its names in both languages.
// One with no source terms is about the target language alone:
// its forbidden terms are wrong whatever the source says.
type Entry struct {
	Terms [2][]Term // by Side; the terms of a side are synonyms
	Note  string
	Keep  bool // the source term is not to be translated
	Tier  models.Tier
	Path  string
	Line  int // from 1; in a workbook, the row
}

// Binds reports whether the entry says anything about how to translate.
func (e Entry) Binds() bool { return e.Keep || len(e.Terms[models.Target]) > 0 }

// A Term is one name of a concept.
type Term struct {
	Text   string
	Status Status
}

// Status says whether a term may be used.
type Status uint8

// The statuses, best first.
const (
	Preferred Status = iota
	Admitted
	Forbidden
)

// A Translation is a target term together with the entry that lists it.
type Translation struct {
	Term
	Entry *Entry
}

// A Hit is a glossary term in a source text.
type Hit struct {
	Span    models.Span
	Term    string   // as the glossary spells it
	Fit     Fit      // of its worst word
	Entries []*Entry // more than one where the term has several senses; highest tier first
}

// Allowed returns the translations that the hit calls for, preferred ones first.
// A lower tier counts only where the higher ones offer nothing, and a term that
// is not to be translated is its own translation.
func (h Hit) Allowed() []Translation {
	var allowed []Translation
	for _, t := range h.translations() {
		outranked := len(allowed) > 0 && t.Entry.Tier > allowed[0].Entry.Tier
		if t.Status != Forbidden && !outranked {
			allowed = append(allowed, t)
		}
	}
	slices.SortStableFunc(allowed, func(a, b Translation) int { return int(a.Status) - int(b.Status) })
	return allowed
}

// Forbidden returns the translations that the hit rules out.
func (h Hit) Forbidden() []Translation {
	return slices.DeleteFunc(h.translations(), func(t Translation) bool { return t.Status != Forbidden })
}

// translations lists each target term once. The first entry to name it decides
// its status, so a decision, which comes first, overrules a glossary file.
func (h Hit) translations() []Translation {
	var all []Translation
	seen := map[string]bool{}
	for _, entry := range h.Entries {
		terms := entry.Terms[models.Target]
		if entry.Keep {
			terms = append([]Term{{Text: h.Term}}, terms...)
		}
		for _, term := range terms {
			if !seen[term.Text] {
				seen[term.Text] = true
				all = append(all, Translation{term, entry})
			}
		}
	}
	return all
}
