// Package lsp is the language server. It shows what [check.Run] finds in the text
// that an editor has, and offers the fixes as edits for the editor to make. It
// writes no file.
//
// One goroutine takes the client's messages in order, and keeps the documents.
// Another checks them and publishes diagnostics, and starts afresh whenever they
// change. A request for code actions has a goroutine of its own.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/driftvet/driftvet/internal/config"
)

// Options say how to serve.
type Options struct {
	Rules   config.Flags
	Version string    // driftvet's own
	Log     io.Writer // for faults in the client's messages
}

// ErrNoShutdown says that the client went away, or broke the protocol, without asking the server to shut down.
var ErrNoShutdown = errors.New("the client ended the connection without a shutdown request")

// A server serves one client.
type server struct {
	Options
	stream jsonrpc2.ObjectStream
	conn   *jsonrpc2.Conn
	client client // set by "initialize", before any other goroutine reads it
	work   sync.WaitGroup

	// Only the goroutine that takes messages uses these.
	initialized, shutDown bool

	mu       sync.Mutex
	open     documents
	checks   checkQueue
	requests map[jsonrpc2.ID]context.CancelFunc // those under way
}

// A client is what the server needs to know of the editor.
type client struct {
	positions     encoding
	versionsEdits bool // it takes documentChanges
	movesFiles    bool
	resolvesEdits bool // it asks for the edit of an action once that is chosen
}

// Serve answers a client until it exits or goes away.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &server{
		Options:  options,
		open:     documents{},
		checks:   checkQueue{wake: make(chan struct{}, 1)},
		requests: map[jsonrpc2.ID]context.CancelFunc{},
	}
	logger := log.New(options.Log, "driftvet: ", 0)
	s.stream = loggingStream{
		ObjectStream: jsonrpc2.NewBufferedStream(pipes{Reader: in, Writer: out}, codec{}),
		logger:       logger,
	}
	conn := jsonrpc2.NewConn(ctx, s.stream, s, jsonrpc2.SetLogger(logger))
	<-conn.DisconnectNotify()
	cancel()
	s.work.Wait()
	if !s.shutDown {
		return ErrNoShutdown
	}
	return nil
}

// A loggingStream logs why a message cannot be read. The library would do that only
// after it has announced the end of the connection, when the process may be gone.
type loggingStream struct {
	jsonrpc2.ObjectStream
	logger *log.Logger
}

func (s loggingStream) ReadObject(into any) error {
	err := s.ObjectStream.ReadObject(into)
	if err == nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	s.logger.Printf("protocol error: %v", err)
	return io.EOF
}

// pipes are the standard streams as one connection. They close when the process ends.
type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// Handle takes one message. It implements [jsonrpc2.Handler].
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	refuse := func(code int64, message string) {
		reply(ctx, conn, request, nil, &jsonrpc2.Error{Code: code, Message: message})
	}
	switch {
	case request.Method == "exit":
		_ = conn.Close() // It fails only if it is closed already.
	case request.Notif:
		if s.initialized && !s.shutDown {
			s.notify(request)
		}
	case request.Method == "initialize" && !s.initialized:
		s.conn = conn
		result, err := s.initialize(ctx, request)
		reply(ctx, conn, request, result, err)
	case !s.initialized:
		refuse(codeNotInitialized, `send "initialize" first`)
	case s.shutDown || request.Method == "initialize":
		refuse(jsonrpc2.CodeInvalidRequest, "it is too late for that")
	case request.Method == "shutdown":
		s.shutDown = true
		reply(ctx, conn, request, nil, nil)
	default:
		s.startRequest(ctx, request)
	}
}

func (s *server) initialize(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	var params initializeParams
	if err := decode(request, &params); err != nil {
		return nil, err
	}
	edits := params.Capabilities.Workspace.WorkspaceEdit
	s.client = client{
		positions:     chooseEncoding(params.Capabilities.General.PositionEncodings),
		versionsEdits: edits.DocumentChanges,
		movesFiles:    edits.DocumentChanges && slices.Contains(edits.ResourceOperations, "rename"),
		resolvesEdits: slices.Contains(params.Capabilities.TextDocument.CodeAction.ResolveSupport.Properties, "edit"),
	}
	s.initialized = true
	s.work.Go(func() { s.keepDiagnosing(ctx) })
	return capabilities(s.client.positions, s.Version), nil
}

