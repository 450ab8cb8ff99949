package handlers

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"motjuste/models"
)

func init() {
	onRequest("motjuste/concordance", concordance)
	onRequest(protocol.MethodTextDocumentReferences, references)
	advertise(func(c *protocol.ServerCapabilities) { c.ReferencesProvider = protocol.Boolean(true) })
}

type concordanceParams struct {
	Text  string `json:"text"`
	Side  string `json:"side"`
	Limit int    `json:"limit"`
}

type usage struct {
	Translation string         `json:"translation"`
	Count       int            `json:"count"`
	Examples    []usageExample `json:"examples"`
}

type usageExample struct {
	models.Example
	SourceRange [2]int `json:"sourceRange"`
	TargetRange [2]int `json:"targetRange"`
}

func concordance(r *request, p *concordanceParams) (any, error) {
	side, ok := map[string]models.Side{"": models.Source, "source": models.Source, "target": models.Target}[p.Side]
	if !ok {
		return nil, invalid(`side is %q, and must be "source" or "target"`, p.Side)
	}
	limit, err := limitOf(p.Limit)
	if err != nil {
		return nil, err
	}
	var usages []usage
	for _, found := range r.Concordance(side, p.Text, limit) {
		u := usage{Translation: found.Translation, Count: found.Count}
		for _, e := range found.Examples {
			u.Examples = append(u.Examples, usageExample{e, utf16Range(e.Source, e.SourceSpan), utf16Range(e.Target, e.TargetSpan)})
		}
		usages = append(usages, u)
	}
	return usages, nil
}

func utf16Range(text string, span models.Span) [2]int {
	return [2]int{utf16Length(text[:span.Start]), utf16Length(text[:span.End])}
}

func references(r *request, p *protocol.ReferenceParams) (any, error) {
	place, ok := r.place(p.Position)
	if !ok {
		return nil, nil
	}
	var locations []protocol.Location
	mappers := map[string]*mapper{r.Path: r.fileAt(r.Path).mapper}
	for _, use := range r.References(place) {
		if use.Text == "" {
			locations = append(locations, lineLocation(use.Path, use.Line))
			continue
		}
		if mappers[use.Path] == nil {
			mappers[use.Path] = newMapper(use.Text, r.client.utf8)
		}
		locations = append(locations, protocol.Location{URI: uri.File(use.Path), Range: mappers[use.Path].rangeOf(use.Span)})
	}
	return locations, nil
}
