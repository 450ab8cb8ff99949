package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"motjuste/engine/check"
	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/formats"
	"motjuste/models"
)

// A Finding is a [models.Finding] at its place in a file. One that concerns
// the file and no segment, such as a syntax error, has a Place.Segment of -1.
type Finding struct {
	models.Finding
	Path string
	Span models.Span
}

// WordChoiceCodes are those of the findings that rest on the learned model.
var WordChoiceCodes = []models.Code{models.AmbiguousTerm, models.WordChoice, models.InconsistentTerm}

// A findingsCache holds what checking a document has found so far.
type findingsCache struct {
	mu       sync.Mutex // guards all, and lets a second request wait for the first one's work
	document *models.Document
	findings []Finding
	verdicts check.Verdicts
	senses   choice.Senses
	reviewer choice.Reviewer
}

// Findings returns the findings that lie in one of the document's files, in order,
// with the severities that the settings give them and without those that the user has ignored.
func (s *Snapshot) Findings(ctx context.Context, path string) ([]Finding, error) {
	if s.Document == nil {
		return nil, nil
	}
	cache := kept[findingsCache](s)
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.document != s.Document {
		found, err := s.gather(ctx, cache)
		if err != nil {
			return nil, err
		}
		cache.document, cache.findings = s.Document, s.locateFindings(found)
	}
	return slices.DeleteFunc(slices.Clone(cache.findings), func(f Finding) bool { return f.Path != path }), nil
}

func (s *Snapshot) isOn(code models.Code) bool { return s.Settings.Checks[code] != models.Off }

// gather runs every check on the segments that have changed, and returns the findings of all.
func (s *Snapshot) gather(ctx context.Context, cache *findingsCache) ([]models.Finding, error) {
	found, demands, err := cache.verdicts.Update(ctx, s.Document, s.Pair, s.Glossary)
	if err != nil {
		return nil, err
	}
	ranker := s.Ranker()
	if s.isOn(models.GlossaryTerm) {
		questions := make([]choice.Question, len(demands))
		for i, d := range demands {
			questions[i] = choice.Question{Place: d.Place, Translations: d.Translations}
		}
		others, err := cache.senses.Others(ctx, ranker, questions)
		if err != nil {
			return nil, err
		}
		for i, d := range demands {
			if !others[i] {
				found = append(found, s.withReplacement(d))
			}
		}
	}
	// Segments that are in no file come from a CAT tool, at every keystroke. All but the last are only its context.
	if s.Document.Files[models.Target].Path == "" && s.Document.Files[models.Source].Path == "" {
		return slices.DeleteFunc(append(found, ranker.Findings(len(s.Document.Segments)-1)...), s.isPremature), nil
	}
	if slices.ContainsFunc(WordChoiceCodes, s.isOn) {
		choices, err := cache.reviewer.Findings(ctx, ranker)
		if err != nil {
			return nil, err
		}
		found = append(found, choices...)
	}
	if s.Document.Files[models.Target].Path == "" { // an original on its own lacks no translation
		return found, nil
	}
	// A file may be saved as it is, so nothing is withheld. But no underline need chase the cursor.
	for i, f := range found {
		if f.Code == models.Punctuation && f.Severity != models.Error && s.isPremature(f) {
			found[i].Severity = models.Hint
		}
	}
	_, demanded := s.Settings.Checks[models.NotTranslated]
	return append(found, check.Empty(s.Document, demanded)...), nil
}

// isPremature reports whether a finding asks for something that a translator who is
// in the middle of a sentence has yet to type. What is typed and wrong is never premature.
func (s *Snapshot) isPremature(f models.Finding) bool {
	row := s.Evidence.Draft.Rows[f.Place.Segment]
	switch f.Code {
	case models.GlossaryTerm, models.Punctuation:
		return row.BreaksOff()
	case models.Placeholder, models.Tag, models.Number:
		// A finding about something missing spans the whole target.
		return f.Place.Span.Len() == len(row.Segment.Target.Text) && row.BreaksOff()
	}
	return false
}

