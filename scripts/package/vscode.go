package main

import (
	"os"
	"path/filepath"
	"strings"
)

const extensionDir = "editors/vscode"

// packed is what a .vsix takes from the extension's folder.
var packed = []string{
	"package.json", "README.md", "media", "syntaxes", "walkthrough",
	"out/extension.js", "out/panel.js", "out/panel.css",
}

// extensions builds, for each platform, a .vsix with the program inside.
func (r release) extensions() error {
	bundled, err := bundleExtension()
	if err != nil {
		return err
	}
	for _, p := range r.platforms {
		if err := r.extension(p, bundled); err != nil {
			return err
		}
	}
	return nil
}

// bundleExtension compiles the extension, and returns the libraries that went into it.
func bundleExtension() ([]library, error) {
	if _, err := run(in(extensionDir, "npm", "install", "--no-save", "--ignore-scripts")); err != nil {
		return nil, err
	}
	if _, err := run(in(extensionDir, "npm", "run", "build")); err != nil {
		return nil, err
	}
	listing, err := run(in(extensionDir, "npm", "ls", "--omit=dev", "--all", "--parseable"))
	if err != nil {
		return nil, err
	}
	var bundled []library
	for _, dir := range strings.Split(listing, "\n")[1:] { // the first is the extension itself
		bundled = append(bundled, library{filepath.Base(dir), dir})
	}
	return bundled, nil
}

func (r release) extension(p platform, bundled []library) error {
	path := r.output(p.vscode + ".vsix")
	stage := filepath.Join(r.work, "vscode", p.vscode)
	if err := r.program(p, filepath.Join(stage, "bin")); err != nil {
		return err
	}
	if err := copyInto(stage, extensionDir, packed...); err != nil {
		return err
	}
	if err := copyInto(stage, ".", "LICENSE"); err != nil {
		return err
	}
	if err := writeNotices(stage, p, bundled); err != nil {
		return err
	}
	top, err := os.Getwd()
	if err != nil {
		return err
	}
	vsce := filepath.Join(top, extensionDir, "node_modules", "@vscode", "vsce", "vsce")
	_, err = run(in(stage, "node", vsce, "package",
		"--no-dependencies", "--allow-missing-repository", "--target", p.vscode, "--out", path))
	return err
}
