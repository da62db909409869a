package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/rules"
)

const words = "rules: [{id: words, terms: [{old: toll booth, new: checkout}]}]\n"

// positionAfter works out, apart from the server, the position at the end of a text.
func positionAfter(text string, e encoding) position {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	last := lines[len(lines)-1]
	widths := map[encoding]int{inUTF8: len(last), inUTF16: len(utf16.Encode([]rune(last))), inUTF32: len([]rune(last))}
	return position{Line: len(lines) - 1, Character: widths[e]}
}

func TestAfterAnyEditsTheDiagnosticsAreThoseOfCheck(t *testing.T) {
	const settings = `
exclude: [left-out.md]
rules:
  - {id: words, terms: [{old: toll booth, new: checkout}]}
  - {id: loose, severity: warning, terms: [lane]}
  - {id: listed, agree: [{each: {paths: a.py, match: 'env_(\w)'}, among: {paths: new/b.md, match: '- (\w)'}}]}
`
	names := []string{"a.py", "new/b.md", "left-out.md"}
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{
		"toll booth", "toll_booth", "toll", " booth", " lane", "\n", "\r\n", " \r ", " ", "é😀", "# ", `"`, " env_x", "\n- x",
		"# driftvet:ignore local/words why\n",
	}), 0, 4)
	scratch := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		top, _ := os.MkdirTemp(scratch, "")
		positions := rapid.SampledFrom([]encoding{inUTF8, inUTF16, inUTF32}).Draw(t, "encoding")
		files := map[string]string{config.FileName: settings, "a.py": "toll_booth = 1\n"}
		e := startEditor(t, top, files, fmt.Sprintf(`{"general": {"positionEncodings": [%q]}}`, positions))
		defer e.quit()

		buffers := map[string][]string{} // as pieces, so that no edit falls inside a character
		for _, name := range names {
			e.open(name, "")
		}
		for version := range rapid.IntRange(0, 8).Draw(t, "edits") {
			name := rapid.SampledFrom(names).Draw(t, "name")
			buffer := buffers[name]
			start := rapid.IntRange(0, len(buffer)).Draw(t, "start")
			end := rapid.IntRange(start, len(buffer)).Draw(t, "end")
			typed := pieces.Draw(t, "typed")
			change := contentChange{Text: strings.Join(typed, ""), Range: &textRange{
				Start: positionAfter(strings.Join(buffer[:start], ""), positions),
				End:   positionAfter(strings.Join(buffer[:end], ""), positions),
			}}
			buffers[name] = slices.Replace(buffer, start, end, typed...)
			e.tell("didChange", name, version+1, "", change)
		}

		// The same texts, saved somewhere else.
		saved := &editor{t: t, top: top + "-saved"}
		saved.save(config.FileName, settings)
		for _, name := range names {
			saved.save(name, strings.Join(buffers[name], ""))
		}
		outcome, err := check.Run(t.Context(), check.Options{Paths: []string{saved.top}, NoCache: true})
		e.must(err)
		for _, name := range names {
			want := diagnosticsFor(name, strings.Join(buffers[name], ""), outcome.Findings, positions)
			e.await(name, func(params publishParams) bool { return slices.Equal(params.Diagnostics, want) })
		}
	})
}

func diagnosticsFor(name, text string, findings []rules.Finding, e encoding) []diagnostic {
	var diagnostics []diagnostic
	for _, f := range findings {
		if f.Path == name {
			diagnostics = append(diagnostics, diagnostic{
				Range:    textRange{Start: positionAfter(text[:f.Start.Offset], e), End: positionAfter(text[:f.End.Offset], e)},
				Severity: map[rules.Severity]int{rules.Error: 1, rules.Warning: 2}[f.Severity],
				Code:     f.Rule,
				Source:   "driftvet",
				Message:  f.Message,
			})
		}
	}
	return diagnostics
}

func TestEditsBetweenTwoTextsLeadFromOneToTheOther(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "é😀", " ", "\t", "\n", "\r\n"}))
	rapid.Check(t, func(t *rapid.T) {
		before := strings.Join(pieces.Draw(t, "before"), "")
		after := strings.Join(pieces.Draw(t, "after"), "")
		got := withEdits(before, editsBetween([]byte(before), []byte(after), inUTF16), inUTF16)
		if got != after {
			t.Fatalf("got %q", got)
		}
	})
}

