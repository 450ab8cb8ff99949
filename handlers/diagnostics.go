package handlers

import (
	"go.lsp.dev/protocol"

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
func (r *request) diagnostics() (diagnostics []protocol.Diagnostic, err error) {
	for _, p := range r.Document.Problems {
		diagnostics = append(diagnostics, protocol.Diagnostic{Range: r.rangeIn(p.Path, p.Span), Severity: severities[models.Error], Message: protocol.String(p.Message)})
	}
	return diagnostics, nil
}
