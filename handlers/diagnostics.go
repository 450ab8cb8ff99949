package handlers

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"motjuste/engine"
	"motjuste/models"
)

func init() {
	onRequest(protocol.MethodTextDocumentDiagnostic, pullDiagnostics)
	otherwise[protocol.MethodTextDocumentDiagnostic] = fullReport(nil)
	advertise(func(c *protocol.ServerCapabilities) {
		c.DiagnosticProvider = &protocol.DiagnosticOptions{Identifier: new("motjuste"), InterFileDependencies: true}
	})
}

var severities = map[models.Severity]protocol.DiagnosticSeverity{
	models.Error:   protocol.DiagnosticSeverityError,
	models.Warning: protocol.DiagnosticSeverityWarning,
	models.Info:    protocol.DiagnosticSeverityInformation,
	models.Hint:    protocol.DiagnosticSeverityHint,
}

func pullDiagnostics(r *request, _ *protocol.DocumentDiagnosticParams) (any, error) {
	diagnostics, err := r.diagnostics()
	return fullReport(diagnostics), err
}

func fullReport(items []protocol.Diagnostic) *protocol.FullDocumentDiagnosticReport {
	return &protocol.FullDocumentDiagnosticReport{Kind: string(protocol.DocumentDiagnosticReportKindFull), Items: items}
}

// diagnostics returns the findings in the file that the request is about.
func (r *request) diagnostics() ([]protocol.Diagnostic, error) {
	findings, err := r.Findings(r.ctx, r.Path)
	diagnostics := make([]protocol.Diagnostic, len(findings))
	for i, f := range findings {
		diagnostics[i] = r.diagnostic(f)
	}
	return diagnostics, err
}

func (r *request) diagnostic(f engine.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:    r.rangeIn(f.Path, f.Span),
		Severity: severities[f.Severity],
		Code:     protocol.String(f.Code),
		Source:   protocol.NewOptional("motjuste"),
		Message:  protocol.String(f.Message),
	}
	// A hint explains itself, and there are too many for each to carry a link.
	if f.Severity != models.Hint {
		if page := r.CheckPage(f.Code); page != "" {
			d.CodeDescription.Href = uri.File(page)
		}
	}
	for _, related := range f.Related {
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: r.location(related.Place), Message: related.Message})
	}
	return d
}
