package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/builtin"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func findingsIn(t rapid.TB, snapshot tree.Snapshot, roots *config.Roots) []rules.Finding {
	outcomes, err := Run(context.Background(), Request{Tree: snapshot, Roots: roots, Scope: Scope{Paths: []string{"."}}})
	if err != nil {
		t.Fatal(err)
	}
	return outcomes[0].Findings
}

// payGate returns the findings of --retire 'pay gate'.
func payGate(t rapid.TB, source tree.Snapshot) []rules.Finding {
	selection, err := config.Select(config.Flags{Retire: []string{"pay gate"}})
	if err != nil {
		t.Fatal(err)
	}
	return findingsIn(t, source, config.NewRoots(os.DevNull, source, selection))
}

func TestATermAcrossTwoChunksIsFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		gap := strings.Repeat(" ", rapid.SampledFrom([]int{0, 1, 500, chunkSize / 2, 2 * chunkSize}).Draw(t, "gap"))
		at := chunkSize*rapid.IntRange(1, 2).Draw(t, "chunk") - rapid.IntRange(0, 150).Draw(t, "back")
		filler := strings.Repeat(rapid.SampledFrom([]string{"ab.", "\n\n\n"}).Draw(t, "filler"), chunkSize)
		text := filler[:at-1] + ".pay" + gap + "gate." + filler[:rapid.SampledFrom([]int{0, 50, chunkSize}).Draw(t, "tail")]
		got := payGate(t, tree.NewMemory(map[string]string{"a.log": text}))
		if len(got) != 1 || got[0].Start.Offset != at {
			t.Fatalf("got %d findings, want one at %d", len(got), at)
		}
	})
}

// locked is a source whose files named "locked" cannot be opened. Modes would not stop root.
type locked struct{ tree.Snapshot }

type lockedCursor struct{ tree.Cursor }

func (l locked) Cursor() tree.Cursor { return lockedCursor{l.Snapshot.Cursor()} }

func (c lockedCursor) Open(path string) (tree.Content, error) {
	if path == "locked" {
		return nil, errors.New("permission denied")
	}
	return c.Cursor.Open(path)
}

func messages(findings []rules.Finding) string {
	var b strings.Builder
	for _, f := range findings {
		b.WriteString(f.Path + " " + f.Rule + " " + f.Message + "\n")
	}
	return b.String()
}

func TestAnUnreadableFileIsAFindingAndStopsNothing(t *testing.T) {
	got := payGate(t, locked{tree.NewMemory(map[string]string{"locked": "", "open": "pay gate"})})
	if len(got) != 2 || !strings.HasPrefix(messages(got), "locked driftvet/unreadable cannot be checked: permission denied") {
		t.Errorf("got\n%s", messages(got))
	}
}

func TestFilesPastTheirLimitsAreFindings(t *testing.T) {
	top := t.TempDir()
	for name, size := range map[string]int64{
		"huge.txt":  textfile.TextLimit.Bytes + 1,
		"huge.md":   textfile.MarkdownLimit.Bytes + 1,
		"large.log": textfile.MarkdownLimit.Bytes + 1,
	} {
		path := filepath.Join(top, name)
		start := "pay gate" + strings.Repeat("\n", textfile.SniffSize)
		if err := errors.Join(os.WriteFile(path, []byte(start), 0o666), os.Truncate(path, size)); err != nil {
			t.Fatal(err)
		}
	}
	got := messages(payGate(t, tree.NewDisk(top)))
	for _, want := range []string{
		"huge.md driftvet/unreadable cannot be checked: larger than 16 MiB",
		"huge.txt driftvet/unreadable cannot be checked: larger than 256 MiB",
		"large.log local/retired",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestTheExamplesOfTheEnginesOwnRulesHold(t *testing.T) {
	packs, err := builtin.Packs()
	if err != nil {
		t.Fatal(err)
	}
	var running []*rules.Rule
	for _, pack := range packs {
		running = append(running, pack.Rules...)
	}
	for _, rule := range config.OwnRules() {
		flags := func(files map[string]string) bool {
			findings := findingsIn(t, tree.NewMemory(files), config.Alone(os.DevNull, running))
			return slices.ContainsFunc(findings, func(f rules.Finding) bool { return f.Rule == rule.ID })
		}
		if !flags(rule.Examples.Bad) || flags(rule.Examples.Good) {
			t.Errorf("the examples of %s do not hold", rule.ID)
		}
	}
}

func TestAFloodOfTermsOrDirectivesIsRefused(t *testing.T) {
	for _, line := range []string{"pay gate,", "# driftvet:ignore\n"} {
		got := payGate(t, tree.NewMemory(map[string]string{"a.log": strings.Repeat(line, textfile.MostUses+1), "b.log": "pay gate"}))
		if len(got) != 2 || got[0].Rule != config.Unreadable || !strings.Contains(got[0].Message, "1048576") || got[1].Path != "b.log" {
			t.Errorf("%q: got %d findings, want a.log refused and b.log checked", line, len(got))
		}
	}
}

// lookingBack is a rule that reports what each changed file held before.
type lookingBack struct{}

func (lookingBack) CheckTree(now rules.Tree) []rules.Finding {
	var findings []rules.Finding
	for _, before := range now.Before() {
		for _, path := range before.Focus() {
			text := "nothing"
			if file := before.Read(path); file != nil {
				text = string(file.Text)
			}
			findings = append(findings, rules.OnFile(path, "held "+text))
		}
	}
	return findings
}

func TestARuleSeesTheTreeBeforeAChange(t *testing.T) {
	rule := &rules.Rule{ID: "local/back", Severity: rules.Error, Checker: rules.Checker{Tree: lookingBack{}}}
	roots := config.Alone(os.DevNull, []*rules.Rule{rule})
	before := tree.NewMemory(map[string]string{"edited": "one", "moved": "two", "same": "three"})
	if got := findingsIn(t, before, roots); len(got) > 0 {
		t.Errorf("with no change, got\n%s", messages(got))
	}

	parents := func() ([]tree.Parent, error) { return []tree.Parent{{Tree: before}}, nil }
	change := (&tree.Change{Tree: before, Parents: parents}).Derive(tree.Edits{
		Moved:   map[string]string{"new/place": "moved"},
		Written: map[string][]byte{"edited": []byte("four")},
	})
	scope := Scope{Paths: []string{"."}, Change: change}
	outcomes, err := Run(t.Context(), Request{Tree: change.Tree, Roots: roots, Scope: scope})
	if err != nil {
		t.Fatal(err)
	}
	want := "edited local/back held one\nmoved local/back held two\nnew/place local/back held nothing\n"
	if got := messages(outcomes[0].Findings); got != want {
		t.Errorf("got\n%s", got)
	}
}
