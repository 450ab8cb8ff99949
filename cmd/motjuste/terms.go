package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"motjuste/engine"
	"motjuste/engine/choice"
	"motjuste/engine/project"
	"motjuste/engine/termlist"
	"motjuste/models"
)

func init() {
	register("terms", "List the terms of a job, ambiguous and unknown ones first, with suggested translations.", &termsCommand{})
}

type termsCommand struct {
	Files  []string `arg:"" optional:"" name:"file" help:"The documents. Default: all of the project's." type:"path"`
	Format string   `help:"text, json, csv, xlsx or tbx." placeholder:"FORMAT"`
	Limit  int      `help:"List at most this many terms of each kind." placeholder:"N"`
	outputFlags
	languageFlags
}

var termWriters = map[string]func(io.Writer, models.Pair, []termlist.Item) error{
	"text": writeTerms, "csv": termlist.WriteCSV, "xlsx": termlist.WriteXLSX, "tbx": termlist.WriteTBX,
	"json": func(w io.Writer, _ models.Pair, items []termlist.Item) error { return json.NewEncoder(w).Encode(items) },
}

func (c *termsCommand) Run(ctx context.Context) error {
	format, err := c.format(c.Format, "text", "json", "csv", "xlsx", "tbx")
	if err != nil {
		return err
	}
	if format == "xlsx" && c.Output == "" && term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("a workbook is not for a terminal; name a file with --output")
	}
	e := openEngine(c.pair())
	defer e.Close()
	job, err := c.job(ctx, e)
	if err != nil {
		return err
	}
	rankers := make([]*choice.Ranker, len(job))
	for i, s := range job {
		rankers[i] = s.Ranker()
	}
	items, err := termlist.Prepare(ctx, rankers, c.Limit, job[0].Name)
	if err != nil {
		return err
	}
	return c.write(func(w io.Writer) error { return termWriters[format](w, job[0].Pair, items) })
}

// job returns the documents, of which there is at least one, all in one language pair.
func (c *termsCommand) job(ctx context.Context, e *engine.Engine) ([]*engine.Snapshot, error) {
	paths := c.Files
	if len(paths) == 0 {
		inputs, err := e.Inputs(ctx, c.pair())
		if err == nil {
			paths, err = e.Documents(ctx, inputs.Pair)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("found no documents in this project; name a file")
	}
	var job []*engine.Snapshot
	for _, path := range paths {
		s, err := e.File(ctx, path, c.pair())
		if err != nil {
			return nil, err
		}
		if job = append(job, s); s.Pair.Target == "" {
			return nil, fmt.Errorf("%s names no target language; give one with --target", s.Name(path))
		} else if s.Pair != job[0].Pair {
			return nil, fmt.Errorf("%s is %s, but %s is %s; list one pair at a time", s.Name(path), s.Pair, s.Name(paths[0]), job[0].Pair)
		}
		warnOf(project.Home{Root: s.Root}, s.Document.Problems...)
	}
	return job, nil
}

var kindHeadings = map[termlist.Kind]string{
	termlist.Ambiguous: "Ambiguous terms", termlist.Unknown: "Unknown terms",
	termlist.Glossary: "Glossary terms", termlist.Known: "Other recurring terms",
}

func writeTerms(w io.Writer, _ models.Pair, items []termlist.Item) error {
	var out strings.Builder
	line := func(format, text string) {
		if text != "" {
			fmt.Fprintf(&out, format, strings.Join(strings.Fields(text), " "))
		}
	}
	for i, item := range items {
		if i == 0 || item.Kind != items[i-1].Kind {
			fmt.Fprintf(&out, "%s\n\n", kindHeadings[item.Kind])
		}
		line("  %s", item.Term)
		if item.Translation != "" {
			line(" → %s", fmt.Sprintf("%s (%.0f%%)", item.Translation, 100*item.Probability))
		}
		line(", or %s", strings.Join(item.Alternatives, ", "))
		fmt.Fprintf(&out, "   ×%d\n", item.Count)
		line("    %s\n", fmt.Sprintf("%s:%d: %s", item.File, item.Line, item.Context))
		line("    why: %s\n", item.Reason)
		line("    as in: %s\n", item.Illustration())
		out.WriteByte('\n')
	}
	_, err := io.WriteString(w, printable(out.String()))
	return err
}
