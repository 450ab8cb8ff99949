package report

import (
	"encoding/json"
	"io"

	"motjuste/models"
)

// JSON writes the findings as one array.
func (r *Report) JSON(w io.Writer) error {
	type finding struct {
		File      string          `json:"file"`
		Line      int             `json:"line"`
		Column    int             `json:"column"`
		EndLine   int             `json:"endLine"`
		EndColumn int             `json:"endColumn"`
		Code      models.Code     `json:"code"`
		Severity  models.Severity `json:"severity"`
		Message   string          `json:"message"`
		Subject   string          `json:"subject,omitempty"`
	}
	findings := []finding{}
	for _, f := range r.findings() {
		findings = append(findings, finding{f.File, f.Start.Line, f.Start.Column, f.End.Line, f.End.Column, f.Code, f.Severity, f.Message, f.Subject})
	}
	return writeJSON(w, findings)
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
