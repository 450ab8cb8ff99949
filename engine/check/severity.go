package check

import "motjuste/models"

// Severity returns how much a finding about a document counts, given the severities
// that the settings choose. It is [models.Off] if the finding is not to be shown.
func Severity(d *models.Document, f *models.Finding, chosen map[models.Code]models.Severity) models.Severity {
	severity, isChosen := chosen[f.Code]
	if !isChosen {
		severity = f.Severity
	}
	// msgfmt leaves a fuzzy entry out of the product.
	isFuzzy := d.Format == gettext && f.Place.Segment >= 0 && d.Segments[f.Place.Segment].State == models.Review
	if isFuzzy && (severity == models.Error || severity == models.Warning) {
		return models.Info
	}
	return severity
}
