package main

import "path/filepath"

const pluginDir = "editors/omegat"

// plugin builds the OmegaT plugin, which serves every platform and has its notices inside.
func (r release) plugin() error {
	path := r.output("omegat.jar")
	if _, err := run(in(pluginDir, "mvn", "--batch-mode", "--quiet", "-Drevision="+r.version, "package")); err != nil {
		return err
	}
	return copyFile(path, filepath.Join(pluginDir, "target", "motjuste-omegat.jar"))
}
