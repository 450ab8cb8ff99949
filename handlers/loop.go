package handlers

import (
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"motjuste/engine"
	"motjuste/models"
)

func init() {
	onStep("motjuste.confirm", "Confirm", (*engine.Snapshot).Confirm)
	onStep("motjuste.next", "Go to next", (*engine.Snapshot).Next)
	onStep("motjuste.previous", "Go to previous", (*engine.Snapshot).Previous)
	onCommand("motjuste.fill", fill)
	onCommand("motjuste.insert", insert)
	onCodeAction(loopActions)
}

type stepArgument struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Position     protocol.Position               `json:"position"`
	// Show has the server move the cursor, for an editor that ignores a command's answer.
	Show bool `json:"show,omitzero"`
}

var errNoDocument = invalid("this command needs a textDocument")

// segmentAt returns the segment that a position belongs to, or -1.
func segmentAt(r *request, p protocol.Position) int {
	if r.Document == nil {
		return -1
	}
	return r.SegmentAt(r.offset(p))
}

func onStep(name, label string, step func(s *engine.Snapshot, segment int) engine.Move) {
	onCommand(name, func(r *request, arg *stepArgument) (any, error) {
		if r.Document == nil {
			return nil, errNoDocument
		}
		return move(r, label, step(r.Snapshot, segmentAt(r, arg.Position)), arg.Show)
	})
}

// move has the editor make a move's edits, and returns the location to go to afterwards, or nil.
func move(r *request, label string, m engine.Move, show bool) (any, error) {
	if err := r.apply(label, m.Edits); err != nil || m.Then == nil {
		return nil, err
	}
	file := m.Then.Files[m.Cursor.Side]
	location := protocol.Location{URI: uri.File(file.Path), Range: newMapper(file.Text, r.client.utf8).rangeOf(m.Then.Locate(m.Cursor))}
	if show {
		return location, r.show(location)
	}
	return location, nil
}

func fill(r *request, _ *stepArgument) (any, error) {
	if r.Document == nil {
		return nil, errNoDocument
	}
	edits, filled, err := r.Fill(r.ctx)
	if err != nil {
		return nil, err
	}
	if err := r.apply("Fill exact matches", edits); err != nil {
		return nil, err
	}
	message := "No empty segment has an exact match."
	if filled > 0 {
		message = fmt.Sprintf("Exact matches filled in, for you to review: %d.", filled)
	}
	r.session.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: message})
	return nil, nil
}

type insertArgument struct {
	Position protocol.Position `json:"position"`
	Text     string            `json:"text"`
	Replace  bool              `json:"replace"`
}

func insert(r *request, arg *insertArgument) (any, error) {
	place, ok := r.place(arg.Position)
	if !ok {
		place = models.Place{Segment: segmentAt(r, arg.Position), Side: models.Source}
	}
	if place.Segment < 0 {
		return nil, errors.New("the cursor is in no segment")
	}
	segment := r.Document.Segments[place.Segment]
	if segment.State == models.Locked {
		return nil, errors.New("this segment is locked")
	}
	if arg.Replace {
		place.Side, place.Span = models.Target, models.Span{End: len(segment.Target.Text)}
	}
	return move(r, "Insert", r.Insert(place, arg.Text), false)
}

// loopActions puts the commands within reach of an editor that has no plugin of ours.
func loopActions(r *request, p *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	at := segmentAt(r, p.Range.Start)
	if at < 0 || r.Document.Files[models.Target].Path == "" {
		return nil, nil
	}
	var actions []protocol.CodeAction
	offer := func(title, name string) {
		call := command(title, name, stepArgument{p.TextDocument, p.Range.Start, true})
		actions = append(actions, protocol.CodeAction{Title: title, Kind: new(protocol.CodeActionKindSource), Command: call})
	}
	if segment := r.Document.Segments[at]; segment.Target.Text != "" && segment.State != models.Locked {
		offer("Confirm and go to next", "motjuste.confirm")
	}
	if slices.ContainsFunc(r.Document.Segments, engine.Unfinished) {
		offer("Go to next unfinished segment", "motjuste.next")
		offer("Go to previous unfinished segment", "motjuste.previous")
		offer("Fill exact matches", "motjuste.fill")
	}
	return actions, nil
}
