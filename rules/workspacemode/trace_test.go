package workspacemode

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func replay(trace string) []Line { return slices.Collect(Replay(strings.NewReader(trace))) }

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
		lines := replay("\n" + line + "\n" + `{"event":"requestSessionLock"}`)
		if len(lines) != 2 || lines[0].Number != 2 || lines[0].Err == nil || !strings.Contains(lines[0].Err.Error(), want) || !lines[1].Reply.Success {
			t.Errorf("%.40s: got %+v, want %s", line, lines, want)
		}
	}
}

func TestLineLimit(t *testing.T) {
	line := func(size int64) string {
		const head = `{"event":"requestSessionLock","note":"`
		return head + strings.Repeat("x", int(size)-len(head)-2) + "\"}\r\n"
	}
	lines := replay(line(lineLimit.Bytes) + line(lineLimit.Bytes+1))
	if len(lines) != 2 || lines[0].Err != nil || lines[1].Number != 2 || !strings.Contains(lines[1].Err.Error(), "16 MiB") {
		t.Errorf("%+v", lines)
	}
}

func TestWorkspacesAreToldApartByValue(t *testing.T) {
	first := []bool{true, false, true, true, true, true, false}
	var trace strings.Builder
	for _, workspace := range []string{`"a"`, `"\u0061"`, `"A"`, `1`, `"1"`, `null`, `""`} {
		trace.WriteString(`{"event":"requestSessionLock","workspace":` + workspace + "}\n")
	}
	for i, line := range replay(trace.String()) {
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
	type try struct {
		in    State
		event Event
	}
	last, states := map[string]try{}, map[string]State{}
	for line := range Replay(iotest.OneByteReader(&vectors)) {
		if line.Err != nil || line.Mismatch != "" {
			t.Fatalf("%+v", line)
		}
		last[line.Workspace], states[line.Workspace] = try{states[line.Workspace], line.Event}, line.State
	}
	distinct := map[try]bool{}
	for _, tried := range last {
		distinct[tried] = true
	}
	if len(last) != 9*18 || len(distinct) != 9*18 {
		t.Errorf("%d cases, %d distinct", len(last), len(distinct))
	}
}

func TestDocsShowTheDeclaredMatrix(t *testing.T) {
	const page, start, end = "../../docs/workspace-mode.md", "<!-- matrix -->\n", "<!-- /matrix -->\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), start)
	shown, after, _ := strings.Cut(rest, end)
	switch want := declaration().Explain(); {
	case shown == want:
	case os.Getenv("UPDATE") != "":
		if err := os.WriteFile(page, []byte(before+start+want+end+after), 0o666); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%s is out of date; run this test with UPDATE=1", page)
	}
}

func FuzzReplay(f *testing.F) {
	f.Add(`{"workspace":"w","event":"requestSessionLock","success":true,"result":"idle"}` + "\n" + `{"event":"requestWorkspaceMode","mode":"User","by":"agent"}`)
	f.Add("\xff\xfe{\x00}\x00\n\x00")
	f.Fuzz(func(t *testing.T, trace string) {
		previous := 0
		for _, line := range replay(trace) {
			if line.Number <= previous || line.Err == nil && line.Reply.Success == (line.Reply.Reason != "") {
				t.Errorf("%+v", line)
			}
			previous = line.Number
		}
	})
}
