package predict

import (
	"slices"
	"strings"
	"unicode/utf8"

	"motjuste/models"
)

// passedOver is how likely a translator is to type on past the right item. It is far from 0,
// so that a sure item keeps its place and the others only move down the list.
const passedOver = 0.1

// offers remembers the leading items of earlier keystrokes. Whoever typed on instead probably wants something else.
type offers struct {
	made []offer
	last string // the target at the last keystroke
	// Unheeded says that the translator last typed out an item by hand. One who
	// is not looking at the list says nothing by passing over it, so it stays as it is.
	unheeded bool
}

type offer struct {
	typed  string // the target up to the cursor
	result string // what the item would have made of that
}

// note records the items of a list that would save keys.
func (o *offers) note(typed string, list []models.Completion) {
	for place, item := range list[:min(len(list), Leading)] {
		if utf8.RuneCountInString(item.Text)-utf8.RuneCountInString(item.Span.In(typed)) > place+1 {
			o.made = append(o.made, offer{typed, item.Apply(typed)})
		}
	}
}

// doubts returns the factor by which each phrase from an offset of the typed text on has become less likely.
// It forgets the offers that the text has left behind, or was erased back to.
func (o *offers) doubts(typed string, start int) func(phrase string) float32 {
	for _, m := range o.made {
		if m.result == typed && typed != o.last {
			o.unheeded = m.typed != o.last && utf8.RuneCountInString(strings.TrimPrefix(typed, o.last)) == 1
		}
	}
	o.last = typed
	o.made = slices.DeleteFunc(o.made, func(m offer) bool {
		return len(m.typed) >= len(typed) || !strings.HasPrefix(typed, m.typed) || len(m.result) <= len(typed) || !strings.HasPrefix(m.result, typed)
	})
	return func(phrase string) float32 {
		if !o.unheeded && slices.ContainsFunc(o.made, func(m offer) bool { return m.result[start:] == phrase }) {
			return passedOver
		}
		return 1
	}
}
