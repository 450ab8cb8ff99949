package main

import (
	"context"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

func init() { register("learn", "Build the current folder's model now.", &learnCommand{}) }

type learnCommand struct{ languageFlags }

func (c *learnCommand) Run(ctx context.Context) error {
	began := time.Now()
	e := openEngine(c.pair())
	defer e.Close()
	report, err := e.Learn(ctx, c.pair())
	for _, skipped := range report.Skipped {
		warn("%s", skipped)
	}
	if err != nil {
		return err
	}
	if report.Empty() {
		warn("%s", report.NothingToLearn())
		return nil
	}
	printf("Learned %s in %.1f s: %s and %s from %s.\n", report.Pair, time.Since(began).Seconds(),
		counted(report.Units, "unit"), counted(report.Terms, "glossary entry"), counted(len(report.Files), "file"))
	return nil
}

// counted returns a number with its noun, as in "1,200 units".
func counted(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}
