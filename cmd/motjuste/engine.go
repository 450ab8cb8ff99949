package main

import (
	"motjuste/engine"
	"motjuste/models"
)

// openEngine returns an engine for the project in the current folder, which the caller closes.
// The languages stand in for those that its settings do not name.
func openEngine(languages models.Pair) *engine.Engine { return openEngineAt(".", languages) }

func openEngineAt(folder string, languages models.Pair) *engine.Engine {
	return engine.New(engine.Options{Folders: []string{folder}, Languages: languages, Learning: progressBars, Log: newLogger()})
}