// notify takes a notification. The protocol has no answer to one, so a fault is shown to the user.
func (s *server) notify(request *jsonrpc2.Request) {
	var err error
	switch request.Method {
	case "textDocument/didOpen", "textDocument/didChange", "textDocument/didClose":
		err = s.updateDocument(request)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles", "workspace/didChangeConfiguration":
		s.mu.Lock()
		s.checks.restart("")
		s.mu.Unlock()
	case methodUnread:
		err = s.passOver(request)
	case "$/cancelRequest":
		err = s.cancelRequest(request)
	}
	if err != nil {
		s.show("driftvet could not take " + request.Method + ": " + err.Error())
	}
}

func (s *server) updateDocument(request *jsonrpc2.Request) error {
	var params documentParams
	if err := decode(request, &params); err != nil {
		return err
	}
	uri := params.TextDocument.URI
	s.mu.Lock()
	defer s.mu.Unlock()
	next := &document{uri: uri, version: params.TextDocument.Version}
	switch request.Method {
	case "textDocument/didOpen":
		path, ok := pathOf(uri)
		if !ok {
			return nil // With no path it has no root, and so no rules.
		}
		next.path = path
		next.text = []byte(params.TextDocument.Text)
		s.open[uri] = next
	case "textDocument/didChange":
		previous := s.open[uri]
		if previous == nil {
			return nil
		}
		next.path = previous.path
		next.text = previous.text
		for _, change := range params.ContentChanges {
			next.text = applyChange(next.text, change, s.client.positions)
		}
		s.open[uri] = next
	default:
		delete(s.open, uri)
	}
	s.checks.restart(uri)
	return nil
}

// passOver tells the user of a message that was not read. If it may have changed a
// document, the server no longer knows that text, and so lets go of it.
func (s *server) passOver(request *jsonrpc2.Request) error {
	var unread unreadMessage
	if err := decode(request, &unread); err != nil {
		return err
	}
	s.mu.Lock()
	for uri := range s.open {
		if strings.Contains(unread.Ends, uri+`"`) {
			delete(s.open, uri)
			s.checks.restart(uri)
		}
	}
	s.mu.Unlock()
	s.show("driftvet passed over a message, so any file that it was about is not checked: " + unread.Why)
	return nil
}

// startRequest answers a request beside the messages that follow it, one of which may cancel it.
func (s *server) startRequest(ctx context.Context, request *jsonrpc2.Request) {
	working, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	s.requests[request.ID] = cancel
	open := maps.Clone(s.open)
	s.mu.Unlock()

	s.work.Go(func() {
		result, err := s.answer(working, open, request)
		if working.Err() != nil {
			err = &jsonrpc2.Error{Code: codeRequestCancelled, Message: "cancelled"}
		}
		cancel()
		s.mu.Lock()
		delete(s.requests, request.ID)
		s.mu.Unlock()
		reply(ctx, s.conn, request, result, err)
	})
}

func (s *server) answer(ctx context.Context, open documents, request *jsonrpc2.Request) (any, error) {
	switch request.Method {
	case "textDocument/codeAction":
		var params codeActionParams
		if err := decode(request, &params); err != nil {
			return nil, err
		}
		return s.codeActions(ctx, open, params)
	case "codeAction/resolve":
		var action codeAction
		if err := decode(request, &action); err != nil {
			return nil, err
		}
		return &action, s.resolve(ctx, open, &action)
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "driftvet does not serve " + request.Method}
}

func (s *server) cancelRequest(request *jsonrpc2.Request) error {
	var params struct {
		ID jsonrpc2.ID `json:"id"`
	}
	if err := decode(request, &params); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel, ok := s.requests[params.ID]; ok {
		cancel()
	}
	return nil
}

func decode(request *jsonrpc2.Request, into any) error {
	if request.Params == nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "there are no params"}
	}
	if err := json.Unmarshal(*request.Params, into); err != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return nil
}

// reply and send drop a failure to write. The client has gone then, and reading ends the session.
func reply(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request, result any, err error) {
	if err == nil {
		_ = conn.Reply(ctx, request.ID, result)
		return
	}
	failure, ok := errors.AsType[*jsonrpc2.Error](err)
	if !ok {
		failure = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	_ = conn.ReplyWithError(ctx, request.ID, failure)
}

// send writes to the stream itself, which has its own lock. The connection would
// encode the params three times over, and diagnostics may run to megabytes.
func (s *server) send(method string, params any) {
	_ = s.stream.WriteObject(map[string]any{"jsonrpc": "2.0", "method": method, "params": params})
}

func (s *server) show(message string) {
	s.send("window/showMessage", showMessageParams{Type: severityError, Message: message})
}
