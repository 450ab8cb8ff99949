package main

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the golden files of the scripts in testdata")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"motjuste": main}) }

// TestScripts runs the scripts in each folder of testdata; its README.md describes them.
func TestScripts(t *testing.T) {
	for _, folder := range []string{"commands", "lsp"} {
		t.Run(folder, func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Dir:           filepath.Join("testdata", folder),
				Setup:         setUp,
				Cmds:          editorCommands,
				UpdateScripts: *update,
			})
		})
	}
}

// setUp gives each script a cache and personal settings of its own, in hidden folders of its project.
func setUp(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, ".home")
	for name, folder := range map[string]string{
		"HOME": "", "XDG_CACHE_HOME": "cache", "XDG_CONFIG_HOME": "config", "XDG_DATA_HOME": "data", "LocalAppData": "cache", "AppData": "config",
	} {
		env.Setenv(name, filepath.Join(home, folder))
	}
	env.Setenv("GORACE", "atexit_sleep_ms=0")
	markers, err := takeMarkers(env.WorkDir)
	env.Values[sessionKey{}] = &session{markers: markers, environment: &env.Vars}
	if err != nil {
		return err
	}
	return os.MkdirAll(home, 0o700)
}
