// Package termlist prepares a job: it lists the terms of some documents, those that
// need a decision first, each with the ranking's suggestion, a reason and an example.
package termlist

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"motjuste/engine/choice"
	"motjuste/engine/parallel"
	"motjuste/engine/synonym"
	"motjuste/models"
)

// An Item is one term of the job.
type Item struct {
	Term         string          `json:"term"`
	Kind         Kind            `json:"kind"`
	Count        int             `json:"count"` // in the job's documents
	Translation  string          `json:"translation,omitempty"`
	Probability  float64         `json:"probability,omitempty"`
	Origin       models.Origin   `json:"origin,omitempty"`
	Alternatives []string        `json:"alternatives,omitempty"`
	Reason       string          `json:"reason"`
	Example      *models.Example `json:"example,omitempty"` // of the translation, from what was learned
	Context      string          `json:"context"`           // a sentence of the job that has the term
	File         string          `json:"file"`
	Line         int             `json:"line"`
}

// Kind says why a term is listed.
type Kind string

// The kinds.
const (
	Ambiguous Kind = "ambiguous" // it has several translations, and the context decides
	Unknown   Kind = "unknown"   // at best there is a guess
	Glossary  Kind = "glossary"
	Known     Kind = "known" // it recurs, and has one usual translation
)

var order = []Kind{Ambiguous, Unknown, Glossary, Known}

const (
	// mostVotes is how many of a term's occurrences are ranked to choose its suggestion.
	mostVotes = 9
	// A translation from this probability on is an alternative worth naming.
	leastAlternative = 0.08
	mostAlternatives = 3
	// Below this probability for its first sense, a dictionary word is ambiguous.
	clearSense = 0.5
)

// Prepare lists the terms of documents of one language pair, each given by its ranker.
// Limit, unless it is 0, is the most terms of each kind. Name says how a path is shown.
func Prepare(ctx context.Context, documents []*choice.Ranker, limit int, name func(path string) string) ([]Item, error) {
	terms := collect(documents)
	items := make([]Item, len(terms))
	err := parallel.Chunks(ctx, len(terms), 8, func(_, from, to int) {
		for i := from; i < to; i++ {
			items[i] = describe(terms[i], name)
		}
	})
	items = slices.DeleteFunc(items, func(item Item) bool { return item.Kind == Known && item.Count < leastRecurrence })
	slices.SortStableFunc(items, func(a, b Item) int {
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), b.Count-a.Count)
	})
	listed := map[Kind]int{}
	return slices.DeleteFunc(items, func(item Item) bool {
		listed[item.Kind]++
		return limit > 0 && listed[item.Kind] > limit
	}), err
}

func describe(occurrences []occurrence, name func(string) string) Item {
	at := typical(occurrences)
	ranking := at.ranker.Lookup(at.segment, at.term.Span, choice.Query{})
	candidates := slices.DeleteFunc(ranking.Candidates, func(c models.Candidate) bool {
		return c.Origin == models.FromGuess && c.Probability < synonym.WorthShowing
	})
	item := Item{Term: ranking.Term, Kind: Unknown, Count: len(occurrences), Reason: "in no glossary, memory or dictionary"}
	item.Context, item.File, item.Line = at.sentence(), name(at.file().Path), at.line
	if len(candidates) == 0 {
		return item
	}
	best := candidates[0]
	item.Translation, item.Probability, item.Origin, item.Reason = best.Text, best.Probability, best.Origin, reason(best)
	if best.Example != nil {
		item.Example = new(*best.Example)
		item.Example.Path = name(best.Example.Path)
	}
	rivals := at.hasRivals()
	for _, c := range candidates[1:] {
		if len(item.Alternatives) < mostAlternatives && (c.Probability >= leastAlternative || rivals && c.Count > 1) {
			item.Alternatives = append(item.Alternatives, c.Text)
		}
	}
	switch {
	case best.Origin == models.FromGuess || best.Origin == models.FromSynonym:
	case best.Origin == models.FromGlossary:
		item.Kind = Glossary
		if at.term.Hit != nil {
			item.Term = at.term.Hit.Term
		}
	case len(item.Alternatives) > 0 && (rivals || best.Origin == models.FromDictionary && best.Probability < clearSense):
		item.Kind = Ambiguous
	default:
		item.Kind = Known
	}
	return item
}

// typical returns the occurrence that speaks most clearly for the translation that wins most often.
func typical(occurrences []occurrence) occurrence {
	first := occurrences[0]
	if len(occurrences) == 1 || !first.hasRivals() {
		return first
	}
	type vote struct {
		occurrence
		key         string
		probability float64
	}
	var votes []vote
	counts := map[string]int{}
	for i := range min(len(occurrences), mostVotes) {
		o := occurrences[i*len(occurrences)/min(len(occurrences), mostVotes)]
		if candidates := o.ranker.Rank(o.segment, o.term).Candidates; len(candidates) > 0 {
			key := o.ranker.Evidence.Corpus.Languages[models.Target].Key(candidates[0].Text)
			votes = append(votes, vote{o, key, candidates[0].Probability})
			counts[key]++
		}
	}
	if len(votes) == 0 {
		return first
	}
	return slices.MaxFunc(votes, func(a, b vote) int {
		return cmp.Or(counts[a.key]-counts[b.key], cmp.Compare(a.probability, b.probability))
	}).occurrence
}

// reason says in a line what a candidate rests on.
func reason(c models.Candidate) string {
	var reason string
	switch synonyms := strings.Join(c.Synonyms, ", "); c.Origin {
	case models.FromGlossary:
		return strings.TrimSuffix("in the glossary: "+c.Note, ": ")
	case models.FromSynonym:
		return "a translation of its synonym " + synonyms
	case models.FromGuess:
		return strings.TrimSuffix("a guess, with the synonyms "+synonyms, ", with the synonyms ")
	case models.FromDictionary:
		reason = "in the dictionary"
	case models.FromDocument:
		reason = times(c.Count) + " in this document"
	default:
		reason = times(c.Count) + " in the memory"
	}
	if len(c.Triggers) > 0 {
		reason += "; here because of “" + c.Triggers[0].Text + "”"
	}
	return reason
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprint(n, " times")
}
