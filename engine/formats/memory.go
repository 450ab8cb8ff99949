package formats

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"motjuste/models"
)

// ErrUnknownFormat says that a file is in none of the formats.
var ErrUnknownFormat = errors.New("not in a known format: PO, MO, XLIFF, TMX, Qt TS, Markdown, text, SRT, WebVTT or JSON")

// A Header is what the start of a bilingual file says of it.
type Header struct {
	Format  string
	Source  string   // "" where the file does not say
	Targets []string // several in some memories; none in a template
}

// Holds reports whether the file is evidence for a pair. A memory or a compiled catalog serves in any direction.
func (h Header) Holds(pair models.Pair) bool {
	if h.Format != tmx.name {
		if len(h.Targets) == 0 {
			return false
		}
		forward := (h.Source == "" || FitOf(h.Source, pair.Source) >= OtherRegion) && Serves(h.Targets[0], pair.Target)
		return forward || h.Format == "mo" && FitOf(h.Targets[0], pair.Source) >= OtherRegion && Serves(cmp.Or(h.Source, "en"), pair.Target)
	}
	has := func(want string, side models.Side) bool {
		return slices.ContainsFunc(append([]string{h.Source}, h.Targets...), func(l string) bool { return FitOf(l, want) >= leastFit[side] })
	}
	return has(pair.Source, models.Source) && has(pair.Target, models.Target)
}

// IsBilingual reports whether a file's name is that of a format that holds both languages.
func IsBilingual(path string) bool {
	f := formatOf(path, "")
	return f != nil && !f.monolingual
}

// IsMonolingual reports whether a file's name is that of a format whose translation is another file.
func IsMonolingual(path string) bool {
	f := formatOf(path, "")
	return f != nil && f.monolingual
}

// Sniff reads the start of a bilingual file. For any other it returns [ErrUnknownFormat],
// without opening it where the name is enough.
func Sniff(path string) (Header, error) {
	if !IsBilingual(path) {
		return Header{}, failure(path, ErrUnknownFormat)
	}
	file, err := Open(path, "")
	if err != nil {
		return Header{}, err
	}
	defer file.Close()
	// Most files have named their languages by the end of their first unit, which is near their start.
	sizes := []int64{4 << 10, headSize}
	if named := formatOf(path, ""); named.binary {
		sizes = []int64{MaxFileSize}
	} else if named == tmx {
		sizes = sizes[1:]
	}
	var head strings.Builder
	var d *models.Document
	for _, size := range sizes {
		if _, err := io.CopyN(&head, file, size-int64(head.Len())); err != nil && !errors.Is(err, io.EOF) && head.Len() == 0 {
			return Header{}, failure(path, err)
		}
		if formatOf(path, head.String()) == tmx {
			return tmxHeader(head.String()), nil
		}
		file := models.File{Path: path, Text: head.String()}
		if d = Parse([2]models.File{file, file}, Options{}); d != nil && len(d.Segments) > 0 || d == nil && !startsAsXML(file.Text) {
			break
		}
	}
	if d == nil {
		return Header{}, failure(path, ErrUnknownFormat)
	}
	languages := d.Languages
	header := Header{Format: d.Format, Source: languages.Source}
	if languages.Target != "" {
		header.Targets = []string{languages.Target}
	}
	return header, nil
}

// Load reads a document from disk, by Side. A bilingual file is given as both,
// and an original on its own has "" as its target.
func Load(paths [2]string, options Options) (*models.Document, error) {
	var files [2]models.File
	for side, path := range paths {
		if path == files[models.Source].Path {
			files[side] = files[models.Source]
		} else if path != "" {
			text, err := ReadFile(path)
			if err != nil {
				return nil, err
			}
			files[side] = models.File{Path: path, Text: text}
		}
	}
	if d := Parse(files, options); d != nil {
		return d, nil
	}
	return nil, failure(paths[models.Source], ErrUnknownFormat)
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
	file, err := Open(path, "")
	if err != nil {
		return err
	}
	defer file.Close()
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
