package formats

import (
	"strings"

	"motjuste/engine/bitext"
	"motjuste/models"
)

// vacancy returns the target of a bead that has none. If it is the next to be translated, and the translator has
// typed the space or the empty line that it follows, that is its place. It counts from the end of the bead before.
func (p *prosePair) vacancy(bead int) models.Passage {
	absent := models.Passage{Absent: true}
	previous := bead - 1
	for ; previous >= 0 && !p.alignment.Beads[previous].Paired(); previous-- {
		if p.segments[previous] != nil || p.alignment.Beads[previous].Runs[models.Target].Len() > 0 {
			return absent
		}
	}
	file, base := p.sides[models.Target].text, 0
	if previous >= 0 {
		base = p.sides[models.Target].rawOf(p.alignment.Beads[previous].Runs[models.Target]).End
	}
	at, lead, trail := p.insertion(bead, "")
	if lead == " " && previous >= 0 && p.segments[previous] != nil && strings.HasSuffix(p.segments[previous].Target.Text, " ") {
		return absent // the space is within an unfinished sentence
	}
	rest, typed := strings.CutPrefix(file[at:], lead)
	if !typed && lead != "" && strings.Trim(lead, "\r\n") != "" { // perhaps another marker, such as * for -
		breaks := lead[:len(lead)-len(strings.TrimLeft(lead, "\r\n"))]
		if line, ok := strings.CutPrefix(file[at:], breaks); ok && breaks != "" {
			end, _ := lineAt(line, 0)
			rest, typed = line[end:], strings.HasSuffix(line[:end], " ") && strings.Trim(line[:end], markers) == ""
		}
	}
	place := len(file) - len(rest)
	_, next := lineAt(file, place)
	opensBlock := lead == "" && previous < 0 || strings.Count(lead, lineEnd(file)) > 1
	if !typed || strings.TrimSpace(trail) != "" || !isBlankAt(file, place) || opensBlock && !isBlankAt(file, next) || place == base && previous >= 0 {
		return absent
	}
	return models.Passage{Span: span(place, place).Shift(-base)}
}

// isBlankAt reports whether a line holds nothing from an offset on.
func isBlankAt(text string, offset int) bool {
	end, _ := lineAt(text, offset)
	return strings.TrimSpace(text[offset:end]) == ""
}

// insertion returns where the missing target of a bead belongs, and what goes before and after it.
func (p *prosePair) insertion(bead int, text string) (at int, lead, trail string) {
	beads, source, target := p.alignment.Beads, p.sides[models.Source], p.sides[models.Target]
	sentence := beads[bead].Runs[models.Source].Start
	block, eol := source.places[sentence].block, lineEnd(target.text)
	if !strings.ContainsAny(target.text, "\r\n") {
		eol = lineEnd(source.text)
	}
	neighbour := func(step int) *bitext.Bead {
		for i := bead + step; 0 <= i && i < len(beads); i += step {
			if beads[i].Paired() {
				return &beads[i]
			}
			if run := beads[i].Runs[models.Source]; step > 0 && run.Len() > 0 && source.places[run.Start].block != block {
				break
			}
		}
		return nil
	}
	space := func(before, after string) string {
		if isUnspaced(before, after) {
			return ""
		}
		return " "
	}
	before, after := neighbour(-1), neighbour(1)
	// The translation may have made one block of several.
	goesOn := func(sentence int) bool { return sentence < len(target.sentences) && !target.sentences[sentence].Starts }
	if before != nil && (source.places[before.Runs[0].End-1].block == block || goesOn(before.Runs[1].End)) {
		at = target.rawOf(before.Runs[1]).End
		return at, space(target.text[:at], text), ""
	}
	if after != nil && source.places[after.Runs[0].Start].block == block {
		at = target.rawOf(after.Runs[1]).Start
		return at, "", space(text, target.text[at:])
	}

	// A new block takes the markers of the original's.
	start := lineStart(source.text, block.Start, 0)
	end, _ := lineAt(source.text, block.End)
	lead, trail = strings.TrimPrefix(source.text[start:block.Start], byteOrderMark), strings.TrimRight(source.text[block.End:end], " \t")
	if before == nil {
		at = len(target.text) - len(strings.TrimPrefix(target.text, byteOrderMark))
		if skipBlank(target.text, 0) < len(target.text) {
			trail += eol + eol
		}
		return at, lead, trail
	}
	last, previous := target.places[before.Runs[1].End-1].block, source.places[before.Runs[0].End-1].block
	if previous.End > start { // the next cell of a row, whose bars are there already
		return last.End, source.text[previous.End:block.Start], ""
	}
	at, next := lineAt(target.text, last.End)
	if countBreaks(source.text[previous.End:block.Start]) == 1 {
		return at, eol + lead, trail
	}
	if !isBlankAt(target.text, next) {
		trail += eol
	}
	return at, eol + eol + lead, trail
}

func writeProse(at target, text *string, _ models.State) []models.Edit {
	if text == nil {
		return nil
	}
	line := oneLine.Replace(*text)
	if at.Target.Text != "" {
		return []models.Edit{{Span: at.raw(), Text: line}}
	}
	p := at.document.Reading.(*prosePair)
	place, lead, trail := p.insertion(p.beads[at.index], line)
	if !at.Target.Absent { // the translator has typed the lead
		typed := span(place, at.raw().End)
		return []models.Edit{{Span: typed, Text: typed.In(at.Text) + line}}
	}
	if line == "" && (lead == "" || strings.TrimSpace(trail) != "") { // no empty place can be made there
		return nil
	}
	return []models.Edit{{Span: span(place, place), Text: lead + line + trail}}
}
