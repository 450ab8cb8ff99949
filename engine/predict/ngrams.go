package predict

import (
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
	"motjuste/models"
)

const (
	// The examples cover longer contexts.
	longestGram = 3
	// Past this many tokens a sample is counted, which bounds the time and the file.
	mostGramTokens = 4 << 20
	sampledUnits   = 64 // in a row
)

// Ngrams is a trie of the memory's target n-grams, by length less one. It keeps the
// units in which each occurs, so that masked units can be subtracted from any count.
type Ngrams struct {
	Levels [longestGram]Level
	// Contexts counts, by rank, the different words that precede a word (Kneser and Ney 1995).
	Contexts []uint32
}

// A Level holds the n-grams of one length, by their start and then by their last word.
// Each slice of bounds has one more entry than there are n-grams.
type Level struct {
	Words    []rank   // the last word of each
	Children []uint32 // bounds in the next level
	Uses     []uint32 // bounds in Units
	Units    []uint32 // in order for each n-gram
}

// A gram is an index in a level, or noGram.
type gram = int32

const noGram gram = -1

// opensSentence reports whether a capital is due after a token, given whether one was due before it.
func opensSentence(due bool, kind text.Kind, name string) bool {
	if kind == text.Punctuation {
		return due || name == "." || name == "!" || name == "?"
	}
	return due && kind == text.Tag
}

// sample returns the ranks of the target words that are counted, with an edge around each unit, and the unit of each.
func sample(c *corpus.Corpus, a *Alphabet) (words []rank, units []uint32) {
	target := &c.Sides[models.Target]
	size := min(len(target.Words.Items), mostGramTokens) + len(c.Units)/2
	words, units = make([]rank, 0, size), make([]uint32, 0, size)
	for _, tier := range c.Tiers() {
		room := mostGramTokens - len(words)
		if room <= 0 || tier.Len() == 0 {
			continue
		}
		first, all := len(words), target.Words.Start(int(tier.End))-target.Words.Start(int(tier.First))
		for unit := tier.First; unit < tier.End; unit++ {
			passed := target.Words.Start(int(unit)) - target.Words.Start(int(tier.First))
			if all > room && (unit-tier.First)%sampledUnits == 0 && (len(words)-first)*all > passed*room {
				unit += sampledUnits - 1
				continue
			}
			words, units = append(words, a.edge()), append(units, unit)
			opening := true
			for _, form := range target.Words.At(int(unit)) {
				f, name := &target.Forms[form], ""
				if opening {
					form = f.Plain
				}
				if f.Kind == text.Punctuation {
					name = target.FormNames.At(int(form))
				}
				words, units = append(words, a.Ranks[form]), append(units, unit)
				opening = opensSentence(opening, f.Kind, name)
			}
		}
	}
	return words, units
}

// newNgrams sorts the positions of words by counting, once for each level.
func newNgrams(words []rank, units []uint32, ranks int) Ngrams {
	n := Ngrams{Contexts: make([]uint32, ranks)}
	first := &n.Levels[0]
	first.Uses, first.Units = make([]uint32, ranks+1), make([]uint32, len(words))
	for _, w := range words {
		first.Uses[w+1]++
	}
	for r := range ranks {
		first.Uses[r+1] += first.Uses[r]
	}
	byWord, next := make([]uint32, len(words)), slices.Clone(first.Uses)
	for at, w := range words {
		byWord[next[w]], first.Units[next[w]] = uint32(at), units[at]
		next[w]++
	}

	grams := slices.Clone(words) // by position: the gram of the last level that starts there
	type use struct {
		at   uint32
		last rank
	}
	sorted := make([]use, len(words))
	for length := 1; length < longestGram; length++ {
		shorter, level := &n.Levels[length-1], &n.Levels[length]
		next = append(next[:0], shorter.Uses...)
		for w := range rank(ranks) {
			// The text is a ring, so that the last unit has its edge too. The grams that wrap around go last.
			ends := byWord[first.Uses[w]:first.Uses[w+1]]
			wrapped, _ := slices.BinarySearch(ends, uint32(length))
			for i := range ends {
				if i += wrapped; i >= len(ends) {
					i -= len(ends)
				}
				at := int(ends[i]) - length
				for at < 0 {
					at += len(words)
				}
				sorted[next[grams[at]]] = use{uint32(at), w}
				next[grams[at]]++
			}
		}
		level.Units = make([]uint32, len(words))
		for g := range len(shorter.Uses) - 1 {
			shorter.Children = append(shorter.Children, uint32(len(level.Words)))
			for i := shorter.Uses[g]; i < shorter.Uses[g+1]; i++ {
				u := sorted[i]
				if i == shorter.Uses[g] || u.last != sorted[i-1].last {
					level.Words, level.Uses = append(level.Words, u.last), append(level.Uses, i)
				}
				grams[u.at], level.Units[i] = uint32(len(level.Words)-1), units[u.at]
			}
		}
		shorter.Children = append(shorter.Children, uint32(len(level.Words)))
		level.Uses = append(level.Uses, uint32(len(words)))
	}
	for _, w := range n.Levels[1].Words {
		n.Contexts[w]++
	}
	return n
}

// unigram returns the gram of one word.
func (n *Ngrams) unigram(w rank) gram {
	if int64(w) >= int64(len(n.Contexts)) {
		return noGram
	}
	return gram(w)
}

// extend returns the gram, of the next level, that is g and then w.
func (n *Ngrams) extend(level int, g gram, w rank) gram {
	if g == noGram || w == noRank {
		return noGram
	}
	from, to := n.Levels[level].Children[g], n.Levels[level].Children[g+1]
	if i, ok := slices.BinarySearch(n.Levels[level+1].Words[from:to], w); ok {
		return gram(from) + gram(i)
	}
	return noGram
}

// count returns how often a gram occurs outside the masked units.
func (n *Ngrams) count(level int, g gram, masked []corpus.Range) float32 {
	if g == noGram {
		return 0
	}
	l := &n.Levels[level]
	units := l.Units[l.Uses[g]:l.Uses[g+1]]
	count := len(units)
	for _, r := range masked {
		from, _ := slices.BinarySearch(units, r.First)
		if units = units[from:]; len(units) > 0 && units[0] < r.End {
			hidden, _ := slices.BinarySearch(units, r.End)
			count, units = count-hidden, units[hidden:]
		}
	}
	return float32(count)
}

// variety returns the number of different words that follow a gram.
func (n *Ngrams) variety(level int, g gram) float32 {
	if g == noGram {
		return 0
	}
	return float32(n.Levels[level].Children[g+1] - n.Levels[level].Children[g])
}

// followers offers p the words of the ranks [from, to) that follow a gram, by their counts.
func (n *Ngrams) followers(p *podium, level int, g gram, from, to rank) {
	if g == noGram {
		return
	}
	next, first := &n.Levels[level+1], n.Levels[level].Children[g]
	words, uses := next.Words[first:n.Levels[level].Children[g+1]], next.Uses[first:]
	for i, _ := slices.BinarySearch(words, from); i < len(words) && words[i] < to; i++ {
		p.offer(int32(words[i]), float32(uses[i+1]-uses[i]))
	}
}

// commonest offers p the words of the ranks [from, to), by the number of their contexts.
func (n *Ngrams) commonest(p *podium, from, to rank) {
	for w := from; w < to; w++ {
		p.offer(int32(w), float32(n.Contexts[w]))
	}
}
