package editors

import (
	"path/filepath"
	"testing"
)

func TestNeovim(t *testing.T) {
	d := newDesk(t, "nvim")
	folder, program := d.unpack()
	// The manual's one line, and nothing on the PATH.
	d.write(d.path("config/nvim/init.lua"), "vim.opt.runtimepath:append([["+filepath.Join(folder, "editors/neovim")+"]])")
	t.Log(d.run(d.project(program), "nvim", "--clean", "-l", d.checkout("neovim/test/editor.lua")))
}
