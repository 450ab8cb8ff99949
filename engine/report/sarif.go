package report

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"motjuste/engine/check"
	"motjuste/models"
)

// SARIF writes a log in the Static Analysis Results Interchange Format, version 2.1.0.
func (r *Report) SARIF(w io.Writer) error {
	type object = map[string]any
	var rules []object
	for _, code := range check.Codes {
		page := check.PageOf(code)
		rules = append(rules, object{
			"id":               code,
			"shortDescription": object{"text": page.Summary},
			"help":             object{"text": page.Markdown, "markdown": page.Markdown},
		})
	}
	levels := map[models.Severity]string{models.Error: "error", models.Warning: "warning"}
	results := []object{}
	for _, f := range r.findings() {
		results = append(results, object{
			"ruleId":    f.Code,
			"ruleIndex": slices.Index(check.Codes, f.Code),
			"level":     cmp.Or(levels[f.Severity], "note"),
			"message":   object{"text": sarifText.Replace(f.Message)},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": fileURI(f.File)},
				"region":           object{"startLine": f.Start.Line, "startColumn": f.Start.Column, "endLine": f.End.Line, "endColumn": f.End.Column},
			}}},
		})
	}
	return writeJSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "motjuste", "version": r.Version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

// sarifText escapes what a SARIF message would take for an argument (section 3.11.5) or a link (3.11.6).
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

func fileURI(path string) string {
	if filepath.IsAbs(path) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
	}
	return (&url.URL{Path: path}).String()
}
