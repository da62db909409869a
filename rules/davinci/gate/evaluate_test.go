package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/rules/davinci/gate"
)

const (
	app     = ".da-vinci/designs/app.pen"     // registered and saved
	admin   = ".da-vinci/designs/管理.pen"      // registered and saved
	unsaved = ".da-vinci/designs/unsaved.pen" // only registered
	stray   = ".da-vinci/designs/stray.pen"   // only saved
)

func project() gate.Project {
	return gate.Project{
		Registered: []string{app, admin, unsaved},
		Exists:     func(path string) bool { return slices.Contains([]string{app, admin, stray}, path) },
	}
}

// passing returns a snapshot for which every layer is PASS.
func passing() gate.Snapshot {
	return gate.Snapshot{
		ActiveEditor:             "/home/dev/" + app,
		TopLevelScreenIDs:        []string{"s1", "s2"},
		TopLevelScreenNames:      []string{"Sign in", "Inbox"},
		ClaimedAnchorIDs:         []string{"s1"},
		ClaimedReviewedScreenIDs: []string{"s1"},
	}
}

// expect evaluates the passing snapshot after a change to it. It wants the statuses
// of source convergence, screen presence, review execution and the whole gate.
func expect(t *testing.T, want string, change func(*gate.Snapshot)) *gate.Record {
	t.Helper()
	snapshot := passing()
	change(&snapshot)
	record := gate.Evaluate(snapshot, project())
	got := strings.Trim(fmt.Sprint(record.Statuses), "[]")
	if got != want {
		t.Errorf("got %s, want %s; notes: %q", got, want, record.Notes)
	}
	passed := record.Statuses[gate.Final] == gate.Pass
	if passed != (len(record.Notes) == 0) {
		t.Errorf("%s has the notes %q; want notes unless it is PASS", got, record.Notes)
	}
	return record
}

func TestConvergedSourcesPass(t *testing.T) {
	for _, editor := range []string{
		app, "./" + app, "designs/app.pen", "app.pen", "~/src/" + admin, `D:\Work\.DA-VINCI\Designs\App.pen`,
		"file:///c%3A/x/.da-vinci/designs/%E7%AE%A1%E7%90%86.pen",
	} {
		expect(t, "PASS PASS PASS PASS", func(s *gate.Snapshot) { s.ActiveEditor = editor })
	}
}

func TestSourceBlocksOnAnUnnamedEditor(t *testing.T) {
	for _, editor := range []string{"", " ", "Untitled", "unavailable", ".pen", "app.png"} {
		expect(t, "BLOCK PASS PASS BLOCK", func(s *gate.Snapshot) { s.ActiveEditor = editor })
	}
}

func TestSourceBlocksOnAnUnreconciledMismatch(t *testing.T) {
	for _, nothing := range []string{"", " ", "none", "N/A", "-", "not needed"} {
		expect(t, "BLOCK PASS PASS BLOCK", func(s *gate.Snapshot) {
			s.ActiveEditor = "/tmp/app.pen"
			s.Reconciliation = nothing
		})
	}
}

func TestSourceBlocksOnAFileThatIsAbsentAfterLiveWork(t *testing.T) {
	expect(t, "BLOCK PASS PASS BLOCK", func(s *gate.Snapshot) { s.ActiveEditor = unsaved })
	expect(t, "WARN PASS PASS WARN", func(s *gate.Snapshot) {
		s.ActiveEditor = unsaved
		s.NoNewEdits = true
	})
}

func TestSourceBlocksOnASessionThatUsesAnotherSource(t *testing.T) {
	expect(t, "BLOCK PASS PASS BLOCK", func(s *gate.Snapshot) { s.RegisteredPenPath = admin })
	expect(t, "BLOCK PASS PASS BLOCK", func(s *gate.Snapshot) {
		s.ActiveEditor = stray
		s.RegisteredPenPath = stray
	})
}

func TestPresenceBlocksOnAnAnchorThatTheEditorLacks(t *testing.T) {
	expect(t, "PASS BLOCK BLOCK BLOCK", func(s *gate.Snapshot) { s.ClaimedAnchorIDs = []string{"s9"} })
}

func TestPresenceBlocksOnAScreenshotNodeThatDoesNotResolve(t *testing.T) {
	expect(t, "PASS BLOCK BLOCK BLOCK", func(s *gate.Snapshot) { s.ReviewTargets = []string{"n7"} })
	expect(t, "PASS PASS PASS PASS", func(s *gate.Snapshot) {
		s.ReviewTargets = []string{"n7"}
		s.LiveNodeIDs = []string{"n7"}
	})
}

func TestPresenceBlocksOnMoreAnchorsThanTheEditorAccountsFor(t *testing.T) {
	all := []string{"s1", "s2", "s3"}
	expect(t, "PASS BLOCK BLOCK BLOCK", func(s *gate.Snapshot) {
		s.ClaimedAnchorIDs = all
		s.ClaimedReviewedScreenIDs = all
	})
}

func TestPresenceWarnsOfANameAndRecordsItsID(t *testing.T) {
	record := expect(t, "PASS WARN PASS WARN", func(s *gate.Snapshot) {
		s.ClaimedAnchorIDs = []string{"sign IN"}
	})
	if !slices.Equal(record.Anchors, []string{"s1"}) {
		t.Errorf("the anchors are %q", record.Anchors)
	}
}

func TestReviewBlocksOnAnApprovalWithNoScreenshotReview(t *testing.T) {
	expect(t, "PASS PASS BLOCK BLOCK", func(s *gate.Snapshot) { s.ClaimedReviewedScreenIDs = nil })
}

func TestReviewBlocksOnAPassedSurfaceWithABlocker(t *testing.T) {
	for _, blocker := range []string{"s1", " s1 ", "Sign in"} {
		expect(t, "PASS PASS BLOCK BLOCK", func(s *gate.Snapshot) { s.ReviewBlockers = []string{blocker} })
	}
	expect(t, "PASS PASS WARN WARN", func(s *gate.Snapshot) { s.ReviewBlockers = []string{"Inbox"} })
}

func TestReviewBlocksOnScreensThatAreNotInTheEditor(t *testing.T) {
	expect(t, "PASS BLOCK BLOCK BLOCK", func(s *gate.Snapshot) {
		s.ClaimedAnchorIDs = nil
		s.ClaimedReviewedScreenIDs = []string{"s9"}
	})
}

func TestAGateThatCannotRunIsNoPass(t *testing.T) {
	expect(t, "SKIP SKIP SKIP WARN", func(s *gate.Snapshot) { s.MCPUnavailable = true })
}

func TestParseSnapshotRefuses(t *testing.T) {
	for text, want := range map[string]string{
		``:                       "empty",
		`[]`:                     "want a JSON object",
		"{\n\"a\": 1,\n}":        "line 3: not valid JSON",
		`{"activeEditor": null}`: `"activeEditor" is missing`,
		`{"activeEditor": 1}`:    "must be a string, not 1",
		`{"activEditor": "new"}`: `did you mean "activeEditor"?`,

		`{"activeEditor": "a.pen"} {}`:                     "not valid JSON",
		`{"mcpAvailable": "false"}`:                        "must be true or false",
		`{"activeEditor": "", "reviewTargets": "s1"}`:      "must be a list of strings",
		`{"reviewBlockers": ["s1"], "ReviewBlockers": []}`: "given twice",
	} {
		_, err := gate.ParseSnapshot([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
