package main

import (
	"context"
	"errors"
	"io"
	"os"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"motjuste/server"
)

func init() {
	register("serve", "Run the language server on standard input and output.", &serveCommand{})
}

type serveCommand struct {
	Stdio           bool `hidden:"" help:"Accepted for the editors that pass it."`
	ClientProcessID int  `hidden:"" name:"clientProcessId" help:"Likewise; the initialize request names it too."`
}

func (c *serveCommand) Run(ctx context.Context) error {
	stdio := struct {
		io.Reader
		io.WriteCloser
	}{os.Stdin, os.Stdout}
	err := server.Serve(ctx, stdio, buildVersion(), newLogger())
	if errors.Is(err, server.ErrNoShutdown) {
		return exitCode(1) // as the protocol asks
	}
	return err
}

// newLogger logs to standard error, which editors keep in a log of their own.
func newLogger() *zap.Logger {
	encoder := zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig())
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(os.Stderr), zap.InfoLevel))
}
