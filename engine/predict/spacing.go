package predict

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
	"motjuste/models"
)

// A gap is the white space between two tokens.
type gap uint8

const (
	noGap gap = iota
	space
	noBreakSpace
	narrowSpace
	gaps // their number; as a value, a gap that is not known
)

func (g gap) String() string { return [...]string{"", " ", "\u00A0", "\u202F"}[g] }

// gapOf classifies what lies between two tokens.
func gapOf(between string) gap {
	for g := range gaps {
		if between == g.String() {
			return g
		}
	}
	return gap(bit(strings.ContainsFunc(between, unicode.IsSpace)))
}

// gapBefore returns the gap before word i of a line. There is none known at the line's ends.
func gapBefore(l corpus.Line, i int) gap {
	if i == 0 || i == len(l.Words) {
		return gaps
	}
	return gapOf(l.Text[l.Words[i-1].End:l.Words[i].Start])
}

const (
	spacingSlots = 1 << 13
	spacingUnits = 3000 // that are sampled
)

// Spacing counts the gaps that the memory's targets leave between kinds of tokens.
// It is how French gets its space before a colon, and Chinese none between words.
type Spacing struct {
	Counts [][gaps]float32 // by the hash of a flank, or of two
}

// A flank is one side of a token, as far as it bears on the gap there.
type flank struct {
	key   uint32
	usual gap // what to expect of a token that the memory says nothing about
}

// An outline is what decides the gaps around a token.
type outline struct {
	ends    [2]flank
	isMark  bool
	sources [][2]gap // the gaps around each of its occurrences in the source, unless it is a word
}

func newOutline(name string, kind text.Kind, unspaced bool) outline {
	o := outline{isMark: kind == text.Punctuation}
	first, _ := utf8.DecodeRuneInString(name)
	last, _ := utf8.DecodeLastRuneInString(name)
	for side, r := range [2]rune{first, last} {
		usual := space
		switch {
		case unspaced && r >= 0x0E00, r == '\'', r == '’', r == '/', r == '-',
			side == 0 && (unicode.In(r, unicode.Pe, unicode.Pf) || o.isMark && strings.ContainsRune(".,:;!?…", r)),
			side == 1 && unicode.In(r, unicode.Ps, unicode.Pi):
			usual = noGap
		}
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			r = 'a' + rune(usual)
		}
		o.ends[side] = flank{mix(uint32(r)<<8|uint32(kind)<<1|uint32(side), bit(strings.HasPrefix(name, "</"))), usual}
	}
	return o
}

// flank returns the front (0) or back (1) of a token that the target has held so many times before.
// The back of a mark depends on the gap at its front, as with a dash or a straight quotation mark.
func (o *outline) flank(side, turn int, front gap) flank {
	f := o.ends[side]
	if turn < len(o.sources) && o.sources[turn][side] != gaps {
		f.usual = o.sources[turn][side]
		f.key = mix(f.key, 1+uint32(f.usual))
	}
	if o.isMark {
		f.key = mix(f.key, uint32(turn%2)<<4|uint32(front))
	}
	return f
}

func (s *Spacing) slots(back, front flank) [3]*[gaps]float32 {
	return [...]*[gaps]float32{
		&s.Counts[back.key%spacingSlots], &s.Counts[front.key%spacingSlots], &s.Counts[mix(back.key, front.key)%spacingSlots],
	}
}

// chances returns the probability of each gap between two tokens: by
// their counts together, backing off to those of each, and those to the usual gap.
func (s *Spacing) chances(back, front flank) [gaps]float32 {
	counts := s.slots(back, front)
	p := [gaps]float32{0.02, 0.02, 0.001, 0.001}
	if back.usual == noGap {
		p[noGap] = 1
	} else {
		p[front.usual] = 1
	}
	for g := range p {
		// A flank that shuns a space overrules one that is used to it.
		p[g] = (counts[0][g] + p[g]) * (counts[1][g] + p[g])
	}
	p[noGap] *= 4
	normalize(&p)
	for g := range p {
		p[g] += counts[2][g]
	}
	normalize(&p)
	return p
}

func normalize(p *[gaps]float32) {
	scale := 1 / (p[0] + p[1] + p[2] + p[3])
	for g := range p {
		p[g] *= scale
	}
}

func newSpacing(c *corpus.Corpus) Spacing {
	s := Spacing{Counts: make([][gaps]float32, spacingSlots)}
	for unit := 0; unit < len(c.Units); unit += 1 + len(c.Units)/spacingUnits {
		source := c.Read(models.Target, c.Sides[models.Source].Text.At(unit))
		sources, turns := map[corpus.ID][][2]gap{}, map[corpus.ID]int{}
		for i, w := range source.Words {
			if w.Kind != text.Word {
				sources[w.Form] = append(sources[w.Form], [2]gap{gapBefore(source, i), gapBefore(source, i+1)})
			}
		}
		var back flank
		line := c.Line(models.Target, uint32(unit))
		for i, w := range line.Words {
			o, g := newOutline(w.Span().In(line.Text), w.Kind, c.Languages[models.Target].Unspaced), gapBefore(line, i)
			if o.sources = sources[w.Form]; i > 0 {
				for _, counts := range s.slots(back, o.flank(0, turns[w.Form], gaps)) {
					counts[g]++
				}
			}
			back = o.flank(1, turns[w.Form], g)
			turns[w.Form]++
		}
	}
	return s
}

// letterOf returns a letter that is spaced as the language's words are.
func letterOf(l *text.Language) string {
	if l.Unspaced {
		return "字"
	}
	return "a"
}
