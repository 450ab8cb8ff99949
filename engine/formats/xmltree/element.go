package xmltree

import (
	"iter"
	"strings"

	"motjuste/models"
)

// MaxDepth is the deepest nesting within one tree. Deeper elements are reported and not entered.
const MaxDepth = 100

// An Element is a node of a tree. Comments and CDATA sections are nodes too, with no name.
type Element struct {
	Tag                // its start tag
	Inner  models.Span // its content
	Outer  models.Span // its content with both tags
	Source string      // the whole text, which the spans count in

	First, Next *Element // its first child and its next sibling
	Parent      *Element
}

// Element reads the element of the tag that [Scanner.Next] has just returned.
// The tree is valid until the next call. An element that lacks its end tag ends with its
// parent; the root ends before the next element of its own name.
func (s *Scanner) Element(start Tag) *Element {
	used := 0
	node := func(tag *Tag, parent *Element) *Element {
		if used == len(s.elements) {
			s.elements = append(s.elements, new(Element))
		}
		e := s.elements[used]
		used++
		e.Tag, e.Outer, e.Inner = *tag, tag.Span, models.Span{Start: tag.Span.End, End: tag.Span.End}
		e.Source, e.First, e.Next, e.Parent = s.Text, nil, nil, parent
		return e
	}
	root := node(&start, nil)
	if start.Kind != Start {
		return root
	}
	open, link, depth := root, &root.First, 0
	tooDeep := false // then tags no longer pair up, which is no news
	// closeUntil ends the open elements inside outer, which lack their end tags.
	closeUntil := func(outer *Element, at int) {
		for ; open != outer; open, depth = open.Parent, depth-1 {
			open.Inner.End, open.Outer.End = at, at
			if !tooDeep {
				s.report(open.Span, "<%s> is not closed", open.Name)
			}
		}
	}
	for tag := start; open != nil; {
		switch {
		case !s.next(&tag):
			closeUntil(nil, s.Offset)
		case tag.Kind == End:
			closed := open
			for closed != nil && closed.Name != tag.Name {
				closed = closed.Parent
			}
			if closed == nil {
				if !tooDeep {
					s.report(tag.Span, "</%s> closes nothing", tag.Name)
				}
				continue
			}
			closeUntil(closed, tag.Span.Start)
			closed.Inner.End, closed.Outer.End = tag.Span.Start, tag.Span.End
			open, link, depth = closed.Parent, &closed.Next, depth-1
		case tag.Name == root.Name:
			s.Offset = tag.Span.Start
			closeUntil(nil, s.Offset)
		case depth == MaxDepth:
			if !tooDeep {
				s.report(tag.Span, "elements are nested more than %d deep", MaxDepth)
			}
			tooDeep = true
		default:
			child := node(&tag, open)
			if *link, link = child, &child.Next; tag.Kind == Start {
				open, link, depth = child, &child.First, depth+1
			}
		}
	}
	return root
}

// Child returns the first child of a name, or nil. It may be called on nil.
func (e *Element) Child(name string) *Element {
	for child := range e.Children(name) {
		return child
	}
	return nil
}

// Children returns the children of a name. It may be called on nil.
func (e *Element) Children(name string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if e == nil {
			return
		}
		for child := e.First; child != nil; child = child.Next {
			if child.Name == name && !yield(child) {
				return
			}
		}
	}
}

// Descendants returns the elements of a name at any depth, in the order of the text. It may be called on nil.
func (e *Element) Descendants(name string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if e != nil {
			e.walk(name, yield)
		}
	}
}

func (e *Element) walk(name string, yield func(*Element) bool) bool {
	for child := e.First; child != nil; child = child.Next {
		if child.Name == name && !yield(child) || !child.walk(name, yield) {
			return false
		}
	}
	return true
}

// Content returns each child with the raw text before it, and last the rest of the text with nil.
func (e *Element) Content() iter.Seq2[models.Span, *Element] {
	return func(yield func(models.Span, *Element) bool) {
		at := e.Inner.Start
		for child := e.First; child != nil; at, child = child.Outer.End, child.Next {
			if !yield(models.Span{Start: at, End: child.Outer.Start}, child) {
				return
			}
		}
		yield(models.Span{Start: at, End: e.Inner.End}, nil)
	}
}

// Data returns where the text of a CDATA section stands.
func (e *Element) Data() models.Span {
	return models.Span{Start: e.Span.Start + len("<![CDATA["), End: e.Span.End - len("]]>")}
}

// Text returns the decoded text of the element and all within it, without tags. It may be called on nil.
func (e *Element) Text() string {
	switch {
	case e == nil:
		return ""
	case e.Kind == CDATA:
		return e.Data().In(e.Source)
	case e.First == nil:
		return Unescape(e.Inner.In(e.Source))
	}
	var text strings.Builder
	for before, child := range e.Content() {
		text.WriteString(Unescape(before.In(e.Source)))
		text.WriteString(child.Text())
	}
	return text.String()
}
