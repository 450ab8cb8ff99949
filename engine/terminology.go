package engine

import (
	"reflect"
	"slices"

	"motjuste/engine/decision"
	"motjuste/engine/glossary"
	"motjuste/engine/project"
	"motjuste/engine/text"
	"motjuste/models"
)

// terminology is a pair's glossaries and decisions. They are read, not learned, so a change counts at once. It is immutable.
type terminology struct {
	glossary  *glossary.Glossary // with the decided terms
	decisions *decision.Decisions

	files            []project.Input
	fromFiles        *glossary.Glossary
	counts           []int // of entries, by file
	fileProblems     []models.Problem
	decisionProblems []models.Problem
}

// readTerminology reads what has changed since old, and returns old if nothing has.
func readTerminology(root string, in *project.Inputs, old *terminology) *terminology {
	t := *old
	if files := in.Of(project.Glossary); old.fromFiles == nil || !slices.Equal(files, old.files) {
		t = terminology{files: files}
		var all []glossary.Entry
		for _, f := range files {
			entries, problems := glossary.Read(f.Path(), in.Pair)
			for i := range entries {
				entries[i].Tier = f.Tier
			}
			all, t.counts, t.fileProblems = append(all, entries...), append(t.counts, len(entries)), append(t.fileProblems, problems...)
		}
		t.fromFiles = glossary.New(all, [2]*text.Language{text.For(in.Pair.Source), text.For(in.Pair.Target)})
	}
	t.decisions, t.decisionProblems = decision.Load(root, in.Pair)
	if t.fromFiles == old.fromFiles && reflect.DeepEqual(t.decisions, old.decisions) && slices.Equal(t.decisionProblems, old.decisionProblems) {
		return old
	}
	t.glossary = t.fromFiles.With(t.decisions.Entries())
	return &t
}

func (t *terminology) problems() []models.Problem {
	return slices.Concat(t.fileProblems, t.decisionProblems)
}
