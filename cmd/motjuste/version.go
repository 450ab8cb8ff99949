package main

import "runtime/debug"

// version is set in releases, by -ldflags "-X main.version=1.2.3".
var version string

// buildVersion returns the release's version, or else what Go recorded of the checkout.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
