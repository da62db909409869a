package workspacemode

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func replayAll(trace string) []Line { return slices.Collect(Replay(strings.NewReader(trace))) }

// failsAt reports whether a line has that number and an error with that text in it.
func failsAt(line Line, number int, text string) bool {
	return line.Number == number && line.Err != nil && strings.Contains(line.Err.Error(), text)
}

func TestUnreadableLines(t *testing.T) {
	for line, want := range map[string]string{
		`{"event":`:                                        "not valid JSON",
		`{"event":"syncStarted"} x`:                        "not valid JSON",
		strings.Repeat("[", 1<<20):                         "not valid JSON",
		`["syncStarted"]`:                                  "want a JSON object",
		`{"Event":"syncStarted"}`:                          `no "event"`,
		`{"event":"syncStart"}`:                            `did you mean "syncStarted"?`,
		`{"event":7}`:                                      `unknown event "7"`,
		`{"event":"requestWorkspaceMode"}`:                 `has no "mode"`,
		`{"event":"requestWorkspaceMode","mode":"Review"}`: `unknown mode "Review"`,
		`{"event":"syncStarted","by":"guest"}`:             `unknown "by" "guest"`,
		`{"event":"syncStarted","result":"Done"}`:          `"result" "Done"`,
		`{"event":"syncStarted","success":"true"}`:         `true or false, not "true"`,
	} {
		lines := replayAll("\n" + line + "\n" + `{"event":"requestSessionLock"}`)
		// The line after the bad one must still be played.
		if len(lines) != 2 || !failsAt(lines[0], 2, want) || !lines[1].Reply.Success {
			t.Errorf("%.40s: got %+v, want %s", line, lines, want)
		}
	}
}

func TestFilesAndPromptAreComparedIfTheyAreAnswers(t *testing.T) {
	for fields, want := range map[string]string{
		`"files":"ro","prompt":true`:           "",
		`"files":"RW"`:                         "files are recorded as RW, but in Agent they are RO",
		`"prompt":false`:                       "prompt is recorded as disabled, but in Agent it is enabled",
		`"files":["a.ts"],"prompt":"Mend it."`: "",
		`"files":"a.ts","prompt":0`:            "",
	} {
		lines := replayAll(`{"event":"requestSessionLock","prompt":true}` + "\n" +
			`{"event":"requestWorkspaceMode","mode":"Agent",` + fields + "}")
		if !strings.Contains(lines[0].Mismatch, "recorded as enabled, but in Idle it is disabled") {
			t.Errorf("got %+v", lines[0])
		}
		got := lines[1].Mismatch
		if lines[1].Err != nil || !strings.HasSuffix(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %+v, want %q", fields, lines[1], want)
		}
	}
}

func TestLineLimit(t *testing.T) {
	line := func(size int64) string {
		const head = `{"event":"requestSessionLock","note":"`
		return head + strings.Repeat("x", int(size)-len(head)-2) + "\"}\r\n"
	}
	lines := replayAll(line(lineLimit.Bytes) + line(lineLimit.Bytes+1))
	if len(lines) != 2 || lines[0].Err != nil || !failsAt(lines[1], 2, "16 MiB") {
		t.Errorf("%+v", lines)
	}
}

func TestWorkspacesAreToldApartByValue(t *testing.T) {
	// A lock is granted only to the first line of each workspace.
	first := []bool{true, false, true, true, true, true, false}
	var trace strings.Builder
	for _, workspace := range []string{`"a"`, `"\u0061"`, `"A"`, `1`, `"1"`, `null`, `""`} {
		trace.WriteString(`{"event":"requestSessionLock","workspace":` + workspace + "}\n")
	}
	for i, line := range replayAll(trace.String()) {
		if line.Reply.Success != first[i] {
			t.Errorf("%+v", line)
		}
	}
}

func TestVectorsCoverEveryCaseAndReplay(t *testing.T) {
	var vectors bytes.Buffer
	if err := WriteVectors(&vectors); err != nil {
		t.Fatal(err)
	}
	// A case is the last event of a workspace, in the state before it.
	type testCase struct {
		state State
		event Event
	}
	last := map[string]testCase{}
	states := map[string]State{}
	for line := range Replay(iotest.OneByteReader(&vectors)) {
		if line.Err != nil || line.Mismatch != "" {
			t.Fatalf("%+v", line)
		}
		last[line.Workspace] = testCase{state: states[line.Workspace], event: line.Event}
		states[line.Workspace] = line.State
	}
	distinct := map[testCase]bool{}
	for _, tried := range last {
		distinct[tried] = true
	}
	if len(last) != 9*18 || len(distinct) != 9*18 {
		t.Errorf("%d cases, %d distinct", len(last), len(distinct))
	}
}

func TestDocsShowTheDeclaredMatrix(t *testing.T) {
	const (
		page  = "../../docs/workspace-mode.md"
		start = "<!-- matrix -->\n"
		end   = "<!-- /matrix -->\n"
	)
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), start)
	shown, after, _ := strings.Cut(rest, end)
	want := declaration().Explain()
	if shown == want {
		return
	}
	if os.Getenv("UPDATE") == "" {
		t.Fatalf("%s is out of date; run this test with UPDATE=1", page)
	}
	if err := os.WriteFile(page, []byte(before+start+want+end+after), 0o666); err != nil {
		t.Fatal(err)
	}
}

func FuzzReplay(f *testing.F) {
	f.Add(`{"workspace":"w","event":"requestSessionLock","success":true,"result":"idle"}` + "\n" +
		`{"event":"requestWorkspaceMode","mode":"User","by":"agent"}`)
	f.Add("\xff\xfe{\x00}\x00\n\x00")
	f.Fuzz(func(t *testing.T, trace string) {
		previous := 0
		for _, line := range replayAll(trace) {
			reasonFits := line.Reply.Success == (line.Reply.Reason == "")
			if line.Number <= previous || (line.Err == nil && !reasonFits) {
				t.Errorf("%+v", line)
			}
			previous = line.Number
		}
	})
}
