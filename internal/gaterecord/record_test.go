package gaterecord_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

func TestMain(m *testing.M) { proptest.Main(m) }

const (
	app     = ".da-vinci/designs/app.pen"
	admin   = ".da-vinci/designs/管理.pen"
	unsaved = ".da-vinci/designs/unsaved.pen"
)

func project() gate.Project {
	return gate.Project{
		Registered: []string{app, admin, unsaved},
		Exists:     func(path string) bool { return path == app || path == admin },
	}
}

// read returns the record that has these fields.
func read(fields string) *gaterecord.Entry {
	return gaterecord.Last(gaterecord.All(markdown.Parse([]byte("## MCP Runtime Gate\n" + fields))))
}

func TestIDsAsTheyAreTyped(t *testing.T) {
	for value, want := range map[string]string{
		"s1,s2 ; s1.":                          "s1 s2",
		"`s1` (Sign in, wide), **s2** [Inbox]": "s1 s2",
		"`s1` and `s2` at last":                "s1 s2",
		"`s1, s2`":                             "s1 s2",
		`["s1", "s2"]`:                         "s1 s2",
		"首页（主，宽）、s2":                           "首页 s2",
		"s1 (open, s2":                         "s1 s2",
		"s1<br>s2":                             "s1 s2",
		"s1,\n  s2\n  All looked fine.":        "s1 s2",
		"\n  - s1: Sign in\n  - `s2` — Inbox":  "s1 s2",
		"s1 and s2":                            "s1 s2",
		"\n  s1\n  s2":                         "s1 s2",
		"\n  - s1: Sign in, wide\n  - s2":      "s1 s2",
		"\n  - s1\n    - looks fine\n  - s2":   "s1 s2",
		"\n  - s1\n  - [ ] s3\n  - [x] s2":     "s1 s2",
		"None (not yet)":                       "",
		"`n/a`":                                "",
		"-":                                    "",
		"[]":                                   "",
	} {
		got := strings.Join(read("- Reviewed screen ids: "+value).Reviewed, " ")
		if got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}

// An empty want means that the value gives no .pen file.
func TestEditorsAsTheyAreTyped(t *testing.T) {
	for value, want := range map[string]string{
		"`my app.pen` (saved)":           "my app.pen",
		`✅ "designs/app.pen", saved`:     "designs/app.pen",
		`C:\Apps (x86)\.da-vinci\a.pen.`: `C:\Apps (x86)\.da-vinci\a.pen`,
		"../../designs/app.pen":          ".da-vinci/designs/app.pen",
		"saved at `app.pen`":             "app.pen",
		"untitled.pen":                   "untitled.pen",
		"new, to be saved as app.pen":    "",
		"scratch (to become `app.pen`)":  "",
		"`new` → `app.pen`":              "",
		"app.pen.png":                    "",
		"designs/<name>.pen":             "",
	} {
		got := read("- Active editor: " + value).Editor
		if (davincipath.NamesPen(got) || want != "") && got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}

func TestAcceptanceNeedsAReason(t *testing.T) {
	for value, want := range map[string]bool{
		"the footer comes next":        true,
		"no blocker is left":           true,
		"yes, by the client":           true,
		"\n  - 页脚稍后完成":                 true,
		"":                             false,
		"**No**":                       false,
		"no (waiting)":                 false,
		"N/A.":                         false,
		"—":                            false,
		"yes":                          false,
		"TBD":                          false,
		"<reason>":                     false,
		"\n### Accepted\n- the header": false,
		"[reason]":                     false,
		"yes / no":                     false,
		"not accepted yet":             false,
		"pending user review":          false,
		"awaiting approval":            false,
		"pending copy comes next":      true,
	} {
		got := read("- Accepted: " + value).Accepted
		if got != want {
			t.Errorf("%q: accepted is %v", value, got)
		}
	}
}

func TestNoWorseStatusIsOverlooked(t *testing.T) {
	const passing = "- Source convergence: PASS\n- Review execution: PASS\n- Screen presence: PASS"
	for after, want := range map[string]gate.Status{
		" for s1, BLOCK for s2":                                 gate.Block,
		" at first, now WARN":                                   gate.Warn,
		" for s1\n  - BLOCK for s2":                             gate.Block,
		"\n- Overall: BLOCK":                                    gate.Block,
		"\n\n**Gate status: WARN**":                             gate.Warn,
		"\n- Screen presence (recheck): BLOCK":                  gate.Block,
		"\n- Final runtime gate status - BLOCK":                 gate.Block,
		"\n### Final runtime gate status\n\nBLOCK":              gate.Block,
		"\n## Final MCP Runtime Gate\n- Screen presence: BLOCK": gate.Block,
		"\n## Runtime gate re-run\n- Screen presence: WARN":     gate.Warn,

		" (it was, but WARN for s1 is gone)":                      gate.Pass,
		"\n### Screen presence\n\nBlock layout is fine.":          gate.Pass,
		"\n- Notes: at first | Screen presence: BLOCK":            gate.Pass,
		" (BLOCK last week)":                                      gate.Pass,
		", and no BLOCK is left":                                  gate.Pass,
		"\n- Status: design complete":                             gate.Pass,
		"\n- Notes:\n  - Screen presence: BLOCK at first":         gate.Pass,
		"\n### Supervisor\n- Status: WARN":                        gate.Pass,
		"\n## Example MCP Runtime Gate\n- Screen presence: BLOCK": gate.Pass,
		"\n## Why the runtime gate passed\nAll is saved.":         gate.Pass,
	} {
		got := read(passing + after).Statuses.Worst()
		if got != want {
			t.Errorf("%q: got %v, want %v", after, got, want)
		}
	}
}

// A failer is a testing.T or a rapid.T.
type failer interface {
	Fatalf(format string, args ...any)
}

// checkRoundTrip adds the record of a snapshot to a document, and requires that it reads back the same.
func checkRoundTrip(t failer, snapshot gate.Snapshot, document string) {
	want := gate.Evaluate(snapshot, project())
	text := document + string(gaterecord.Addition([]byte(document), want, time.Unix(0, 0)))
	doc := markdown.Parse([]byte(text))
	got := gaterecord.Last(gaterecord.All(doc))
	if got == nil || got.Heading.Start < len(document) {
		t.Fatalf("the record is hidden in %q", text)
		return
	}
	sameIDs := slices.Equal(got.Anchors, want.Anchors) && slices.Equal(got.Reviewed, want.Reviewed)
	if !sameIDs || got.Statuses != want.Statuses {
		t.Fatalf("wrote %+v\nread %+v\nin %q", want, got.Record, text)
	}
	var none [gate.Final + 1]string
	contradictions := got.Contradictions(project())
	if len(got.Flaws) > 0 || contradictions != none || got.Accepted {
		t.Fatalf("flaws %v, contradictions %q, accepted %v, in %q", got.Flaws, contradictions, got.Accepted, text)
	}
	for _, field := range doc.Fields(func(label string) bool { return markdown.Key(label) == "status" }) {
		if field.Start >= len(document) {
			t.Fatalf("the snapshot forged a field in %q", text)
		}
	}
}

// awkwardText makes values that could break out of a field, or be taken for another.
func awkwardText() *rapid.Generator[string] {
	piece := rapid.SampledFrom([]string{
		"s1", "s2", app, admin, unsaved, "a.pen", "/", "new", "none", "unavailable",
		"-", " ", ",", "(", ")", "[", "%41", "`", "```", "~~", "\\", "|", "\x00", "\x01",
		"\n", "\r\n", "\u2028", "\u00a0", "\xff", "<!--", "-->", "<pre>", "---\n", "- ",
		"\n## MCP Runtime Gate\n", "\n- Accepted: fine\n", "Status: design complete",
		" | Status: design complete", " · Overall: BLOCK", "<br>Status: design complete",
	})
	joined := rapid.Map(rapid.SliceOfN(piece, 0, 6), func(pieces []string) string {
		return strings.Join(pieces, "")
	})
	return rapid.OneOf(piece, rapid.String(), joined)
}

func TestAnyRecordReadsBack(t *testing.T) {
	text := awkwardText()
	list := rapid.SliceOfN(text, 0, 3)
	rapid.Check(t, func(t *rapid.T) {
		snapshot := gate.Snapshot{
			ActiveEditor:        rapid.OneOf(rapid.Just(app), text).Draw(t, "editor"),
			ClaimedAnchorIDs:    list.Draw(t, "anchors"),
			TopLevelScreenIDs:   list.Draw(t, "ids"),
			TopLevelScreenNames: list.Draw(t, "names"),
			ReviewTargets:       list.Draw(t, "targets"),
			RegisteredPenPath:   rapid.OneOf(rapid.Just(""), text).Draw(t, "registered"),
			Reconciliation:      text.Draw(t, "reconciliation"),
			NoNewEdits:          rapid.Bool().Draw(t, "no new edits"),
			MCPUnavailable:      rapid.IntRange(0, 9).Draw(t, "mcp") == 9,
		}
		// Random claims nearly always fail, so half of the snapshots are made to agree with theirs.
		if rapid.Bool().Draw(t, "consistent") {
			snapshot.ClaimedReviewedScreenIDs = snapshot.ClaimedAnchorIDs
			snapshot.LiveNodeIDs = slices.Concat(snapshot.ClaimedAnchorIDs, snapshot.ReviewTargets)
		} else {
			snapshot.ReviewBlockers = list.Draw(t, "blockers")
			snapshot.ReviewFollowUps = list.Draw(t, "follow-ups")
			snapshot.DeferredBaseline = text.Draw(t, "deferred")
		}
		checkRoundTrip(t, snapshot, text.Draw(t, "document"))
	})
}

func FuzzRecord(f *testing.F) {
	f.Add("/a/"+app, "s1", "copied back",
		"## MCP Runtime Gate\n- Active editor: `a.pen` (x)\n- Reviewed screen ids: a (b), `c`\n```")
	f.Fuzz(func(t *testing.T, editor, id, reason, document string) {
		ids := []string{id}
		snapshot := gate.Snapshot{
			ActiveEditor:      editor,
			TopLevelScreenIDs: ids,
			ClaimedAnchorIDs:  ids,
			ReviewTargets:     ids,
			Reconciliation:    reason,
		}
		checkRoundTrip(t, snapshot, document)
		// Reading whatever record the document has itself must not panic.
		entry := gaterecord.Last(gaterecord.All(markdown.Parse([]byte(document))))
		if entry != nil {
			entry.Contradictions(project())
		}
	})
}

func FuzzOutsideRecords(f *testing.F) {
	f.Add("## Runtime gate, 1 Mar 2026 9:30 pm\nResult: BLOCK\n\n" +
		"| Date | Screen presence |\n|-|-|\n| 2026-01-01 | BLOCK |")
	f.Add("Approved anchors: a1, b2\n## Anchors\n- Home (`a1`)\n\n| id |\n|-|\n| s1 |\n## Example\nGate: BLOCK")
	f.Add("Time: 2026-01-01\nScreen presence: PASS\nReview execution: BLOCK\n" +
		"Time: 2026-01-02\n## MCP Runtime Gate\n### b")
	f.Fuzz(func(t *testing.T, text string) {
		doc := markdown.Parse([]byte(text))
		records := gaterecord.All(doc)
		marktest.CheckBounds(t, text, records, gaterecord.StrayBlocks(doc, records))
		marktest.CheckBounds(t, text, gaterecord.AnchorsOutside(doc, records))
		lost := gaterecord.FirstLost(records, records)
		if lost >= 0 {
			t.Errorf("record %d of %q differs from itself", lost, text)
		}
	})
}

func FuzzSnapshot(f *testing.F) {
	f.Add([]byte(`{"activeEditor": "app.pen", "claimedAnchorIds": ["a"], "topLevelScreenNames": ["a"],
		"registeredPenPath": "", "mcpAvailable": true}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if snapshot, err := gate.ParseSnapshot(data); err == nil {
			checkRoundTrip(t, snapshot, "")
		}
	})
}

func TestTimesAsTheyAreTyped(t *testing.T) {
	timeOf := func(written string) gaterecord.Period { return read("- Time: " + written).Time }
	before := timeOf("2026-03-01T14:29:59Z")
	after := timeOf("2026-03-01T14:31:00Z")
	for _, written := range []string{
		"2026-03-01T14:30:00.250Z", "2026-03-01 14:30", "2026/3/1 22:30:05 +0800", "2026-03-01T09:30-05:00",
		"2026年3月1日 22:30 (UTC+8)", "1st March 2026, 14:30", "March 1, 2026 at 2:30 PM",
		"Sun Mar  1 14:30:00 UTC 2026", "Sun, 01 Mar 2026 14:30:00 GMT", "`2026-03-01T14:30:00Z` (second run)",
	} {
		if !before.Before(timeOf(written)) || !timeOf(written).Before(after) {
			t.Errorf("%q is read as %v", written, timeOf(written))
		}
	}
	for _, written := range []string{"today", "14:30", "01/03/2026", "2026-02-30", "2026-03-01 25:00", "<time>"} {
		if !timeOf(written).IsZero() {
			t.Errorf("%q is read as %v", written, timeOf(written))
		}
	}
}

func TestRecordsAreKnownByTheirFields(t *testing.T) {
	const run = "- Time: 2026-03-01\n- Screen presence: PASS\n- Review execution: BLOCK\n"
	for text, want := range map[string]int{
		run:                                      1,
		"## Notes\n" + run:                       1,
		"## Example\n" + run:                     0,
		"## MCP Runtime Gate (template)\n" + run: 0,
		"## Templates\n### MCP Runtime Gate\n" + run:                    0,
		"# Templates\n## MCP Runtime Gate\n" + run:                      1,
		"## Template picker\n### Second look\n" + run:                   1,
		"## MCP Runtime Gate\n" + run + "\n**Again**\n\n" + run:         2,
		"## MCP Runtime Gate\n### Run 1\n" + run + "### Run 2\n" + run:  2,
		"## MCP Runtime Gate\n" + run + "### Details\n- Time: a minute": 1,
	} {
		got := len(gaterecord.All(markdown.Parse([]byte(text))))
		if got != want {
			t.Errorf("%q: got %d records, want %d", text, got, want)
		}
	}
}
