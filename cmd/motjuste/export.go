package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"motjuste/engine"
	"motjuste/engine/decision"
	"motjuste/engine/glossary"
	"motjuste/engine/learn"
	"motjuste/engine/project"
	"motjuste/engine/tmx"
	"motjuste/models"
)

func init() {
	register("export", "Write the memory as TMX, or the glossary as TBX.", &exportCommand{})
}

type exportCommand struct {
	Format string `help:"tmx for the memory, tbx for the glossary." placeholder:"FORMAT"`
	All    bool   `help:"Include your personal and the public resources, not only the project's."`
	outputFlags
	languageFlags
}

func (c *exportCommand) Run(ctx context.Context) error {
	format, err := c.format(c.Format, "tmx", "tbx")
	if err != nil {
		return err
	}
	e := openEngine(c.pair())
	defer e.Close()
	inputs, err := e.Inputs(ctx, c.pair())
	if err != nil {
		return err
	}
	inventory, err := e.Inventory(ctx)
	if err != nil {
		return err
	}
	warnOf(inventory.Home, inventory.Skipped...)
	inputs.Files = slices.DeleteFunc(inputs.Files, func(in project.Input) bool {
		return in.Tier != models.Project && !c.All || in.Path() == project.Absolute(c.Output)
	})
	return c.write(func(w io.Writer) error {
		if format == "tbx" {
			return exportGlossary(w, inventory.Home, inputs)
		}
		return exportMemory(ctx, w, inventory.Home, inputs)
	})
}

func exportMemory(ctx context.Context, w io.Writer, home project.Home, inputs *project.Inputs) error {
	memory, count := tmx.NewWriter(w, inputs.Pair, buildVersion()), 0
	for _, file := range learn.Memories(inputs, func(p models.Problem) { warnOf(home, p) }) {
		name := home.Name(file.Path)
		if filepath.IsAbs(name) { // the recipient need not see this computer's folders
			name = filepath.Base(name)
		}
		for unit := range file.Units {
			if err := ctx.Err(); err != nil {
				return err
			}
			memory.Write(unit, name)
			count++
		}
	}
	if count == 0 {
		return fmt.Errorf("this project has no finished translations for %s", inputs.Pair)
	}
	return memory.Close()
}

func exportGlossary(w io.Writer, home project.Home, inputs *project.Inputs) error {
	decisions, problems := decision.Load(home.Root, inputs.Pair)
	entries := slices.Clone(decisions.Entries())
	for _, file := range inputs.Of(project.Glossary) {
		more, skipped := glossary.Read(file.Path(), inputs.Pair)
		entries, problems = append(entries, more...), append(problems, skipped...)
	}
	if warnOf(home, problems...); len(entries) == 0 {
		return fmt.Errorf("this project has no glossary entries for %s", inputs.Pair)
	}
	return glossary.WriteTBX(w, inputs.Pair, entries)
}

// warnOf reports what could not be read.
func warnOf(home project.Home, problems ...models.Problem) {
	for _, p := range problems {
		warn("%s", engine.Notice{Problem: p, Name: home.Name(p.Path)})
	}
}