func TestSettingsAreFollowedWithNoWordFromTheClient(t *testing.T) {
	files := map[string]string{config.FileName: "packs: [lint/house.yaml]", "lint/house.yaml": "name: house\n" + words}
	e := startEditor(t, t.TempDir(), files, "{}")
	defer e.quit()
	e.open("sub/a.md", "The toll booth has a red lane.\n")
	e.expect("sub/a.md", "toll booth")

	e.save("lint/house.yaml", "name: house\nrules: [")
	e.expect("sub/a.md", "nothing was checked")
	e.save("lint/house.yaml", "name: house\nrules: [{id: words, terms: [red lane]}]")
	e.expect("sub/a.md", "red lane")
	e.save("sub/"+config.FileName, words)
	e.expect("sub/a.md", "toll booth")

	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.messages) != 1 || !strings.Contains(e.messages[0], "house.yaml") {
		t.Errorf("the user was shown %q", e.messages)
	}
}

func TestAConfigThatIsBeingTypedShowsItsFault(t *testing.T) {
	e := startEditor(t, t.TempDir(), map[string]string{config.FileName: words}, "{}")
	defer e.quit()
	e.open(config.FileName, words+"exclud: [a]\n")
	if d := e.expect(config.FileName, `"exclude"`)[0]; d.Range.Start.Line != 1 {
		t.Errorf("got %+v", d)
	}
	e.open("a.md", "The toll booth.")
	e.expect("a.md", "nothing was checked")
	e.tell("didClose", config.FileName, 0, "")
	e.expect(config.FileName)
	e.expect("a.md", "toll booth")
}

func TestAFaultIsNotMarkedInAnotherConfigOfTheSameName(t *testing.T) {
	inner := "sub/" + config.FileName
	e := startEditor(t, t.TempDir(), map[string]string{config.FileName: words + "exclud: [a]\n", inner: words}, "{}")
	defer e.quit()
	e.open(inner, words)
	if d := e.expect(inner, `"exclude"`)[0]; d.Range != (textRange{}) {
		t.Errorf("got %+v", d)
	}
}

