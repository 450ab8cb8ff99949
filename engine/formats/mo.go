package formats

import (
	"cmp"
	"encoding/binary"
	"io"
	"strings"

	"motjuste/models"
)

// Compiled gettext catalogs, as "The Format of GNU MO Files" in gettext's manual lays them out.
func init() {
	register(&format{
		name:       "mo",
		extensions: []string{".mo", ".gmo"},
		binary:     true,
		claims:     func(head string) bool { return moByteOrder(head) != nil }, // Modelica and Motoko share the extension
		read:       readMO,
	})
}

func moByteOrder(file string) binary.ByteOrder {
	switch {
	case strings.HasPrefix(file, "\xde\x12\x04\x95"):
		return binary.LittleEndian
	case strings.HasPrefix(file, "\x95\x04\x12\xde"):
		return binary.BigEndian
	}
	return nil
}

func readMO(r *reading) {
	const countAt, tablesAt, rowSize = 8, 12, 8
	order, damaged := moByteOrder(r.Text), false
	number := func(at int) int {
		if damaged = damaged || at+4 > len(r.Text); damaged {
			return 0
		}
		return int(order.Uint32([]byte(r.Text[at : at+4])))
	}
	charset, size := "", 0
	for i := range number(countAt) {
		var texts [2]string
		for side := range texts {
			row := number(tablesAt+4*side) + rowSize*i
			length, start := number(row), number(row+4)
			// Strings that overlap could make a small file hold any amount of text.
			if size += length; damaged || start+length > len(r.Text) || size > len(r.Text) {
				r.problem(span(r.start, r.start), "message %d lies outside the file, which is damaged", i+1)
				return
			}
			r.start, texts[side] = row, r.Text[start:start+length]
		}
		if texts[models.Source] == "" {
			r.gettextHeader(texts[models.Target])
			if found := poCharset.FindStringSubmatch(texts[models.Target]); found != nil && !readsAsUTF8.MatchString(found[1]) {
				charset = found[1]
			}
		} else if err := r.addMO(texts, charset); err != nil {
			r.problem(span(r.start, r.start), "%v", err)
			return
		}
	}
	if damaged {
		r.problem(models.Span{}, "the file is cut short")
	}
	r.Languages.Target = cmp.Or(r.Languages.Target, LanguageInPath(r.Path))
}

func (r *reading) addMO(texts [2]string, charset string) error {
	for side := 0; side < len(texts) && charset != ""; side++ {
		decoded, err := Decode(strings.NewReader(texts[side]), charset)
		if err != nil {
			return err
		}
		text, _ := io.ReadAll(decoded) // a string cannot fail
		texts[side] = string(text)
	}
	context, id, hasContext := strings.Cut(texts[models.Source], "\x04")
	if !hasContext {
		context, id = "", context
	}
	singular, other, isPlural := strings.Cut(id, "\x00")
	forms := strings.Split(texts[models.Target], "\x00")
	unit := gettextUnit(context, singular)
	for form, text := range forms {
		s := &models.Segment{Unit: unit, Context: context, State: models.Translated}
		s.Source.Text, s.Target.Text = singular, text
		if isPlural {
			s.Plural = &models.Plural{Form: form, Forms: len(forms), Singular: singular, Other: other}
			if translatesPlural(s.Plural) {
				s.Source.Text = other
			}
		}
		r.add(s)
	}
	return nil
}
