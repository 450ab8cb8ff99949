package formats

import (
	"cmp"
	"errors"
	"io"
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
