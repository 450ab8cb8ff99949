package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/models"
)

func init() { register("segments", "List a file's segments as JSON Lines.", &segmentsCommand{}) }

type segmentsCommand struct {
	File     string `arg:"" help:"A bilingual file, a translation, or an original." type:"path"`
	Original string `help:"The original of a translated Markdown, text, subtitle or JSON file. Default: found by its name." type:"path" placeholder:"FILE"`
	languageFlags
}

func (c *segmentsCommand) Run(ctx context.Context) error {
	d, err := c.load(ctx)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, unit := range unitNames(d) {
		s := d.Segments[i]
		err := encoder.Encode(struct {
			Unit   string       `json:"unit"`
			Source string       `json:"source"`
			Target string       `json:"target"`
			State  models.State `json:"state"`
		}{unit, s.Source.Text, s.Target.Text, s.State})
		if err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	for _, p := range d.Problems {
		warn("%s:%d: %s", p.Path, p.Line, p.Message)
	}
	if len(d.Problems) > 0 {
		return exitFindings
	}
	return nil
}

func (c *segmentsCommand) load(ctx context.Context) (*models.Document, error) {
	paths, named := [2]string{c.File, c.File}, models.Pair{}
	switch {
	case c.Original != "":
		paths[models.Source] = c.Original
		named = models.Pair{Source: formats.LanguageInPath(c.Original), Target: formats.LanguageInPath(c.File)}
	case formats.IsMonolingual(c.File):
		if d := c.inProject(ctx); d != nil {
			return d, nil
		}
		paths[models.Target] = ""
		if pairing, ok := (formats.Conventions{Source: c.Source, Exists: exists}).Original(filepath.ToSlash(c.File)); ok {
			paths, named = pairing.Paths, pairing.Languages
		}
	}
	return formats.Load(paths, formats.Options{Languages: models.Pair{
		Source: cmp.Or(formats.Language(c.Source), named.Source),
		Target: cmp.Or(formats.Language(c.Target), named.Target),
	}})
}

// inProject returns a file as an editor has it, paired by the settings and aligned with the
// project's lexicon. It is nil where no settings make the file part of a translation.
func (c *segmentsCommand) inProject(ctx context.Context) *models.Document {
	root := project.HomeOf(c.File, nil).Root
	if !exists(filepath.Join(root, project.SettingsName)) {
		return nil
	}
	e := openEngineAt(root, c.pair())
	defer e.Close()
	s, err := e.File(ctx, c.File, c.pair())
	if err != nil {
		return nil
	}
	return s.Document
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// unitNames returns a name for each segment's unit. Files repeat their ids, so later ones get a number.
func unitNames(d *models.Document) []string {
	names, seen := make([]string, len(d.Segments)), map[string]int{}
	for i, s := range d.Segments {
		// In JSON each form of a plural has a key, and so a start, of its own.
		if i > 0 && (d.Starts[i] == d.Starts[i-1] || d.Format == "json") && s.Unit == d.Segments[i-1].Unit {
			names[i] = names[i-1]
		} else if seen[s.Unit]++; seen[s.Unit] > 1 {
			names[i] = fmt.Sprintf("%s#%d", s.Unit, seen[s.Unit])
		} else {
			names[i] = s.Unit
		}
	}
	return names
}
