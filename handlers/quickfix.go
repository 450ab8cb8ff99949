package handlers

import (
	"go.lsp.dev/protocol"

	"motjuste/models"
)

func init() { onCodeAction(quickFixes) }

// mostFixes bounds the work and the menu when a whole file is selected.
const mostFixes = 30

func quickFixes(r *request, p *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	if r.Document == nil {
		return nil, nil
	}
	findings, err := r.FindingsAt(r.ctx, models.Span{Start: r.offset(p.Range.Start), End: r.offset(p.Range.End)})
	var actions []protocol.CodeAction
	for _, f := range findings {
		for _, fix := range f.Fixes {
			if len(actions) == mostFixes {
				return actions, nil
			}
			if edits := r.FixEdits(f, fix); len(edits) > 0 {
				actions = append(actions, protocol.CodeAction{
					Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), Edit: r.edit(edits),
					Diagnostics: []protocol.Diagnostic{r.diagnostic(f)}, IsPreferred: new(len(f.Fixes) == 1),
				})
			}
		}
	}
	return actions, err
}