// withReplacement adds a fix to a glossary finding, if the target holds what the memory knows as a translation of the term.
func (s *Snapshot) withReplacement(d check.Demand) models.Finding {
	f, row := d.Finding, s.Evidence.Draft.Rows[d.Place.Segment]
	for n, m := range row.Source().Mentions {
		if len(f.Fixes) > 0 || row.Source().Span(m.From, m.To) != f.Place.Span {
			continue
		}
		use, options := row.Translation().Uses[n], s.Corpus.Terms.OptionsOf(m.Term)
		if i := corpus.IndexOf(options, use.Key); use.Words > 0 && i >= 0 && options[i].Established {
			span := row.Translation().Span(int(use.TargetFrom), int(use.TargetFrom)+int(use.Words))
			written := span.In(row.Segment.Target.Text)
			better := s.Corpus.Languages[models.Target].MatchCase(d.Translations[0], written)
			f.Fixes = []models.Fix{{Title: fmt.Sprintf("Change “%s” to “%s”", written, better), Edit: models.Edit{Span: span, Text: better}}}
		}
	}
	return f
}

// locateFindings places the findings that are to be shown, and the document's problems, in their files.
func (s *Snapshot) locateFindings(found []models.Finding) []Finding {
	d, name := s.Document, s.Name(s.Document.Files[models.Target].Path)
	located := make([]Finding, 0, len(found))
	for _, p := range check.Problems(d) {
		f := models.Finding{Code: models.Syntax, Severity: models.Error, Place: models.Place{Segment: -1}, Message: p.Message}
		if f.Severity = check.Severity(d, &f, s.Settings.Checks); f.Severity != models.Off {
			located = append(located, Finding{f, p.Path, p.Span})
		}
	}
	for _, f := range found {
		f.Severity = check.Severity(d, &f, s.Settings.Checks)
		if f.Severity == models.Off || s.Decisions.Ignored(f, name, d.Segments[f.Place.Segment]) {
			continue
		}
		// A fault of the translation belongs in the translation's file.
		if f.Place.Side == models.Source && f.Code != models.AmbiguousTerm && d.Files[models.Source].Path != d.Files[models.Target].Path {
			f.Related = append(slices.Clip(f.Related), models.Related{Place: f.Place, Message: "In the source"})
			f.Place.Side, f.Place.Span = models.Target, models.Span{End: len(d.Segments[f.Place.Segment].Target.Text)}
		}
		located = append(located, Finding{f, d.Files[f.Place.Side].Path, d.Locate(f.Place)})
	}
	slices.SortStableFunc(located, func(a, b Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return located
}

// FindingsAt returns the findings that a span of the snapshot's file touches, and then
// the others of the segment in which it starts: a fix is wanted wherever the cursor is in the entry.
func (s *Snapshot) FindingsAt(ctx context.Context, span models.Span) ([]Finding, error) {
	if s.Document == nil {
		return nil, nil
	}
	place, inSegment := s.Document.At(s.Path, span.Start)
	var touched, near []Finding
	for _, path := range slices.Compact([]string{s.Document.Files[models.Target].Path, s.Document.Files[models.Source].Path}) {
		findings, err := s.Findings(ctx, path)
		if err != nil {
			return nil, err
		}
		for _, f := range findings {
			if path == s.Path && f.Span.Start <= span.End && span.Start <= f.Span.End {
				touched = append(touched, f)
			} else if inSegment && f.Place.Segment == place.Segment {
				near = append(near, f)
			}
		}
	}
	return append(touched, near...), nil
}

// FixEdits returns the edits of the target's file that make one of a finding's fixes. There are none if it cannot be edited.
func (s *Snapshot) FixEdits(f Finding, fix models.Fix) []models.Edit {
	return formats.EditTarget(s.Document, f.Place.Segment, fix.Edit)
}
