package main

import (
	"context"
	"fmt"
	"os"

	"motjuste/engine/align"
	"motjuste/engine/text"
)

func init() {
	register("align", `Align words: tokenised "source ||| target" lines in, "i-j" links out.`, &alignCommand{})
}

type alignCommand struct {
	Source string `required:"" placeholder:"LANG" help:"The language before the |||."`
	Target string `required:"" placeholder:"LANG" help:"The language after it."`
}

func (c *alignCommand) Run(ctx context.Context) error {
	bitext, err := align.ReadLines(os.Stdin, [2]*text.Language{text.For(c.Source), text.For(c.Target)})
	if err != nil {
		return fmt.Errorf("standard input: %w", err)
	}
	_, links, err := align.Learn(ctx, bitext, nil)
	if err != nil {
		return err
	}
	return align.WriteLines(os.Stdout, &links)
}