func TestFixesAreOfferedAndNothingIsWritten(t *testing.T) {
	e := startEditor(t, t.TempDir(), map[string]string{config.FileName: words}, "{}")
	defer e.quit()
	const text = "\ufeff# 😀 A toll booth.\r\nsay('the toll booth')\r\n# The toll booth.\r\n"
	e.open("a.py", text)
	found := e.expect("a.py", "toll booth", "toll booth", "toll booth")
	for _, c := range []struct {
		at          int
		title, want string
	}{
		{0, `Replace with "checkout"`, strings.Replace(text, "toll booth", "checkout", 1)},
		{1, `Replace with "checkout" (unsafe)`, strings.Replace(text, "toll booth'", "checkout'", 1)},
		{1, "Make all the safe fixes", strings.ReplaceAll(text, "toll booth.", "checkout.")},
	} {
		if got := e.edited("a.py", text, e.action("a.py", found[c.at], c.title)); got != c.want {
			t.Errorf("%s: got %q", c.title, got)
		}
	}
	if entries, _ := os.ReadDir(e.top); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestADirectiveIsWrittenAsTheLanguageAllows(t *testing.T) {
	e := startEditor(t, t.TempDir(), map[string]string{config.FileName: words}, "{}")
	defer e.quit()
	// In each wanted text, «…» is what the action adds, and @ stands for the directive.
	for name, marked := range map[string]string{
		"a.py":    "def f():\r\n«    # @\r\n»    toll_booth = 1\r\n",
		"long.py": "«# @\n»text = '''\nthe toll booth\n'''\n",
		"a.go":    "package a\n«// @\n»var tollBooth int\n",
		"a.sql":   "«-- @\n»SELECT toll_booth;\n",
		"a.jsx":   "x = <p>\n«  {/* @ */}\n»  the toll booth\n</p>\n",
		"a.md":    "# Title\n\n«<!-- @ -->\n»The toll booth.\n",
		"para.md": "Here is\nthe toll booth.« <!-- @ -->»\n",
		"a.sh":    "echo \\\n  toll_booth\n",
		"a.xyz":   "toll_booth\n",
	} {
		before, rest, offered := strings.Cut(marked, "«")
		added, after, _ := strings.Cut(rest, "»")
		e.open(name, before+after)
		action := e.action(name, e.expect(name, "retired")[0], "Ignore local/words")
		if !offered {
			if action != nil {
				t.Errorf("%s: got %+v", name, action.Edit)
			}
			continue
		}
		want := before + strings.Replace(added, "@", "driftvet:ignore local/words "+reasonPlace, 1) + after
		if got := e.edited(name, before+after, action); got != want {
			t.Fatalf("%s: got %q", name, got)
		}
		e.tell("didChange", name, 1, "", contentChange{Text: want})
		e.expect(name)
	}
}

func TestARenameIsOneEditOfEveryFile(t *testing.T) {
	const (
		main   = "from toll_booth import open_toll_booth\nopen_toll_booth()\n"
		module = "def open_toll_booth():\n    toll_booth_fee = 1\n"
	)
	files := map[string]string{config.FileName: words, "main.py": "", "toll_booth.py": module}
	e := startEditor(t, t.TempDir(), files, `{
		"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["rename"]}},
		"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}`)
	defer e.quit()
	e.open("main.py", main)
	found := e.expect("main.py", "toll_booth", "open_toll_booth", "open_toll_booth")

	action := e.action("main.py", found[2], `Rename "open_toll_booth"`)
	e.ask("codeAction/resolve", action, action)
	for name, text := range map[string]string{"main.py": main, "toll_booth.py": module} {
		if got := e.edited(name, text, action); got != strings.ReplaceAll(text, "open_toll_booth", "open_checkout") {
			t.Errorf("%s: got %q", name, got)
		}
	}

	action = e.action("main.py", found[0], `Rename "toll_booth"`)
	e.ask("codeAction/resolve", action, action)
	changes := action.Edit.DocumentChanges
	if move := changes[len(changes)-1]; move.OldURI != e.uri("toll_booth.py") || move.NewURI != e.uri("checkout.py") {
		t.Errorf("got %+v", changes)
	}
	if _, err := os.Stat(filepath.Join(e.top, "toll_booth.py")); err != nil {
		t.Error(err)
	}
}

func TestAHugeBufferIsRefusedAndTheOthersAreServed(t *testing.T) {
	e := startEditor(t, t.TempDir(), map[string]string{config.FileName: words}, "{}")
	defer e.quit()
	e.open("a.md", "The toll booth.")
	e.expect("a.md", "toll booth")
	e.tell("didChange", "a.md", 1, "", contentChange{Text: strings.Repeat("x", longestMessage)})
	e.expect("a.md")
	e.open("b.md", "The toll booth.")
	e.expect("b.md", "toll booth")

	e.mu.Lock()
	shown := strings.Join(e.messages, "")
	e.mu.Unlock()
	if !strings.Contains(shown, "larger than 64 MiB") {
		t.Errorf("the user was shown %q", shown)
	}
}

func TestBadRequestsGetAnErrorAndALostClientAnEnd(t *testing.T) {
	e := startEditor(t, t.TempDir(), map[string]string{config.FileName: words}, "{}")
	for method, want := range map[string]int64{
		"textDocument/hover":      jsonrpc2.CodeMethodNotFound,
		"textDocument/codeAction": jsonrpc2.CodeInvalidParams,
		"initialize":              jsonrpc2.CodeInvalidRequest,
	} {
		failure, ok := errors.AsType[*jsonrpc2.Error](e.conn.Call(t.Context(), method, []int{1}, nil))
		if !ok || failure.Code != want {
			t.Errorf("%s: got %v, want the code %d", method, failure, want)
		}
	}
	e.open("a.md", "")
	far := &textRange{Start: position{Line: -1, Character: 99}, End: position{Line: 99, Character: -1}}
	e.tell("didChange", "a.md", 1, "", contentChange{Range: far, Text: "toll booth"})
	e.expect("a.md", "toll booth")
	e.hangUp()
	if err := <-e.served; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("got %v", err)
	}
}
