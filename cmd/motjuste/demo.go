package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"motjuste/engine"
	"motjuste/engine/describe"
	"motjuste/models"
)

func init() {
	register("demo", "Write a sample project, learn it, and show what an editor would.", &demoCommand{})
}

//go:embed sample
var sample embed.FS

const sampleDocument = "article.po"

type demoCommand struct {
	Folder string `arg:"" optional:"" default:"motjuste-demo" help:"Where to write the project. Default: ${default}."`
}

func (c *demoCommand) Run(ctx context.Context) error {
	if err := writeSample(c.Folder); err != nil {
		return err
	}
	path, err := filepath.Abs(filepath.Join(c.Folder, sampleDocument))
	if err != nil {
		return err
	}
	e := openEngineAt(c.Folder, models.Pair{})
	defer e.Close()
	s, err := e.File(ctx, path, models.Pair{})
	if err != nil {
		return err
	}
	printf("Learned %s from %s, a dictionary and two reference texts.\n", s.Pair, counted(len(s.Corpus.Units), "unit"))
	printf("This is %s, with the hovers of its ambiguous and unknown terms.\n\n", sampleDocument)
	for i, segment := range s.Document.Segments {
		printf("msgid  %q\nmsgstr %q\n\n", segment.Source.Text, segment.Target.Text)
		if segment.State == models.Untranslated {
			showHovers(s, i)
		}
	}
	printf("Now open the folder %s in your editor, and start with %s.\n", c.Folder, sampleDocument)
	return nil
}

func showHovers(s *engine.Snapshot, segment int) {
	for _, term := range s.Ranker().Terms(segment) {
		ranking, ok := s.Ranking(models.Place{Segment: segment, Span: term.Span})
		if ok && (s.Corpus.Terms.Rivals(term.Mention.Term) != nil || len(ranking.Candidates[0].Synonyms) > 0) {
			printf("    %s\n\n", strings.ReplaceAll(describe.Plain.Ranking(ranking), "\n", "\n    "))
		}
	}
}

// writeSample fills a new or empty folder. An earlier demo, with whatever the user has typed in it, is left as it is.
func writeSample(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == sampleDocument }) {
		return nil
	}
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder for the demo", folder)
	}
	files, err := fs.Sub(sample, "sample")
	if err != nil {
		return err
	}
	return os.CopyFS(folder, files)
}
