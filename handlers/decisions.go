package handlers

import (
	"cmp"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"motjuste/engine"
	"motjuste/engine/decision"
	"motjuste/models"
)

// A decisionArgument is that of any command that saves a decision; each reads its own fields.
type decisionArgument struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`

	Source  string      `json:"source,omitempty"` // a term or, to ignore a finding in one segment, that segment's source
	Target  string      `json:"target,omitempty"`
	Term    string      `json:"term,omitempty"`
	Synonym string      `json:"synonym,omitempty"`
	Code    models.Code `json:"code,omitempty"`
	Subject string      `json:"subject,omitempty"`
	Context string      `json:"context,omitempty"`
}

const ignoreCommand = "motjuste.ignore"

var verbCommands = [...]string{
	engine.AddTerm: "motjuste.addTerm", engine.ForbidTerm: "motjuste.forbidTerm",
	engine.AddSynonym: "motjuste.addSynonym", engine.Reject: "motjuste.reject",
}

func init() {
	for verb, decide := range map[engine.Verb]func(a, b string) decision.Decision{
		engine.AddTerm: decision.Term, engine.ForbidTerm: decision.Forbid,
		engine.AddSynonym: decision.Synonym, engine.Reject: decision.Reject,
	} {
		onCommand(verbCommands[verb], func(r *request, a *decisionArgument) (any, error) {
			return r.decide(decide(cmp.Or(a.Source, a.Term), cmp.Or(a.Target, a.Synonym)))
		})
	}
	onCommand(ignoreCommand, ignore)
	onCodeAction(ignoreActions)
	onCodeAction(termActions)
}

func (r *request) decide(d decision.Decision) (any, error) {
	if err := d.Check(); err != nil {
		return nil, invalid("%v", err)
	}
	return nil, r.engine.Decide(r.ctx, r.Snapshot, d)
}

func ignore(r *request, a *decisionArgument) (any, error) {
	switch {
	case a.Source != "" && r.Document != nil:
		return r.decide(decision.IgnoreHere(a.Code, a.Subject, r.Name(r.Document.Files[models.Target].Path), a.Context, a.Source))
	case a.Source == "" && a.Subject != "":
		return r.decide(decision.IgnoreSubject(a.Code, a.Subject))
	}
	return nil, invalid("%s needs a code, and a subject or a textDocument and a source", ignoreCommand)
}

// ignoreActions offers to silence each finding in a range: in its segment, or for its subject everywhere.
// The segment is named by its text, so that an action stays right while the file is edited.
func ignoreActions(r *request, p *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	const mostFindings = 4 // of a selection, which may be the whole file
	if r.Document == nil {
		return nil, nil
	}
	findings, err := r.FindingsAt(r.ctx, models.Span{Start: r.offset(p.Range.Start), End: r.offset(p.Range.End)})
	findings = slices.DeleteFunc(findings, func(f engine.Finding) bool { return f.Place.Segment < 0 })
	var actions []protocol.CodeAction
	for _, f := range findings[:min(len(findings), mostFindings)] {
		offer := func(title string, a decisionArgument) {
			a.TextDocument, a.Code, a.Subject = p.TextDocument, f.Code, f.Subject
			if !slices.ContainsFunc(actions, func(other protocol.CodeAction) bool { return other.Title == title }) {
				actions = append(actions, protocol.CodeAction{
					Title: title, Kind: new(protocol.CodeActionKindQuickFix),
					Diagnostics: []protocol.Diagnostic{r.diagnostic(f)}, Command: command(title, ignoreCommand, a),
				})
			}
		}
		title := "Ignore " + string(f.Code)
		if f.Subject != "" {
			title += fmt.Sprintf(" for “%.40s”", f.Subject)
		}
		if segment := r.Document.Segments[f.Place.Segment]; segment.Source.Text != "" {
			offer(title+" in this segment", decisionArgument{Source: segment.Source.Text, Context: segment.Context})
		}
		if f.Subject != "" {
			offer(title+" everywhere", decisionArgument{})
		}
	}
	return actions, err
}

// termActions offers decisions about the selected words.
func termActions(r *request, p *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	place, ok := r.place(p.Range.Start)
	// An editor that asks at every move of the cursor would otherwise light its bulb on every word.
	if !ok || p.Range.Start == p.Range.End && p.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic {
		return nil, nil
	}
	if end, ok := r.place(p.Range.End); ok && end.Segment == place.Segment && end.Side == place.Side {
		place.Span.End = max(place.Span.End, end.Span.End)
	}
	var actions []protocol.CodeAction
	for _, proposal := range r.Proposals(place) {
		a := decisionArgument{TextDocument: p.TextDocument, Source: proposal.Terms[0], Target: proposal.Terms[1]}
		if proposal.Verb == engine.AddSynonym {
			a = decisionArgument{TextDocument: p.TextDocument, Term: proposal.Terms[0], Synonym: proposal.Terms[1]}
		}
		actions = append(actions, protocol.CodeAction{
			Title: proposal.Title, Kind: new(protocol.CodeActionKindRefactor), Command: command(proposal.Title, verbCommands[proposal.Verb], a),
		})
	}
	return actions, nil
}
