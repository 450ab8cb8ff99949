package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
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
	for _, variable := range privateEnvironment(home) {
		name, value, _ := strings.Cut(variable, "=")
		env.Setenv(name, value)
	}
	markers, err := takeMarkers(env.WorkDir)
	env.Values[sessionKey{}] = &session{markers: markers, environment: &env.Vars}
	if err != nil {
		return err
	}
	return os.MkdirAll(home, 0o700)
}

// privateEnvironment puts all the user's folders in one.
func privateEnvironment(home string) []string {
	cache, config := filepath.Join(home, "cache"), filepath.Join(home, "config")
	return []string{
		"HOME=" + home, "XDG_DATA_HOME=" + filepath.Join(home, "data"), "GORACE=atexit_sleep_ms=0",
		"XDG_CACHE_HOME=" + cache, "LocalAppData=" + cache, "XDG_CONFIG_HOME=" + config, "AppData=" + config,
	}
}
