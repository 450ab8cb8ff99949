package editors

import "testing"

func TestVSCode(t *testing.T) {
	d := newDesk(t, "code-server", "chromium", "npm")
	_, program := d.unpack()
	d.env = append(d.env,
		"MOTJUSTE_VSIX="+d.download("vscode", "*.vsix"),
		"MOTJUSTE_PROJECT="+d.project(program),
		"MOTJUSTE_PROGRAM="+program)
	d.develop("vscode", "npm", "run", "build:test")
	if *pictures != "" {
		d.run("vscode", "node", "out/test/screenshot.js", d.picture("vscode.png"))
	}
	t.Log(d.run("vscode", "node", "--test-reporter=spec", "out/test/editor.test.js"))
}
