package server

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"go.lsp.dev/jsonrpc2"
)

// maxMessageSize leaves room for the largest document, with JSON's escapes.
const maxMessageSize = 128 << 20

// frames reads messages in place of the library's stream, which still writes them. The library
// ends the connection at invalid JSON, and allocates whatever size a header claims.
type frames struct {
	writer jsonrpc2.Stream
	in     *bufio.Reader
	ended  func(error) // called when no more can be read
}

func (f *frames) Write(ctx context.Context, m jsonrpc2.Message) (int64, error) {
	return f.writer.Write(ctx, m)
}

func (f *frames) Close() error { return f.writer.Close() }

// Read returns the next message, having answered any that are too large or malformed.
func (f *frames) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, err := f.next(ctx)
		if err != nil {
			f.ended(err)
		}
		if err != nil || message != nil {
			return message, 0, err
		}
	}
}

// next returns no message and no error for a frame that it has refused.
func (f *frames) next(ctx context.Context) (jsonrpc2.Message, error) {
	length, err := f.header()
	if err != nil {
		return nil, err
	}
	if length > maxMessageSize {
		if err := f.refuse(ctx, jsonrpc2.InvalidRequest, "the message is larger than "+humanize.IBytes(maxMessageSize)); err != nil {
			return nil, err
		}
		_, err := io.CopyN(io.Discard, f.in, length)
		return nil, err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(f.in, body); err != nil {
		return nil, err
	}
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		return nil, f.refuse(ctx, jsonrpc2.ParseError, "not a JSON-RPC message: "+err.Error())
	}
	return message, nil
}

func (f *frames) refuse(ctx context.Context, code jsonrpc2.Code, why string) error {
	_, err := f.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.NewError(code, why)))
	return err
}

// header returns the length of the next body. After a bad header nothing tells where messages start, so that is fatal.
func (f *frames) header() (int64, error) {
	length := int64(-1)
	for {
		line, err := f.in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			return 0, fmt.Errorf("a header line is longer than %d bytes", f.in.Size())
		} else if err != nil {
			return 0, err
		}
		name, value, _ := strings.Cut(strings.TrimSpace(string(line)), ":")
		switch {
		case name == "" && length < 0:
			return 0, errors.New("a message has no Content-Length header")
		case name == "":
			return length, nil
		case strings.EqualFold(name, "Content-Length"):
			if length, err = strconv.ParseInt(strings.TrimSpace(value), 10, 64); err != nil || length < 0 {
				return 0, fmt.Errorf("bad Content-Length %q", value)
			}
		}
	}
}
