package handlers

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"motjuste/models"
)

func init() {
	onRequest(protocol.MethodTextDocumentCompletion, complete)
	onRequest(protocol.MethodTextDocumentInlineCompletion, completeInline)
	advertise(func(c *protocol.ServerCapabilities) {
		// Editors ask by themselves after a letter. These start a target, a word or a code.
		c.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: strings.Split(" \"'’>(-%{$`:*", "")}
		c.InlineCompletionProvider = protocol.Boolean(true)
	})
}

func complete(r *request, p *protocol.CompletionParams) (any, error) {
	list := &protocol.CompletionList{IsIncomplete: true, Items: []protocol.CompletionItem{}}
	at, ok := r.place(p.Position)
	if !ok {
		return list, nil
	}
	file, cursor := r.file(models.Target), r.offset(p.Position)
	for i, c := range r.Completions(at) {
		edit, ok := r.CompletionEdit(at.Segment, cursor, c)
		if !ok {
			continue
		}
		item := protocol.CompletionItem{
			Label:     strings.Join(strings.Fields(c.Text), " "),
			Kind:      protocol.CompletionItemKindText,
			Detail:    protocol.NewOptional(provenance(c)),
			SortText:  protocol.NewOptional(strconv.Itoa(10 + i)),
			TextEdit:  &protocol.TextEdit{Range: file.rangeOf(edit.Span), NewText: edit.Text},
			Preselect: protocol.NewOptional(i == 0),
			// All items match what is typed equally well, so an editor that sorts by its own match keeps our order.
			FilterText:     protocol.NewOptional(edit.Span.In(file.text)),
			InsertTextMode: protocol.InsertTextModeAsIs,
			LabelDetails:   &protocol.CompletionItemLabelDetails{Description: new(string(c.Origin))},
		}
		if c.Match != nil {
			item.LabelDetails.Description = new(fmt.Sprintf("%d%% match", c.Match.Score))
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

// provenance says in plain text where a completion comes from.
func provenance(c models.Completion) string {
	if m := c.Match; m != nil {
		line := fmt.Sprintf("%d%% match in %s", m.Score, cmp.Or(m.Origin, "this document"))
		if m.Repaired != "" {
			line += ", repaired"
		}
		return line
	}
	line := map[models.Origin]string{
		models.FromMemory: "from the memory", models.FromDocument: "from this document", models.FromSource: "copied from the source",
		models.FromGlossary: "from the glossary", models.FromDictionary: "from the dictionary",
		models.FromSynonym: "from a synonym", models.FromGuess: "a guess",
	}[c.Origin]
	if c.Term != "" {
		line += fmt.Sprintf(", for “%s”", c.Term)
	}
	if len(c.Synonyms) > 0 {
		line += " by way of " + strings.Join(c.Synonyms, ", ")
	}
	if c.Note != "" {
		line += ": " + c.Note
	}
	return line
}

func completeInline(r *request, p *protocol.InlineCompletionParams) (any, error) {
	at, ok := r.place(p.Position)
	if !ok {
		return nil, nil
	}
	c, ok := r.Continuation(at)
	if !ok {
		return nil, nil
	}
	edit, ok := r.CompletionEdit(at.Segment, r.offset(p.Position), c)
	if !ok {
		return nil, nil
	}
	return []protocol.InlineCompletionItem{{InsertText: protocol.String(edit.Text), Range: new(r.file(models.Target).rangeOf(edit.Span))}}, nil
}
