package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	commandLine   = regexp.MustCompile(`(?m)^(?:    )?motjuste ([^#<>|\n]+)`)
	codeBlock     = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```|^    [^\n]*")
	shellWord     = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	relativeLink  = regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]+)?\)`)
	settingsLine  = regexp.MustCompile(`motjuste\.toml:\d+.*`)
	aboutTheDemo  = []string{"README.md", "getting-started.md", "word-choice.md"}
	otherSettings = []string{"helix.md"}
)

// TestManual runs the commands that are about the demo, parses all others, loads each example of settings, and follows the links.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	project, environment := t.TempDir(), append(os.Environ(), privateEnvironment(t.TempDir())...)
	if err := writeSample(project); err != nil {
		t.Fatal(err)
	}
	runIn := func(folder string, args ...string) (string, error) {
		command := exec.Command("motjuste", args...)
		command.Dir, command.Env = folder, environment
		output, err := command.CombinedOutput()
		return string(output), err
	}
	for _, page := range append(pages, "../../README.md", "../../CONTRIBUTING.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range relativeLink.FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
		for _, block := range codeBlock.FindAllStringSubmatch(string(text), -1) {
			if block[1] == "toml" && !slices.Contains(otherSettings, filepath.Base(page)) {
				folder := t.TempDir()
				if err := os.WriteFile(filepath.Join(folder, "motjuste.toml"), []byte(block[2]), 0o600); err != nil {
					t.Fatal(err)
				}
				output, _ := runIn(folder, "doctor")
				for _, complaint := range settingsLine.FindAllString(output, -1) {
					if !strings.HasSuffix(complaint, "does not exist") && !strings.HasSuffix(complaint, "matches no file") {
						t.Errorf("%s: %s", page, complaint)
					}
				}
			}
			for _, line := range commandLine.FindAllStringSubmatch(block[0], -1) {
				args := shellWord.FindAllString(line[1], -1)
				for i := range args {
					args[i] = strings.Trim(args[i], `"'`)
				}
				if slices.Contains(aboutTheDemo, filepath.Base(page)) {
					if output, err := runIn(project, args...); err != nil {
						t.Errorf("%s: %s: %v\n%s", page, line[0], err, output)
					}
				} else if parser, err := newParser(t.Context()); err != nil {
					t.Fatal(err)
				} else if _, err := parser.Parse(args); err != nil && !strings.Contains(err.Error(), "no such file") {
					t.Errorf("%s: %s: %v", page, line[0], err)
				}
			}
		}
	}
}
