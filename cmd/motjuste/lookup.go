package main

import (
	"context"

	"motjuste/engine"
	"motjuste/engine/describe"
)

func init() { register("lookup", "Show a term's translations.", &lookupCommand{}) }

type lookupCommand struct {
	languageFlags
	Term     string   `arg:"" help:"A word or phrase of the source language."`
	Synonym  []string `help:"A synonym of the term, in place of those that are found. May be repeated." placeholder:"WORD"`
	Sentence string   `help:"The sentence that the term stands in."`
	Before   []string `help:"A sentence before that one. May be repeated, in order." sep:"none" placeholder:"SENTENCE"`
	Method   string   `help:"Guess by a method of Andrade et al. (2013): plain, topk, smoothing, sum or mises."`
	Limit    int      `help:"The most candidates to list." placeholder:"N"`
	JSON     bool     `help:"Print the answer of motjuste/lookup."`
}

func (c *lookupCommand) Run(ctx context.Context) error {
	e := openEngine(c.pair())
	defer e.Close()
	s, err := e.Pair(ctx, c.pair())
	if err != nil {
		return err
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
