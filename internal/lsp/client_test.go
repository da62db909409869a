package lsp

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

type fataler interface {
	Fatalf(format string, args ...any)
}

// An editor is a client of a server that runs in the test's process.
type editor struct {
	t      fataler
	top    string
	conn   *jsonrpc2.Conn
	served chan error
	hangUp func()

	mu        sync.Mutex
	published map[string]publishParams // by URI
	messages  []string
}

// startEditor writes some files into a folder, and starts a server. Capabilities are the client's, in JSON.
func startEditor(t fataler, top string, files map[string]string, capabilities string) *editor {
	top, _ = filepath.EvalSymlinks(top)
	e := &editor{t: t, top: top, served: make(chan error, 1), published: map[string]publishParams{}}
	for name, text := range files {
		e.save(name, text)
	}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() {
		e.served <- Serve(context.Background(), serverIn, serverOut, Options{Log: io.Discard})
		serverOut.Close()
	}()
	e.hangUp = func() { clientOut.Close() }
	stream := jsonrpc2.NewBufferedStream(pipes{Reader: clientIn, Writer: clientOut}, jsonrpc2.VSCodeObjectCodec{})
	e.conn = jsonrpc2.NewConn(context.Background(), stream, e)
	e.ask("initialize", json.RawMessage(`{"capabilities": `+capabilities+`}`), nil)
	return e
}

func (e *editor) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	e.mu.Lock()
	defer e.mu.Unlock()
	var params struct {
		publishParams
		Message string
	}
	_ = json.Unmarshal(*request.Params, &params)
	if request.Method == "window/showMessage" {
		e.messages = append(e.messages, params.Message)
	} else {
		e.published[params.URI] = params.publishParams
	}
}

func (e *editor) must(err error) {
	if err != nil {
		e.t.Fatalf("%v", err)
	}
}

func (e *editor) uri(name string) string { return documents{}.uriOf(filepath.Join(e.top, name)) }

func (e *editor) save(name, text string) {
	path := filepath.Join(e.top, name)
	e.must(os.MkdirAll(filepath.Dir(path), 0o777))
	e.must(os.WriteFile(path, []byte(text), 0o666))
}

func (e *editor) ask(method string, params, result any) {
	e.must(e.conn.Call(context.Background(), method, params, result))
}

func (e *editor) tell(method, name string, version int, text string, changes ...contentChange) {
	params := documentParams{ContentChanges: changes}
	params.TextDocument.URI = e.uri(name)
	params.TextDocument.Version = version
	params.TextDocument.Text = text
	e.must(e.conn.Notify(context.Background(), "textDocument/"+method, params))
}

func (e *editor) open(name, text string) { e.tell("didOpen", name, 0, text) }

// await waits until what was last published for a file is as wanted.
func (e *editor) await(name string, wanted func(publishParams) bool) publishParams {
	deadline := time.Now().Add(time.Minute)
	for {
		e.mu.Lock()
		params, ok := e.published[e.uri(name)]
		e.mu.Unlock()
		if ok && wanted(params) {
			return params
		}
		if time.Now().After(deadline) {
			e.t.Fatalf("%s: the last that was published is %+v", name, params)
		}
		time.Sleep(time.Millisecond)
	}
}

// expect waits until a file has a diagnostic for each of the texts, with that in its message, and no other.
func (e *editor) expect(name string, texts ...string) []diagnostic {
	return e.await(name, func(params publishParams) bool {
		holds := func(d diagnostic, text string) bool { return strings.Contains(d.Message, text) }
		return params.Diagnostics != nil && slices.EqualFunc(params.Diagnostics, texts, holds)
	}).Diagnostics
}

// action returns the code action at a diagnostic whose title starts so, or nil.
func (e *editor) action(name string, at diagnostic, title string) *codeAction {
	params := codeActionParams{Range: at.Range}
	params.TextDocument.URI = e.uri(name)
	var actions []*codeAction
	e.ask("textDocument/codeAction", params, &actions)
	for _, action := range actions {
		if strings.HasPrefix(action.Title, title) {
			return action
		}
	}
	return nil
}

// edited returns the text of a file after an action.
func (e *editor) edited(name, text string, action *codeAction) string {
	if action == nil || action.Edit == nil {
		e.t.Fatalf("%s: there is no such action, or it has no edit: %+v", name, action)
	}
	edits := action.Edit.Changes[e.uri(name)]
	for _, change := range action.Edit.DocumentChanges {
		if change.TextDocument != nil && change.TextDocument.URI == e.uri(name) {
			edits = change.Edits
		}
	}
	return withEdits(text, edits, inUTF16)
}

func withEdits(text string, edits []textEdit, positions encoding) string {
	for _, edit := range slices.Backward(edits) {
		text = string(applyChange([]byte(text), contentChange{Range: &edit.Range, Text: edit.NewText}, positions))
	}
	return text
}

func (e *editor) quit() {
	e.ask("shutdown", nil, nil)
	e.must(e.conn.Notify(context.Background(), "exit", nil))
	e.must(<-e.served)
}
