package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/floats"

	"motjuste/engine/corpus"
	"motjuste/engine/trigger"
	"motjuste/models"
)

func init() {
	register("triggers", "Show which words in the sentences before change a word's translation.", &triggersCommand{})
}

type triggersCommand struct {
	languageFlags
	Word   string `arg:"" help:"A word of the source language."`
	Window int    `help:"How many preceding sentences count." default:"4" enum:"1,2,3,4"`
	Raw    bool   `help:"Rank by plain KL divergence, as Mascarell et al. (2015) publish it."`
	Limit  int    `help:"The most documents and triggers to list." default:"12"`
}

func (c *triggersCommand) Run(ctx context.Context) error {
	e := openEngine(c.pair())
	defer e.Close()
	if _, err := e.Learn(ctx, c.pair()); err != nil { // triggers are read from the base alone
		return err
	}
	s, err := e.Pair(ctx, c.pair())
	if err != nil {
		return err
	}
	term, ok := s.Corpus.TermOf(c.Word)
	options := s.Corpus.Terms.OptionsOf(term)
	if !ok || len(options) == 0 {
		warn("the memory has no translation of %q", c.Word)
		return exitFindings
	}
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = s.Corpus.OptionName(term, o)
	}

	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Document\tUses\tTranslations of %s\n", c.Word)
	for _, d := range first(trigger.ByDocument(s.Corpus, term), c.Limit) {
		name := s.Corpus.DocumentNames.At(d.Document)
		if unit := s.Corpus.Documents[d.Document].First; name == "" {
			name = fmt.Sprintf("%s:%d", s.Name(s.Corpus.Paths.At(s.Corpus.FileOf(unit))), s.Corpus.Units[unit].Line)
		}
		fmt.Fprintf(table, "%s\t%.0f\t%s\n", name, floats.Sum(d.Counts), shares(names, d.Counts))
	}
	fmt.Fprint(table, "\nTrigger\tScore\tFrequency\tTranslations after it\n")
	for _, t := range first(c.find(s.Corpus, term), c.Limit) {
		word := s.Corpus.Sides[models.Source].Name(t.Stem)
		fmt.Fprintf(table, "%s\t%.4f\t%.0f/%d\t%s\n", word, t.Score, floats.Sum(t.With), s.Corpus.Sides[models.Source].Frequency(t.Stem), shares(names, t.With))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	printf("%s", b.String())
	return nil
}

func (c *triggersCommand) find(memory *corpus.Corpus, term corpus.ID) []trigger.Trigger {
	finder := trigger.Finder{Corpus: memory, Window: c.Window}
	if c.Raw {
		return finder.Raw(term)
	}
	return finder.Ranked(term)
}

func first[T any](items []T, n int) []T { return items[:max(0, min(n, len(items)))] }

// shares spells the three largest parts of a distribution.
func shares(names []string, counts []float64) string {
	order, sorted := make([]int, len(counts)), floats.ScaleTo(make([]float64, len(counts)), -1/floats.Sum(counts), counts)
	floats.ArgsortStable(sorted, order)
	var parts []string
	for i, o := range first(order, 3) {
		if counts[o] > 0 {
			parts = append(parts, fmt.Sprintf("%s %.2f", names[o], -sorted[i]))
		}
	}
	return strings.Join(parts, ", ")
}
