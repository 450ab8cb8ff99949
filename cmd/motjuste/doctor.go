package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/dustin/go-humanize"

	"motjuste/engine"
	"motjuste/engine/learn"
	"motjuste/engine/project"
	"motjuste/models"
)

func init() { register("doctor", "Say what was found, loaded and skipped, and why.", &doctorCommand{}) }

type doctorCommand struct{ languageFlags }

func (c *doctorCommand) Run(ctx context.Context) error {
	e := openEngine(c.pair())
	defer e.Close()
	inventory, err := e.Inventory(ctx)
	if err != nil {
		return err
	}
	pairs := inventory.Pairs()
	if pair, err := inventory.Choose(c.pair()); err == nil {
		pairs = []models.Pair{pair}
	} else if _, err := project.ParsePair(c.pair()); err != nil {
		return err
	}
	printf("motjuste %s, %s/%s\n\n", buildVersion(), runtime.GOOS, runtime.GOARCH)
	printPlaces(inventory)

	healthy := true
	if mistakes := slices.Concat(inventory.Problems, inventory.Refused); len(mistakes) > 0 {
		healthy = false
		printProblems("Mistakes in the settings", inventory, mistakes)
	}
	skipped := slices.Concat(inventory.Skipped, inventory.Unused(pairs), inventory.Ignored)
	for _, pair := range pairs {
		report, err := e.Examine(ctx, pair)
		if err != nil {
			return err
		}
		printReport(report)
		for _, notice := range report.Skipped {
			skipped = append(skipped, notice.Problem)
		}
	}
	slices.SortStableFunc(skipped, func(a, b models.Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	if len(pairs) == 0 {
		printf("\nmotjuste %v.\n", project.ErrNoPair)
	}
	printProblems("Skipped", inventory, slices.Compact(skipped))
	if !healthy {
		return exitFindings
	}
	return nil
}

func printPlaces(inventory *project.Inventory) {
	file := func(path string) string {
		if _, err := os.Stat(path); err != nil {
			return path + " (none)"
		}
		return path
	}
	printf("Project       %s\n", inventory.Root)
	printf("Settings      %s\n", file(inventory.SettingsPath()))
	printf("Your settings %s\n", file(filepath.Join(project.PersonalFolder(), project.SettingsName)))
	if dir, err := learn.CacheDir(); err != nil {
		printf("Cache         none: %v\n", err)
	} else {
		printf("Cache         %s (%s; safe to delete)\n", dir, humanize.Bytes(uint64(learn.CacheSize(dir))))
	}
}

func printReport(r engine.Report) {
	switch {
	case len(r.Files) == 0:
		printf("\n%s: %s\n", r.Pair, r.NothingToLearn())
	case r.Size == 0:
		printf("\n%s: not learned yet; open one of its files, or run `motjuste learn`\n", r.Pair)
	default:
		printf("\n%s: %s, in a model of %s\n", r.Pair, counted(r.Units, "unit"), humanize.Bytes(uint64(r.Size)))
	}
	for _, f := range r.Files {
		count := ""
		switch {
		case f.Changed && r.Size > 0:
			count = "changed since"
		case f.Count >= 0 && f.Kind == project.Glossary:
			count = counted(f.Count, "entry")
		case f.Count >= 0:
			count = counted(f.Count, "unit")
		}
		printf("  %-13s %-8s %15s  %s\n", f.Kind, f.Tier, count, f.Name)
	}
}

func printProblems(title string, inventory *project.Inventory, problems []models.Problem) {
	if len(problems) > 0 {
		printf("\n%s\n", title)
	}
	const listed = 3 // of the files that share a reason
	all, seen := map[string]int{}, map[string]int{}
	for _, p := range problems {
		all[p.Message]++
	}
	for _, p := range problems {
		more := ""
		if seen[p.Message]++; seen[p.Message] > listed {
			continue
		} else if seen[p.Message] == listed && all[p.Message] > listed {
			more = fmt.Sprintf("; likewise %d more", all[p.Message]-listed)
		}
		printf("  %s%s\n", engine.Notice{Problem: p, Name: inventory.Name(p.Path)}, more)
	}
}
