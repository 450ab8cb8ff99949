package formats

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"

	"motjuste/models"
)

// Load reads a document from disk, by Side. A bilingual file is given as both,
// and an original on its own has "" as its target.
func Load(paths [2]string, options Options) (*models.Document, error) {
	var files [2]models.File
	var complaints []models.Problem
	for side, path := range paths {
		if path == files[models.Source].Path {
			files[side] = files[models.Source]
		} else if path != "" {
			text, complaint, err := readFile(path)
			if err != nil {
				return nil, err
			}
			if files[side] = (models.File{Path: path, Text: text}); complaint != "" {
				complaints = append(complaints, models.Problem{Path: path, Line: 1, Message: complaint})
			}
		}
	}
	d := Parse(files, options)
	if d == nil {
		return nil, failure(paths[models.Source], ErrUnknownFormat)
	}
	d.Problems = append(complaints, d.Problems...)
	for _, s := range d.Segments {
		if complaints != nil && s.State == models.Translated {
			s.State = models.Review
		}
	}
	return d, nil
}

// maxReports is how many of a file's problems are told one by one.
const maxReports = 20

// Units returns the finished translations of a document on disk, whose paths are as for [Load],
// in the languages of the options. TMX is streamed. Whatever is skipped as unreadable or
// as in other languages is reported.
//
// A unit's texts share memory with the text around them: copy those that are kept.
func Units(paths [2]string, options Options, report func(models.Problem)) iter.Seq[models.Unit] {
	return func(yield func(models.Unit) bool) {
		path, reports := paths[models.Target], 0
		tell := func(p models.Problem) {
			if reports++; reports <= maxReports || p.Line == 0 {
				report(p)
			} else if reports == maxReports+1 {
				report(models.Problem{Path: p.Path, Line: p.Line, Message: "more problems from here on are not listed"})
			}
		}
		var err error
		if formatOf(path, "") == tmx {
			err = memoryUnits(path, options.Languages, tell, yield)
		} else {
			err = documentUnits(paths, options, tell, yield)
		}
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			path, err = failed.Path, failed.Err
		}
		if err != nil {
			report(models.Problem{Path: path, Message: err.Error()})
		}
	}
}

func memoryUnits(path string, pair models.Pair, report func(models.Problem), yield func(models.Unit) bool) error {
	if _, err := Sniff(path); err != nil {
		return err
	}
	file, complaint, err := open(path, "")
	if err != nil {
		return err
	}
	defer file.Close()
	if complaint != "" {
		return errors.New(complaint)
	}
	streamTMX(file, pair, func(line int, message string) { report(models.Problem{Path: path, Line: line, Message: message}) }, yield)
	return nil
}

func documentUnits(paths [2]string, options Options, report func(models.Problem), yield func(models.Unit) bool) error {
	d, err := Load(paths, options)
	if err != nil {
		return err
	}
	want := options.Languages
	have := models.Pair{Source: cmp.Or(d.Languages.Source, want.Source), Target: cmp.Or(d.Languages.Target, want.Target)}
	fits := func(source, target string) bool {
		return FitOf(source, want.Source) >= leastFit[models.Source] && FitOf(target, want.Target) >= leastFit[models.Target]
	}
	source := models.Source
	if !fits(have.Source, have.Target) {
		if source = models.Target; !fits(have.Target, cmp.Or(d.Languages.Source, "en")) {
			return fmt.Errorf("skipped, as it is translated into %s and not from %s into %s", have.Target, want.Source, want.Target)
		}
	}
	for _, p := range d.Problems {
		report(p)
	}
	// A unit's line is in the file that it is known by: the translation, where there are two.
	side := models.Source
	if paths[models.Source] != paths[models.Target] {
		side = models.Target
	}
	lines := Lines{Text: d.Files[side].Text}
	for i, s := range d.Segments {
		if s.Learnable() && !yield(models.Unit{
			Source: s.Passage(source).Text, Target: s.Passage(source.Other()).Text,
			Context: joinLines(s.Context, s.Notes), Document: s.Document, Date: s.Date,
			Line: lines.At(d.Starts[i][side] + s.Passage(side).Span.Start),
		}) {
			break
		}
	}
	return nil
}
