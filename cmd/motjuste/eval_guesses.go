package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"motjuste/engine"
	"motjuste/engine/formats"
	"motjuste/engine/learn"
	"motjuste/engine/project"
	"motjuste/engine/synonym"
	"motjuste/models"
)

// methodNames are the rows of the table. Those of the paper's methods are the paper's own.
var methodNames = map[synonym.Method]string{
	synonym.Plain:     "No Smoothing",
	synonym.TopK:      "Top-k Smoothing",
	synonym.Smoothing: "Syn Smoothing",
	synonym.Sum:       "Syn Sum",
	synonym.Mises:     "Syn Mises-Combination",
	synonym.Ranker:    "motjuste",
}

func evaluateQueries(ctx context.Context, e *engine.Engine, pair models.Pair, path string) error {
	cases, err := readQueries(path)
	if err != nil {
		return err
	}
	s, err := e.Pair(ctx, pair)
	if err != nil {
		return err
	}
	if s.Guesser == nil {
		return errors.New("there is nothing to guess from: add a memory, or a dictionary and corpora")
	}
	scores, err := s.Guesser.Evaluate(ctx, cases)
	if err == nil {
		printGuesses(scores, counted(len(cases), "term")+" of "+path)
	}
	return err
}

func evaluateHeldOutWords(ctx context.Context, e *engine.Engine, inputs *project.Inputs) error {
	s, err := e.Pair(ctx, inputs.Pair)
	if err != nil || s.Guesser == nil {
		return err
	}
	progress, done := progressBars(inputs.Pair)
	scores, words, err := learn.EvaluateHeldOut(ctx, s.Guesser, s.Corpus, inputs, progress)
	done()
	if err == nil && words > 0 {
		printGuesses(scores, counted(words, "held-out word"))
	}
	return err
}

// printGuesses prints table 1 of Andrade et al. (2013), with a row for our own ranker.
func printGuesses(scores []synonym.Score, cases string) {
	printf("\nUnknown terms: the methods of Andrade et al. (2013) and ours, on %s\n", cases)
	printf("  %-22s %6s %6s %6s %6s   %s\n", "Method", "Top1", "Top5", "Top10", "MIR", "Sign test against the row above")
	for i, s := range scores {
		test := ""
		if i > 0 {
			test = fmt.Sprintf("   %d better, %d worse, p = %.2g", s.Wins, s.Losses, s.P)
		}
		printf("  %-22s %6.2f %6.2f %6.2f %6.2f%s\n", methodNames[s.Method], s.Top1, s.Top5, s.Top10, s.MIR, test)
	}
}

// readQueries reads lines of a term, its synonyms and its right translations. Tabs part those, and bars the items of each.
func readQueries(path string) ([]synonym.Case, error) {
	file, err := formats.Open(path, "")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	items := func(field string) (list []string) {
		for item := range strings.SplitSeq(field, "|") {
			if item = strings.TrimSpace(item); item != "" {
				list = append(list, item)
			}
		}
		return list
	}
	var cases []synonym.Case
	lines, n := bufio.NewScanner(file), 1
	for ; lines.Scan(); n++ {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		fields := strings.Split(strings.TrimRight(lines.Text(), "\t "), "\t")
		if !utf8.ValidString(lines.Text()) {
			return nil, fmt.Errorf("%s:%d: not UTF-8", path, n)
		}
		if len(fields) != 3 || len(items(fields[0])) != 1 || len(items(fields[2])) == 0 {
			return nil, fmt.Errorf("%s:%d: expected a term, its synonyms and its translations, with tabs between them", path, n)
		}
		cases = append(cases, synonym.Case{Term: items(fields[0])[0], Synonyms: items(fields[1]), Translations: items(fields[2])})
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, n, err)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s has no queries", path)
	}
	return cases, nil
}
