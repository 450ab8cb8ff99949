package align

import (
	"strings"
	"unicode/utf8"

	"motjuste/models/flat"
)

const (
	// A word with more uses than this is learned whole.
	compoundUses = 50
	// A part has at least this many letters; shorter words turn up inside others by chance.
	shortestPart = 4
	// This many bytes may be left over after a part: the ending that its stem lacks, a linking letter, a hyphen.
	longestJoint = 5
	// A part is this many times as frequent as the word, at least.
	partLead = 2
	// Between two ways to split a word, a further part is as bad as this many bytes left over.
	partCost = 2
)

// longestCompound is the length in bytes past which a word is no word.
const longestCompound = 64

// compounds finds the words of a side that are better learned through more frequent words that they
// consist of (Koehn and Knight 2003), such as Rechtsgrundlage through Recht and Grundlage.
// It leaves alone the words that the other side has too, which are names.
func compounds(spellings, others *flat.Strings, frequency []uint32) (parts flat.Lists[uint32]) {
	ids, names := make(map[string]uint32), make(map[string]bool, others.Len())
	for word, uses := range frequency {
		if uses >= partLead {
			ids[spellings.At(word)] = uint32(word)
		}
	}
	for word := range others.Len() {
		names[others.At(word)] = true
	}
	for word, uses := range frequency {
		if s := spellings.At(word); uses <= compoundUses && len(s) <= longestCompound && !names[s] && !strings.ContainsAny(s, "0123456789") {
			parts.Items = appendParts(parts.Items, s, func(part string) (uint32, bool) {
				id, ok := ids[part]
				return id, ok && frequency[id] >= partLead*uses && len(part) < len(s) && utf8.RuneCountInString(part) >= shortestPart
			})
		}
		parts.Close()
	}
	return parts
}

// appendParts appends the known words that best cover a word, if any do: few, and with little left over.
func appendParts(parts []uint32, word string, known func(string) (uint32, bool)) []uint32 {
	type cover struct {
		cost, next int
		part       uint32
	}
	var best [longestCompound + 1]cover // of word[i:]
	const impossible = 1000
	for start := len(word) - 1; start >= 0; start-- {
		best[start].cost = impossible
		if start > 0 && start < shortestPart {
			continue
		}
		for end := start + shortestPart; end <= len(word); end++ {
			part, ok := known(word[start:end])
			for next := end; ok && next <= min(len(word), end+longestJoint); next++ {
				if cost := best[next].cost + partCost + next - end; cost < best[start].cost {
					best[start] = cover{cost, next, part}
				}
			}
		}
	}
	for at := 0; at < len(word) && best[0].cost < impossible; at = best[at].next {
		parts = append(parts, best[at].part)
	}
	return parts
}
