// Package termlist prepares a job: it lists the terms of some documents, those that
// need a decision first, each with the ranking's suggestion, a reason and an example.
package termlist

import (
	"cmp"
	"context"
	"slices"

	"motjuste/engine/choice"
	"motjuste/engine/parallel"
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

// Prepare lists the terms of documents of one language pair, each given by its ranker.
// Limit, unless it is 0, is the most terms of each kind. Name says how a path is shown.
func Prepare(ctx context.Context, documents []*choice.Ranker, limit int, name func(path string) string) ([]Item, error) {
	terms := collect(documents)
	items := make([]Item, len(terms))
	err := parallel.Chunks(ctx, len(terms), 8, func(_, from, to int) {
		for i := from; i < to; i++ {
			items[i] = itemOf(terms[i], name)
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
