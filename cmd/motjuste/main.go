// Motjuste is a language server for translators, and its command line.
//
// Each command lives in its own file and adds itself with [register].
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"
	completion "github.com/jotaen/kong-completion"

	"motjuste/models"
)

// An exitCode, returned by a command as its error, ends the process with no message.
type exitCode int

const (
	exitFindings    exitCode = 1 // the command worked, and its answer is "no"
	exitFailure     exitCode = 2 // any other error, wrong usage included
	exitInterrupted exitCode = 130
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

var commands = map[string]kong.Option{}

// register adds a command: a pointer to a struct of kong flags with a method
// Run, which may take a [context.Context] and returns an error.
func register(name, help string, command any) {
	commands[name] = kong.DynamicCommand(name, help, "", command)
}

// languageFlags are embedded in the commands that work on one language pair.
type languageFlags struct {
	Source string `help:"Source language, such as de. Default: the project's." placeholder:"LANG"`
	Target string `help:"Target language, such as pt-BR. Default: the project's." placeholder:"LANG"`
}

func (f languageFlags) pair() models.Pair { return models.Pair(f) }

func main() { os.Exit(int(run(os.Args[1:]))) }

func run(args []string) exitCode {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills the process

	err := dispatch(ctx, args)
	var code exitCode
	switch {
	case err == nil || errors.As(err, &code):
		return code
	case ctx.Err() != nil:
		return exitInterrupted
	}
	warn("%v", err)
	return exitFailure
}

func newParser(ctx context.Context) (*kong.Kong, error) {
	var flags struct {
		Version kong.VersionFlag `help:"Print the version."`
	}
	options := []kong.Option{
		kong.Name("motjuste"),
		kong.Description("A language server for translators: which translation of this word is right here, and why?"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"version": "motjuste " + buildVersion()},
		kong.BindTo(ctx, (*context.Context)(nil)),
	}
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		options = append(options, commands[name])
	}
	return kong.New(&flags, options...)
}

func dispatch(ctx context.Context, args []string) error {
	parser, err := newParser(ctx)
	if err != nil {
		return err
	}
	completion.Register(parser)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see motjuste --help)", err)
	}
	return command.Run()
}
