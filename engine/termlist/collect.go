package termlist

import (
	"encoding/binary"
	"slices"
	"strings"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/formats"
	"motjuste/engine/text"
	"motjuste/models"
)

const (
	leastRecurrence = 2 // of a phrase, or of a word that needs no decision
	longestPhrase   = 4 // words
	// leastCohesion is the Dice coefficient from which the words of a phrase belong together.
	leastCohesion = 0.15
)

// linkingWords are the function words that stand inside terms, as in "table of contents".
var linkingWords = strings.Fields("of de d' d’ du di del della da do à の")

// An occurrence is a term at one place of the job.
type occurrence struct {
	ranker  *choice.Ranker
	segment int
	term    choice.Term
	line    int
}

func (o occurrence) source() *evidence.Source {
	return o.ranker.Evidence.Draft.Rows[o.segment].Source()
}

func (o occurrence) file() models.File { return o.ranker.Evidence.Draft.Document.Files[models.Source] }

func (o occurrence) words() []corpus.Word {
	return o.source().Words[o.term.Mention.From:o.term.Mention.To]
}

// hasRivals reports whether the memory has several established translations of the term.
func (o occurrence) hasRivals() bool {
	return slices.Contains(o.source().Mentions, o.term.Mention) && o.ranker.Evidence.Corpus.Terms.Rivals(o.term.Mention.Term) != nil
}

// spelling returns the term as the glossary has it, else as the ranking names it, unless it is a title.
func (o occurrence) spelling(ranked string) string {
	words, source := o.words(), o.source().Text
	switch {
	case o.term.Hit != nil:
		return o.term.Hit.Term
	case len(words) > 1 && text.IsCapitalized(o.term.Span.In(source)) && text.IsCapitalized(words[len(words)-1].Span().In(source)):
		return o.ranker.Evidence.Corpus.Languages[models.Source].Capitalize(ranked)
	}
	return ranked
}

func (o occurrence) sentence() string {
	source := o.source().Text
	for _, sentence := range o.ranker.Evidence.Corpus.Languages[models.Source].Sentences(source) {
		if sentence.Covers(o.term.Span) {
			return sentence.In(source)
		}
	}
	return source
}

// groups gathers occurrences by their stems, in order of first appearance.
type groups struct {
	all   [][]occurrence
	place map[string]int
}

func key(words []corpus.Word) string {
	key := make([]byte, 0, 4*len(words))
	for _, w := range words {
		key = binary.LittleEndian.AppendUint32(key, w.Stem)
	}
	return string(key)
}

func (g *groups) add(o occurrence) {
	k := key(o.words())
	if _, ok := g.place[k]; !ok {
		g.place[k], g.all = len(g.all), append(g.all, nil)
	}
	g.all[g.place[k]] = append(g.all[g.place[k]], o)
}

// collect returns the occurrences of each term: those that the ranking knows, then the job's own phrases.
func collect(documents []*choice.Ranker) [][]occurrence {
	terms, phrases := groups{place: map[string]int{}}, groups{place: map[string]int{}}
	frequency := map[corpus.ID]int{}
	for _, ranker := range documents {
		document := ranker.Evidence.Draft.Document
		lines := formats.Lines{Text: document.Files[models.Source].Text}
		for i, segment := range document.Segments {
			if segment.State == models.Locked || segment.Plural != nil && segment.Plural.Form > 1 {
				continue
			}
			o := occurrence{ranker: ranker, segment: i, line: lines.At(document.Locate(models.Place{Segment: i}).Start)}
			for _, o.term = range ranker.Terms(i) {
				terms.add(o)
			}
			for _, o.term = range runs(o.source()) {
				phrases.add(o)
			}
			for _, w := range o.source().Words {
				frequency[w.Stem]++
			}
		}
	}
	inPhrase := map[corpus.ID]int{} // how often a word stands in its commonest listed phrase
	for _, phrase := range phrases.standalone() {
		words := phrase[0].words()
		dice := 2 * float64(len(phrase)) / float64(frequency[words[0].Stem]+frequency[words[len(words)-1].Stem])
		if _, listed := terms.place[key(words)]; !listed && dice >= leastCohesion {
			terms.all = append(terms.all, phrase)
			for _, w := range words {
				inPhrase[w.Stem] = max(inPhrase[w.Stem], len(phrase))
			}
		}
	}
	return slices.DeleteFunc(terms.all, func(term []occurrence) bool {
		words := term[0].words()
		return len(words) == 0 || len(words) == 1 && len(term) <= inPhrase[words[0].Stem] && term[0].term.Hit == nil
	})
}

// runs returns every phrase of a source that has the shape of a term:
// content words in a row, on one line, perhaps with a linking word inside.
func runs(source *evidence.Source) (terms []choice.Term) {
	for from, first := range source.Words {
		for to := from + 2; first.Content && to <= min(len(source.Words), from+longestPhrase); to++ {
			last, span := source.Words[to-1], source.Span(from, to)
			written := last.Span().In(source.Text)
			links := slices.Contains(linkingWords, written) || written == "-" && source.Words[to-2].End == last.Start
			if !links && (!last.Content || last.Kind != text.Word) || strings.ContainsAny(span.In(source.Text), "\n\t") {
				break
			}
			if !links {
				terms = append(terms, choice.Term{Span: span, Mention: corpus.Mention{From: from, To: to}})
			}
		}
	}
	return terms
}

// standalone returns the phrases that recur other than as part of one longer phrase,
// which is the idea of the C-value (Frantzi, Ananiadou and Mima, 2000).
func (g *groups) standalone() (kept [][]occurrence) {
	nested := make([]int, len(g.all))
	for _, phrase := range g.all {
		words := phrase[0].words()
		for from := 0; len(phrase) >= leastRecurrence && from < len(words); from++ {
			for to := from + 2; to <= len(words); to++ {
				if i, ok := g.place[key(words[from:to])]; ok && to-from < len(words) {
					nested[i] = max(nested[i], len(phrase))
				}
			}
		}
	}
	for i, phrase := range g.all {
		if len(phrase)-nested[i] >= leastRecurrence {
			kept = append(kept, phrase)
		}
	}
	return kept
}
