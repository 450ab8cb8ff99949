package handlers

import (
	"maps"
	"slices"

	"go.lsp.dev/protocol"
)

var commands = map[string]handler{}

func init() {
	advertise(func(c *protocol.ServerCapabilities) {
		c.ExecuteCommandProvider.Commands = slices.Sorted(maps.Keys(commands))
	})
}

// onCommand adds a command of workspace/executeCommand. It takes one
// argument, an object that names its snapshot as a request's parameters do.
func onCommand[A any](name string, handle func(*request, *A) (any, error)) {
	commands[name] = decoding(handle)
}

// findCommand returns the handler and the argument of a workspace/executeCommand.
func findCommand(params []byte) (handler, []byte, error) {
	p, err := decode[protocol.ExecuteCommandParams](params)
	switch {
	case err != nil:
		return nil, nil, err
	case commands[p.Command] == nil:
		return nil, nil, invalid("unknown command %q", p.Command)
	case len(p.Arguments) != 1:
		return nil, nil, invalid("%s takes one argument, an object", p.Command)
	}
	return commands[p.Command], p.Arguments[0], nil
}

// command returns a call of one of our commands, for the editor to offer.
func command(title, name string, argument any) protocol.Command {
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{encode(argument)}}
}

// encode marshals a value of one of our own types, which cannot fail.
func encode(value any) protocol.LSPAny {
	raw, err := protocol.Marshal(value)
	if err != nil {
		panic(err)
	}
	return raw
}
