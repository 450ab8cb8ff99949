package main

import (
	"context"

	"motjuste/engine"
	"motjuste/engine/describe"
	"motjuste/models"
)

func init() { register("lookup", "Show a term's translations.", &lookupCommand{}) }

type lookupCommand struct {
	languageFlags
	Term     string   `arg:"" help:"A word or phrase of the source language."`
	Synonym  []string `help:"A synonym of the term, in place of those that are found. May be repeated." placeholder:"WORD"`
	Sentence string   `help:"The sentence that the term stands in."`
	Before   []string `help:"A sentence before that one. May be repeated, in order." sep:"none" placeholder:"SENTENCE"`
	Method   string   `help:"Guess by a method of Andrade et al. (2013): plain, topk, smoothing, sum or mises."`
	Limit    int      `help:"The most candidates to list, or examples of each." placeholder:"N"`
	Examples bool     `help:"Show the term's uses in the memory, grouped by translation."`
	Reverse  bool     `help:"Like --examples, for a term of the target language."`
	JSON     bool     `help:"Print JSON: the answer of motjuste/lookup, or the examples."`
}

func (c *lookupCommand) Run(ctx context.Context) error {
	e := openEngine(c.pair())
	defer e.Close()
	s, err := e.Pair(ctx, c.pair())
	if err != nil {
		return err
	}
	if c.Examples || c.Reverse {
		return c.showUses(s)
	}
	ranking, err := s.Lookup(engine.Lookup{Term: c.Term, Synonyms: c.Synonym, Sentence: c.Sentence, Before: c.Before, Method: c.Method, Limit: c.Limit})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(ranking)
	case ranking == nil:
		warn("no translation of %q was found or guessed for %s", c.Term, s.Pair)
		return exitFindings
	case c.Limit > 0:
		for _, candidate := range ranking.Candidates {
			printf("%s\n", describe.Plain.Candidate(candidate))
		}
	default:
		printf("%s\n", describe.Plain.Ranking(*ranking))
	}
	return nil
}

func (c *lookupCommand) showUses(s *engine.Snapshot) error {
	side, examples := models.Source, 3
	if c.Reverse {
		side = models.Target
	}
	if c.Limit > 0 {
		examples = c.Limit
	}
	usages := s.Concordance(side, c.Term, examples)
	switch {
	case c.JSON:
		return printJSON(usages)
	case len(usages) == 0:
		warn("%q is not in the memory for %s", c.Term, s.Pair)
		return exitFindings
	}
	printf("%s\n", describe.Plain.Usages(usages))
	return nil
}
