package engine

import (
	"context"
	"maps"
	"slices"

	"motjuste/engine/formats"
	"motjuste/models"
)

// FileToCheck is [Engine.File] with some checks turned off. It loads the model only if a check that is on needs it.
func (e *Engine) FileToCheck(ctx context.Context, path string, pair models.Pair, off []models.Code) (*Snapshot, error) {
	inventory, err := e.Inventory(ctx)
	if err != nil {
		return nil, err
	}
	wanted := func(code models.Code) bool {
		return !slices.Contains(off, code) && inventory.Settings.Checks[code] != models.Off
	}
	var s *Snapshot
	needsModel := slices.ContainsFunc(WordChoiceCodes, wanted) || formats.IsMonolingual(path) // it aligns a pair of files
	if !needsModel {
		if s, err = e.Unlearned(ctx, path, pair); err != nil {
			return nil, err
		}
		needsModel = !s.Glossary.Empty() && wanted(models.GlossaryTerm) // to tell a term's senses apart
	}
	if needsModel {
		if s, err = e.File(ctx, path, pair); err != nil {
			return nil, err
		}
	}
	settings := *s.Settings
	settings.Checks = map[models.Code]models.Severity{}
	maps.Copy(settings.Checks, s.Settings.Checks)
	for _, code := range off {
		settings.Checks[code] = models.Off
	}
	s.Settings = &settings
	return s, nil
}
