package formats

import (
	"fmt"
	"strings"

	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

// xliff1Segments returns the marked segments of a trans-unit, as Trados writes them, or else the whole of it.
func xliff1Segments(unit *xmltree.Element) []xliffSegment {
	source, target := unit.Child("source"), unit.Child("target")
	sources, targets := segmentMarks(unit.Child("seg-source")), segmentMarks(target)
	state := xliff1State(unit, target)
	if sources == nil || targets == nil && strings.TrimSpace(target.Text()) != "" {
		if source == nil {
			return nil
		}
		return []xliffSegment{{source, target, state}}
	}
	targetOf, trados := map[string]*xmltree.Element{}, tradosSegments(unit)
	for _, mark := range targets {
		targetOf[mark.Attr("mid")] = mark
	}
	segments := make([]xliffSegment, len(sources))
	for i, mark := range sources {
		segments[i] = xliffSegment{mark, targetOf[mark.Attr("mid")], state}
		delete(targetOf, mark.Attr("mid"))
		if seg := trados[tradosID(mark)]; seg != nil && seg.Attr("locked") == "true" {
			segments[i].state = models.Locked
		} else if seg != nil {
			segments[i].state = tradosState(seg.Attr("conf"))
		}
	}
	return segments
}

// segmentMarks returns the <mrk mtype="seg"> elements, which may stand within formatting.
func segmentMarks(e *xmltree.Element) []*xmltree.Element {
	var marks []*xmltree.Element
	for mark := range e.Descendants("mrk") {
		if mark.Attr("mtype") == "seg" && (marks == nil || mark.Outer.Start >= marks[len(marks)-1].Outer.End) {
			marks = append(marks, mark)
		}
	}
	return marks
}

// tradosSegments returns the elements that hold the segments' states, by their id.
func tradosSegments(unit *xmltree.Element) map[string]*xmltree.Element {
	segments := map[string]*xmltree.Element{}
	for seg := range unit.Child("seg-defs").Children("seg") {
		segments[seg.Attr("id")] = seg
	}
	return segments
}

// tradosID returns a mark's id. That of a split segment holds a space, which only the mark encodes.
func tradosID(mark *xmltree.Element) string {
	return strings.ReplaceAll(mark.Attr("mid"), "_x0020_", " ")
}

func xliff1State(unit, target *xmltree.Element) models.State {
	finished := unit.Attr("approved") != "no"
	if status := unit.Attr("mq:status"); status != "" { // memoQ
		finished = strings.HasSuffix(status, "Confirmed") || status == "Proofread"
	} else if target != nil {
		if state := target.Attr("state"); state != "" {
			finished = state != "new" && !strings.HasPrefix(state, "needs-")
		} else if origin := target.Attr("state-qualifier"); origin == "fuzzy-match" || strings.Contains(origin, "mt") {
			finished = unit.Attr("approved") == "yes"
		}
	}
	switch locked := unit.Attr("locked"); {
	case locked == "locked" || locked == "true":
		return models.Locked
	case finished:
		return models.Translated
	}
	return models.Review
}

// byState picks the way that a format writes a state.
func byState(state models.State, translated, review string) string {
	if state == models.Translated {
		return translated
	}
	return review
}

func writeXLIFF1(unit *xmltree.Element, x xliffSegment, content *string, state models.State) []models.Edit {
	var edits []models.Edit
	target, attributes := unit.Child("target"), ""
	// A finished target keeps a higher state, such as signed-off.
	switch seg := tradosSegments(unit)[tradosID(x.source)]; {
	case state == "" || state == x.state && target != nil:
	case seg != nil:
		edits = setAttr(&seg.Tag, "conf", byState(state, "Translated", "Draft"))
	case unit.Attr("mq:status") != "":
		edits = setAttr(&unit.Tag, "mq:status", byState(state, "ManuallyConfirmed", "PartiallyEdited"))
	case target == nil:
		attributes = fmt.Sprintf(` state="%s"`, byState(state, "translated", "needs-review-translation"))
	default:
		edits = setAttr(&target.Tag, "state", byState(state, "translated", "needs-review-translation"))
	}
	if state == models.Review && unit.Attr("approved") == "yes" {
		edits = append(edits, setAttr(&unit.Tag, "approved", "no")...)
	}
	if content == nil {
		return edits
	}
	if x.target != nil {
		return append(edits, setContent(x.target, *content))
	}
	whole, last := *content, x.source
	if segmented := unit.Child("seg-source"); segmented != nil {
		last = segmented
	}
	if x.source.Name == "mrk" {
		if marks := segmentMarks(target); marks != nil {
			return append(edits, addMark(unit, x.source, marks, *content))
		}
		whole = skeleton(last, x.source, *content)
	}
	if target != nil {
		return append(edits, setContent(target, whole))
	}
	return append(edits, addAfter(last, "target", attributes, whole))
}

// markWith returns a segment's mark around other content.
func markWith(mark *xmltree.Element, content string) string {
	e := setContent(mark, content)
	e.Span = e.Span.Shift(-mark.Outer.Start)
	return e.Apply(mark.Outer.In(mark.Source))
}

// skeleton returns a segmented source as a target, with all its segments empty but one.
func skeleton(segmented, chosen *xmltree.Element, content string) string {
	var out strings.Builder
	at := segmented.Inner.Start
	for _, mark := range segmentMarks(segmented) {
		out.WriteString(segmented.Source[at:mark.Outer.Start])
		if at = mark.Outer.End; mark == chosen {
			out.WriteString(markWith(mark, content))
		} else {
			out.WriteString(markWith(mark, ""))
		}
	}
	return out.String() + segmented.Source[at:segmented.Inner.End]
}

// addMark returns the edit that adds a segment to a target that has others, in the source's order.
func addMark(unit, source *xmltree.Element, targets []*xmltree.Element, content string) models.Edit {
	at := targets[0].Outer.Start
	for _, x := range xliff1Segments(unit) {
		if x.source == source {
			break
		}
		if x.target != nil {
			at = x.target.Outer.End
		}
	}
	return models.Edit{Span: span(at, at), Text: markWith(source, content)}
}
