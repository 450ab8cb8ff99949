package termlist

import (
	"cmp"
	"slices"
	"strings"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/describe"
	"motjuste/engine/synonym"
	"motjuste/models"
)

const (
	// mostVotes is how many of a term's occurrences are ranked to choose its suggestion.
	mostVotes = 9
	// A translation from this probability, or share of the uses, on is an alternative worth naming.
	leastAlternative = 0.08
	mostAlternatives = 3
	// Below this probability for its first sense, a dictionary word is ambiguous.
	clearSense = 0.5
)

func itemOf(occurrences []occurrence, name func(string) string) Item {
	at := typical(occurrences)
	ranking := at.ranker.Lookup(at.segment, at.term.Span, choice.Query{})
	candidates := slices.DeleteFunc(ranking.Candidates, func(c models.Candidate) bool {
		return c.Origin == models.FromGuess && c.Probability < synonym.WorthShowing
	})
	item := Item{Term: at.spelling(ranking.Term), Kind: Unknown, Count: len(occurrences), Reason: "in no glossary, memory or dictionary"}
	item.Context, item.File, item.Line = at.sentence(), name(at.file().Path), at.line
	if len(candidates) == 0 || isGuess(candidates[0]) {
		// The ranking never takes a segment as evidence for itself, and knows only the memory's commoner phrases.
		if done, ok := translated(occurrences); ok {
			candidates = []models.Candidate{done}
		} else if gloss := wordByWord(at); gloss != "" {
			item.Kind, item.Reason = Known, "word by word: "+gloss
			return item
		}
	}
	if len(candidates) == 0 {
		return item
	}
	best, language := candidates[0], at.ranker.Evidence.Corpus.Languages[models.Source]
	// In a list of terms, a term's other uses are its count, and no further reason.
	best.Triggers = slices.DeleteFunc(best.Triggers, func(t models.Trigger) bool { return language.Key(t.Text) == language.Key(ranking.Term) })
	item.Translation, item.Probability, item.Origin, item.Reason = best.Text, best.Probability, best.Origin, reason(best)
	if best.Example != nil {
		item.Example = new(*best.Example)
		item.Example.Path = name(best.Example.Path)
	}
	item.Alternatives = alternatives(at.ranker.Evidence.Corpus, candidates)
	switch {
	case isGuess(best):
	case best.Origin == models.FromGlossary:
		item.Kind = Glossary
	case len(item.Alternatives) > 0 && (at.hasRivals() || best.Origin == models.FromDictionary && best.Probability < clearSense):
		item.Kind = Ambiguous
	default:
		item.Kind = Known
	}
	return item
}

func isGuess(c models.Candidate) bool {
	return c.Origin == models.FromGuess || c.Origin == models.FromSynonym
}

// translated returns the translation that the job's finished segments give a term most often.
func translated(occurrences []occurrence) (best models.Candidate, ok bool) {
	counts, total := map[string]int{}, 0
	for _, o := range occurrences {
		row := o.ranker.Evidence.Draft.Rows[o.segment]
		if row.Segment.State != models.Translated {
			continue
		}
		if from, to, ok := row.Linked(models.Source, o.term.Mention.From, o.term.Mention.To); ok {
			translation := o.ranker.Evidence.Corpus.Plain(models.Target, row.Line(models.Target), from, to)
			total++
			if counts[translation]++; counts[translation] > best.Count {
				example := models.Example{Source: row.Segment.Source.Text, Target: row.Segment.Target.Text, Path: o.file().Path, Line: o.line}
				best = models.Candidate{Text: translation, Origin: models.FromDocument, Count: counts[translation], Example: &example}
			}
		}
	}
	best.Probability = float64(best.Count) / float64(total+1) // one part is left for a wrong link
	return best, total > 0
}

// wordByWord returns the translations of a phrase's words, or "" unless they are all known.
func wordByWord(o occurrence) string {
	var glosses []string
	for _, w := range o.words() {
		if !w.Content || len(o.words()) == 1 {
			continue
		}
		word := o.ranker.Lookup(o.segment, w.Span(), choice.Query{Limit: 1})
		if len(word.Candidates) == 0 || isGuess(word.Candidates[0]) {
			return ""
		}
		glosses = append(glosses, word.Term+" → "+word.Candidates[0].Text)
	}
	return strings.Join(glosses, ", ")
}

// alternatives returns the other candidates that are likely here or common elsewhere, one of each word family.
func alternatives(c *corpus.Corpus, candidates []models.Candidate) (texts []string) {
	uses := 0
	for _, candidate := range candidates {
		uses += candidate.Count
	}
	var families []corpus.ID
	for i, candidate := range candidates {
		stem := c.StemID(models.Target, c.Languages[models.Target].Key(candidate.Text))
		isNew := !slices.ContainsFunc(families, func(other corpus.ID) bool { return c.Related(stem, other) })
		weighs := candidate.Probability >= leastAlternative || candidate.Count > 1 && float64(candidate.Count) >= leastAlternative*float64(uses)
		if families = append(families, stem); i > 0 && isNew && weighs && len(texts) < mostAlternatives {
			texts = append(texts, candidate.Text)
		}
	}
	return texts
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
		reason = describe.Times(c.Count) + " in this document"
	default:
		reason = describe.Times(c.Count) + " in the memory"
	}
	if len(c.Triggers) > 0 {
		reason += "; here because of “" + c.Triggers[0].Text + "”"
	}
	return reason
}
