package main

import completion "github.com/jotaen/kong-completion"

func init() {
	register("completion", "Set up tab completion for bash, zsh or fish.", &completion.Completion{})
}
