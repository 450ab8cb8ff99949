package formats

import (
	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

func xliff2Segments(unit *xmltree.Element) []xliffSegment {
	var segments []xliffSegment
	for segment := range unit.Children("segment") {
		x := xliffSegment{segment.Child("source"), segment.Child("target"), models.Translated}
		// The standard's default is "initial" too, but tools that track no states leave it out.
		if segment.Attr("state") == "initial" {
			x.state = models.Review
		}
		if x.source != nil {
			segments = append(segments, x)
		}
	}
	return segments
}

func writeXLIFF2(x xliffSegment, content *string, state models.State) []models.Edit {
	var edits []models.Edit
	if segment := x.source.Parent; state != "" && (state != x.state || segment.Attr("state") == "") {
		edits = setAttr(&segment.Tag, "state", byState(state, "translated", "initial"))
	}
	switch {
	case content == nil:
		return edits
	case x.target == nil:
		return append(edits, addAfter(x.source, "target", "", *content))
	}
	return append(edits, setContent(x.target, *content))
}
