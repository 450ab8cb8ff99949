package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/term"

	"motjuste/engine"
	"motjuste/engine/check"
	"motjuste/engine/project"
	"motjuste/engine/report"
	"motjuste/models"
)

func init() { register("check", "Check translations, as the editor does.", &checkCommand{}) }

type checkCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"Files or folders. Default: the current folder."`

	Format         string           `enum:"text,json,sarif,github,html" default:"text" help:"One of ${enum}."`
	Severity       *models.Severity `enum:"error,warning,info,hint" placeholder:"LEVEL" help:"Leave out findings below this: ${enum}."`
	Skip           []models.Code    `placeholder:"CODE" help:"Turn these checks off."`
	NoWordChoice   bool             `help:"Skip the checks that need the learned model."`
	SkipOtherFiles bool             `help:"Pass over named files that are not among the project's translations."`
	languageFlags
}

func (c *checkCommand) Run(ctx context.Context) error {
	for _, code := range c.Skip {
		if !slices.Contains(check.Codes, code) {
			return fmt.Errorf("--skip: no check is named %q; the checks are %v", code, check.Codes)
		}
	}
	if c.NoWordChoice {
		c.Skip = append(c.Skip, engine.WordChoiceCodes...)
	}
	e := openEngine(c.pair())
	defer e.Close()
	paths, err := c.paths(ctx, e)
	if err != nil {
		return err
	}
	r := report.Report{Version: buildVersion()}
	for _, path := range paths {
		d, err := c.document(ctx, e, path)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			warn("%v", err) // the other files are still worth checking
			continue
		}
		r.Documents = append(r.Documents, d)
	}
	for _, notice := range e.Notices() {
		if notice.Severity == models.Warning && !slices.Contains(paths, notice.Path) { // a checked file's own are findings
			warn("%v", notice)
		}
	}
	if len(r.Documents) > 0 || len(paths) == 0 {
		err = c.write(&r)
	}
	switch {
	case err != nil:
		return err
	case len(r.Documents) < len(paths):
		return exitFailure
	case r.Fails():
		return exitFindings
	}
	return nil
}

// paths returns the files to check, each once.
func (c *checkCommand) paths(ctx context.Context, e *engine.Engine) ([]string, error) {
	documents, err := e.Documents(ctx, c.pair())
	if err != nil {
		return nil, err
	}
	if len(c.Files) == 0 {
		c.Files = []string{"."}
	}
	var paths []string
	for _, name := range c.Files {
		path := project.Absolute(name)
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
		case info.IsDir():
			inside := slices.DeleteFunc(slices.Clone(documents), func(document string) bool {
				relative, err := filepath.Rel(path, document)
				return err != nil || !filepath.IsLocal(relative)
			})
			if len(inside) == 0 && !c.SkipOtherFiles {
				return nil, fmt.Errorf("found none of this project's translations in %s; name the files, or see `motjuste doctor`", path)
			}
			paths = append(paths, inside...)
		case !c.SkipOtherFiles || slices.Contains(documents, path):
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func (c *checkCommand) document(ctx context.Context, e *engine.Engine, path string) (report.Document, error) {
	s, err := e.FileToCheck(ctx, path, c.pair(), c.Skip)
	if err != nil {
		return report.Document{}, err
	}
	findings, err := s.Findings(ctx, path)
	if err != nil {
		return report.Document{}, err
	}
	side := models.Target
	if s.Document.Files[side].Path != path {
		side = models.Source
	}
	d := report.NewDocument(relativeName(path), s.Document, side, s.Pair)
	for _, f := range findings {
		if c.Severity == nil || slices.Index(report.Severities, f.Severity) <= slices.Index(report.Severities, *c.Severity) {
			d.Add(f.Finding, f.Span)
		}
	}
	if c.Format == "html" {
		d.Wordings, err = s.Wordings(ctx)
	}
	return d, err
}

// relativeName returns a path as seen from the current folder, where a terminal or a CI service looks for it.
func relativeName(path string) string {
	if relative, err := filepath.Rel(project.Absolute("."), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (c *checkCommand) write(r *report.Report) error {
	terminal := report.Terminal{Printable: printable, Colour: showsColour(), AllHints: c.Severity != nil}
	switch c.Format {
	case "json":
		return r.JSON(os.Stdout)
	case "sarif":
		return r.SARIF(os.Stdout)
	case "github":
		return r.GitHub(os.Stdout, terminal)
	case "html":
		return r.HTML(os.Stdout)
	}
	return r.Text(os.Stdout, terminal)
}

// showsColour reports whether standard output takes ANSI colours. Windows's old console does not.
func showsColour() bool {
	return term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" &&
		(runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
}
