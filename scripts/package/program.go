package main

import (
	"os/exec"
	"path/filepath"
)

// A platform is a system and a processor, as Go and as VS Code name them.
type platform struct{ os, arch, vscode string }

var platforms = []platform{
	{"linux", "amd64", "linux-x64"},
	{"linux", "arm64", "linux-arm64"},
	{"darwin", "amd64", "darwin-x64"},
	{"darwin", "arm64", "darwin-arm64"},
	{"windows", "amd64", "win32-x64"},
	{"windows", "arm64", "win32-arm64"},
}

const mainPackage = "./cmd/motjuste"

func (p platform) String() string { return p.os + "/" + p.arch }

// goCommand prepares a run of the go tool for the platform.
func (p platform) goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(cmd.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0")
	return cmd
}

// program builds the binary into dir, by way of a copy that later parts find up to date.
func (r release) program(p platform, dir string) error {
	built := filepath.Join(r.work, "program", p.os, p.arch)
	flags := "-ldflags=-s -w -X main.version=" + r.version
	if _, err := run(p.goCommand("build", "-trimpath", flags, "-o", built+string(filepath.Separator), mainPackage)); err != nil {
		return err
	}
	return copyInto(dir, built, ".")
}
