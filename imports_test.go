package motjuste_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// levels lists the folders from the bottom up. A package may import its own level and those below.
var levels = []string{"motjuste/models", "motjuste/engine/", "motjuste/engine", "motjuste/handlers", "motjuste/server", "motjuste/cmd"}

func levelOf(path string) int {
	return slices.IndexFunc(levels, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
}

func TestImportsRunOneWay(t *testing.T) {
	list, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./models/...", "./engine/...", "./handlers/...", "./server/...", "./cmd/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(list)) {
		fields := strings.Fields(line)
		importer, level := fields[0], levelOf(fields[0])
		for _, imported := range fields[1:] {
			knowsLSP := strings.HasPrefix(imported, "go.lsp.dev/") && level < levelOf("motjuste/handlers")
			if knowsLSP || levelOf(imported) > level {
				t.Errorf("%s must not import %s", importer, imported)
			}
		}
	}
}
