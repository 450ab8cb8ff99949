package main

import (
	"context"
	"errors"
	"io"
	"os"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"motjuste/engine"
	"motjuste/server"
)

func init() {
	register("serve", "Run the language server on standard input and output, or for CAT tools over HTTP.", &serveCommand{})
}

type serveCommand struct {
	HTTP string `name:"http" placeholder:"[HOST:]PORT" help:"Answer CAT tools over HTTP instead. Any host but this computer needs a token in MOTJUSTE_TOKEN."`

	Stdio           bool `hidden:"" help:"Accepted for the editors that pass it."`
	ClientProcessID int  `hidden:"" name:"clientProcessId" help:"Likewise; the initialize request names it too."`
}

func (c *serveCommand) Run(ctx context.Context) error {
	if c.HTTP != "" {
		return serveHTTP(ctx, c.HTTP)
	}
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

// serveHTTP serves the project in the current folder.
func serveHTTP(ctx context.Context, address string) error {
	token, log := os.Getenv(server.TokenVariable), newLogger()
	listener, isLocal, err := server.Listen(address, token)
	if err != nil {
		return err
	}
	defer listener.Close()
	e := engine.New(engine.Options{Folders: []string{"."}, Watch: true, ProjectOnly: !isLocal, Learning: progressBars, Log: log})
	defer e.Close()
	printf("Listening on http://%s (tmserver: /tmserver, JSON: see /openapi.yaml)\n", listener.Addr())
	return server.ServeHTTP(ctx, listener, e, token, log)
}

// newLogger logs to standard error, which editors keep in a log of their own.
func newLogger() *zap.Logger {
	encoder := zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig())
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(os.Stderr), zap.InfoLevel))
}
