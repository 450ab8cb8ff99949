package predict

import (
	"strings"
	"unicode/utf8"

	"motjuste/engine/text"
)

const (
	mostSteps   = 10  // for one list; twice as many save no more keys
	leastToGrow = 0.1 // the probability of a phrase that is worth a step
	// The probability of a word, given a phrase, that is worth adding to it. Less saves a few more keys, but reads as nonsense.
	leastToFollow = 0.1
	leastChance   = 0.004 // of a phrase that is kept in the tree
	// A word is still offered where only the case of what is typed speaks against it.
	wrongCase = 0.02
	// The chance that letters which start no likely word are a whole word already.
	newWord = 0.15
)

// A phrase is a node of a tree: a way to go on from the start of the word being typed.
// It ends with a word, or with the space after one.
type phrase struct {
	text   string
	parent int     // in the tree; -1 for the root
	mass   float32 // the probability that the translation goes on so, times the root's mass
	own    float32 // the same before any doubt about the phrases that extend it
	chance float32 // the same, given the parent
	step   move    // its last word; otherWord for a space
	from   *state  // before that word
	grown  bool
}

// A tree holds the likely ways to go on. A phrase comes after its parent.
type tree struct {
	*scene
	cursor  cursor
	phrases []phrase
	doubt   func(text string) float32 // by how much a phrase is less likely than the model thinks
}

// grow builds the tree for a cursor, taking the likeliest step first.
func (s *scene) grow(c cursor, doubt func(string) float32) *tree {
	t := &tree{scene: s, cursor: c, doubt: doubt, phrases: append(make([]phrase, 0, 64), phrase{parent: -1, mass: 1, own: 1, chance: 1, grown: true})}
	t.sprout()
	for range mostSteps {
		best := 0
		for i, p := range t.phrases {
			if !p.grown && p.mass >= leastToGrow*t.phrases[0].mass && (best == 0 || p.mass > t.phrases[best].mass) {
				best = i
			}
		}
		if best == 0 {
			break
		}
		t.extend(best)
	}
	return t
}

// sprout adds the words that the typed fragment may become.
func (t *tree) sprout() {
	c := t.cursor
	guesses := t.guesses(c.state, c.fragment)
	for _, g := range guesses {
		switch {
		case g.word == otherWord && c.typed != otherWord:
			// What is typed may be whole, though no step lists it. A mark or an ideograph always is.
			w := &t.words[c.typed]
			if isIdeograph := t.language().Unspaced && w.outline.ends[1].usual == noGap; w.Kind != text.Punctuation && !isIdeograph {
				g.chance *= newWord
			}
			t.add(0, c.text, g.chance, move{c.typed, c.gap}, c.state)
		case g.word == otherWord || g.word == edge:
		default:
			t.add(0, g.text, g.chance, move{g.word, c.gap}, c.state)
		}
	}
}

// extend adds the words that may follow a phrase. Those after a space hang from a phrase that ends in it.
func (t *tree) extend(parent int) {
	t.phrases[parent].grown = true
	p := t.phrases[parent]
	st := t.advance(p.from, p.step)
	guesses := t.guesses(st, fragment{gap: gaps})
	var spaced float32
	for _, g := range guesses {
		if g.word == otherWord {
			g.gaps = t.Spacing.chances(st.back, t.plainWord)
		}
		spaced += g.chance * g.gaps[space]
	}
	afterSpace := t.add(parent, p.text+" ", spaced, move{word: otherWord}, nil)
	for _, g := range guesses {
		if g.word == otherWord || g.word == edge || g.word == t.cursor.following {
			continue
		}
		for between, chance := range g.gaps {
			switch step := (move{g.word, gap(between)}); {
			case chance < 0.2 || g.chance < leastToFollow:
			case step.gap != space:
				t.add(parent, p.text+step.gap.String()+g.text, g.chance*chance, step, st)
			case afterSpace > 0:
				t.add(afterSpace, p.text+" "+g.text, g.chance*chance/spaced, step, st)
			}
		}
	}
}

// add returns the index of a new phrase, or of the one with the same text, or 0 if it is not worth keeping.
func (t *tree) add(parent int, text string, chance float32, step move, from *state) int {
	mass := t.phrases[parent].own * chance
	if mass < leastChance*t.phrases[0].mass {
		return 0
	}
	doubt := t.doubt(text)
	if parent == 0 && !strings.HasPrefix(text, t.cursor.text) {
		doubt *= wrongCase
	}
	if from != nil && text != t.cursor.text && t.isBanned(text, &t.words[step.word]) {
		doubt = 0
	}
	for i := parent; i >= 0; i = t.phrases[i].parent {
		t.phrases[i].mass -= mass * (1 - doubt)
	}
	if doubt == 0 {
		return 0
	}
	for i := parent + 1; parent == 0 && i < len(t.phrases); i++ {
		if p := &t.phrases[i]; p.text == text {
			p.mass, p.own, p.chance = p.mass+mass*doubt, p.own+mass*doubt, p.chance+chance
			return i
		}
	}
	t.phrases = append(t.phrases, phrase{text: text, parent: parent, mass: mass * doubt, own: mass * doubt, chance: chance, step: step, from: from, grown: from == nil})
	return len(t.phrases) - 1
}

// addSpaces ends with a space the phrases that no step was taken from, by how often their last word is followed by one.
func (t *tree) addSpaces() {
	for i, p := range t.phrases {
		if w := &t.words[max(p.step.word, edge)]; !p.grown {
			back := w.outline.flank(1, t.turn(p.from, p.step.word), p.step.gap)
			chance := t.Spacing.chances(back, t.plainWord)[space]
			if w.Content || w.Kind != text.Word {
				chance *= 0.75 // a mark may follow
			}
			t.add(i, p.text+" ", chance, move{word: otherWord}, nil)
		}
	}
}

// gained returns how many characters a phrase adds to what is typed.
func (t *tree) gained(p *phrase) int {
	return utf8.RuneCountInString(p.text) - t.cursor.letters()
}

// isOffered reports whether a phrase is fit for the list: it adds more than
// a space, and ends with none where one, or a mark, follows the cursor.
func (t *tree) isOffered(p *phrase) bool {
	const least = 0.01
	return p.parent >= 0 && p.mass >= least*t.phrases[0].mass && strings.TrimSpace(p.text) != t.cursor.text && (p.from != nil || t.cursor.takesSpace)
}
