package resource

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// longestTerm is in words. Published dictionaries also hold whole sentences, which no one looks up.
const longestTerm = 4

// withoutLabels removes whatever stands in brackets of any kind: gender, field, register, remarks.
func withoutLabels(s string) string {
	if !strings.ContainsAny(s, "([{<") {
		return s
	}
	kept, depth := make([]byte, 0, len(s)), 0
	for i := range len(s) {
		switch s[i] {
		case '(', '[', '{', '<':
			depth++
		case ')', ']', '}', '>':
			depth = max(0, depth-1)
		default:
			if depth == 0 {
				kept = append(kept, s[i])
			}
		}
	}
	return string(kept)
}

// objects are the words by which dictionaries show what a verb takes.
var objects = []string{"sth.", "sb.", "sb.’s", "sb.'s", "s.o.", "s.th.", "etw.", "jd.", "jdn.", "jdm.", "jds.", "qc", "qn", "qch", "qqch", "qqn"}

// terms splits a list of glosses without labels at any of the separators,
// and returns those that are terms rather than phrases or patterns.
func terms(list, separators string) []string {
	var found []string
	for gloss := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		words := slices.DeleteFunc(strings.Fields(gloss), func(word string) bool {
			first, _, _ := strings.Cut(word, "/")
			return first == "" || slices.Contains(objects, first) // "/abbr./" and "sb./sth."
		})
		if len(words) == 0 || len(words) > longestTerm {
			continue
		}
		term := norm.NFC.String(strings.Join(words, " "))
		isSentence := len(words) > 1 && strings.HasSuffix(term, ".")
		if !isSentence && !strings.ContainsAny(term, "/…!?\"„“:") && !strings.Contains(term, "...") && !slices.Contains(found, term) {
			found = append(found, term)
		}
	}
	return found
}

// bareInfinitives takes the "to" from English verbs, which stand in a text without it.
func bareInfinitives(terms []string) []string {
	for i, term := range terms {
		terms[i] = strings.TrimPrefix(term, "to ")
	}
	return terms
}

// pairs returns an entry for each source with each target.
func pairs(sources, targets []string) []Entry {
	// Lists this long are damage, and their product would not be linear in the input.
	const most = 64
	sources, targets = sources[:min(len(sources), most)], targets[:min(len(targets), most)]
	entries := make([]Entry, 0, len(sources)*len(targets))
	for _, source := range sources {
		for _, target := range targets {
			entries = append(entries, Entry{source, target})
		}
	}
	return entries
}
