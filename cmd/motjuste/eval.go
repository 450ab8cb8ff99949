package main

import (
	"context"

	"motjuste/engine/learn"
	"motjuste/models"
)

func init() {
	register("eval", "Measure what motjuste is worth on your own memory and dictionary.", &evalCommand{})
}

type evalCommand struct {
	languageFlags
	Queries string `type:"existingfile" placeholder:"FILE" help:"Score only guesses, on lines of TERM<tab>SYNONYM|...<tab>TRANSLATION|..."`
}

func (c *evalCommand) Run(ctx context.Context) error {
	e := openEngine(c.pair())
	defer e.Close()
	if c.Queries != "" {
		return evaluateQueries(ctx, e, c.pair(), c.Queries)
	}
	inputs, err := e.Inputs(ctx, c.pair())
	if err != nil {
		return err
	}
	progress, done := progressBars(inputs.Pair)
	result, err := learn.Evaluate(ctx, inputs, func(p models.Problem) { warn("%s: %s", p.Path, p.Message) }, progress)
	done()
	if err != nil {
		return err
	}
	printChoices(result)
	return evaluateHeldOutWords(ctx, e, inputs)
}

func printChoices(result learn.Evaluation) {
	if result.HeldOut == 0 {
		printf("The memory is too small to hold any of it out.\n")
		return
	}
	printf("Learned from %s; tested on %s in %s that were held out.\n",
		counted(result.Learned, "unit"), counted(result.HeldOut, "unit"), counted(result.Documents, "document"))
	if score := result.Choice; score.Cases > 0 {
		printf("\nWord choice: how often your word ranks above its rivals, in %s\n", counted(score.Cases, "case"))
		row := func(method string, right int) {
			printf("  %-46s %5.1f%%\n", method, 100*float64(right)/float64(score.Cases))
		}
		row("The most frequent translation", score.MostFrequent)
		row("Mascarell et al. (2015): the highest trigger", score.Paper)
		row("motjuste, the segment alone", score.Alone)
		row("motjuste, in the untranslated document", score.Cold)
		row("motjuste, with the segments before translated", score.Working)
		slips := result.Slips
		printf("\nFindings: %.1f%% of the rivals put in place of your word are caught, at %.1f alarms in 100 of your own segments\n",
			100*float64(slips.Caught)/float64(slips.Slips), 100*float64(slips.Alarms)/float64(slips.Segments))
	} else {
		printf("\nWord choice: the held-out units have no ambiguous word.\n")
	}
	if result.Typing.Characters > 0 {
		printf("\nTyping: completions save %.1f%% of the keys, in %s\n", 100*result.Typing.Saved(), counted(result.Typing.Characters, "character"))
	}
}
