package editors

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestHelix uses the manual's own lines, and reads Helix's screen through tmux.
func TestHelix(t *testing.T) {
	d := newDesk(t, "hx", "tmux")
	folder, program := d.unpack()
	d.env = append(d.env, "PATH="+folder+":"+os.Getenv("PATH"))
	_, lines, _ := strings.Cut(d.read("../docs/helix.md"), "```toml\n")
	lines, _, _ = strings.Cut(lines, "```")
	d.write(d.path("config/helix/languages.toml"), lines)

	tmux := func(args ...string) string {
		t.Helper()
		return d.run(d.home, append([]string{"tmux", "-u", "-S", "tmux.socket"}, args...)...)
	}
	// The keys are pressed again until they work, since the server may still be learning.
	expect := func(pattern string, keys ...string) {
		t.Helper()
		want := regexp.MustCompile("(?s)" + pattern)
		for start := time.Now(); ; {
			tmux(append([]string{"send-keys"}, keys...)...)
			time.Sleep(500 * time.Millisecond)
			if screen := tmux("capture-pane", "-p"); want.MatchString(screen) {
				return
			} else if time.Since(start) > time.Minute {
				t.Fatalf("no %s on the screen:\n%s", pattern, screen)
			}
		}
	}

	tmux("new-session", "-d", "-x", "120", "-y", "40", "-c", d.project(program), "hx", "job.po:10:15")
	defer tmux("kill-server")
	expect("Körpertypen")
	expect("Typen → types.*Because of .*Körpertypen", "Space", "k")
	tmux("send-keys", ":goto 11", "Enter", "gl", "i", "These t")
	expect(`These t".*\btypes\s+text`, "C-x")
	tmux("send-keys", "Tab", "Enter")
	expect(`msgstr "These types`)
}
