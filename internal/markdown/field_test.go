package markdown_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/markdown"
)

func TestHeadingIs(t *testing.T) {
	for source, want := range map[string]bool{
		"# Design Review":                true,
		"###### design   REVIEW ##":      true,
		"Design review\r\n---":           true,
		"## **Design** `review`":         true,
		"## 4.1 Design review":           true,
		"## b) Design review":            true,
		"## IV. Design review":           true,
		"## 🎨 Design review ✅":           true,
		"## Design review (round 2)":     true,
		"## Design review — final":       true,
		"## Design review: home":         true,
		"## Design-Review #2":            true,
		"## Design review 2026-03-01":    true,
		"## Design review March 1, 2026": true,
		"## Design review round 2":       true,
		"> ## Design review":             true,
		"<details>\n## Design review":    true,
		"\ufeff# Design\u00a0review":     true,
		"a\r# Design review\rb":          true,
		"---\n\n# Design review\n\n---":  true,
		"a\n##Design review\nb":          true,
		"#\u00a0Design review":           true,
		"<h2>Design review</h2>":         true,

		"## Design review notes":            false,
		"## Design reviewers":               false,
		"## No design review":               false,
		"## Design review-board":            false,
		"Design review":                     false,
		"#design review":                    false,
		"```\n# Design review\n```":         false,
		"    # Design review":               false,
		"<!--\n\n# Design review\n-->":      false,
		"---\n# Design review\n---":         false,
		"<div>\n<!--\n# Design review\n-->": false,
	} {
		got := len(sectionsTitled(markdown.Parse([]byte(source)), "Design review")) == 1
		if got != want {
			t.Errorf("%q: found is %v", source, got)
		}
	}
}

// dueDate reads the field "Due date" from the body of a section that may also have "Notes".
func dueDate(body string) (markdown.Field, bool) {
	section := sectionsTitled(markdown.Parse([]byte("## S\n"+body)), "S")[0]
	field, ok := section.Fields("Due date", "Notes")["Due date"]
	return field, ok
}

func TestFieldValue(t *testing.T) {
	const missing = "(missing)"
	for body, want := range map[string]string{
		"- Due date: x":                                    "x",
		"3) **DUE  DATE:** *x*":                            "x",
		"- **Due date: **x":                                "x",
		"- [X] `Due date: x`":                              "x",
		"> 📅 due-date ：\u3000x":                            "x",
		"Due date: x <!-- or y -->":                        "x",
		"Due date: ~~y~~ x":                                "x",
		"Due date: <b>x</b> <name>":                        "x <name>",
		`Due date: C:\a\.b\_c`:                             `C:\a\.b\_c`,
		`Due date: a\_b`:                                   "a_b",
		"Due date: x\n---":                                 "x",
		"Due date: x\nOwner: Ann":                          "x",
		"Due date: x\n\nMore prose.":                       "x",
		"Due date: x\n- a bullet":                          "x",
		"Due date:\n09:30":                                 "09:30",
		"Due date:\n- x\n- y\n- Notes: z":                  "x y",
		"- Due date:\n\n  x":                               "x",
		"- Due date: x\n  - y: z\n- w":                     "x y: z",
		"- Due date:\n- x":                                 "",
		"- Due date: y\n- Due date: x":                     "x",
		"- Plan\n  - Due date: x":                          "x",
		"- Due date: x\n- Notes:\n  - Due date: y":         "x",
		"### Due date: x":                                  "x",
		"| Due date: | x |\n|-|-|":                         "x",
		"| a | b |\n|-|-|\n| Due date | x | y |":           "x | y",
		"| a | b |\n|-|-|\n| Due date | |":                 "",
		"| a | b |\n|-|-|\nDue date: x":                    "x",
		"| Due date | x |":                                 "x",
		"Due date: x\n\n| Due date | Why |\n|-|-|":         "x",
		"| a | b | c |\n|-|-|-|\n| Due date | x | y |":     missing,
		"| a | Value | c |\n|-|-|-|\n| Due date | x | y |": "x",
		"### Due date\n\n**x**\n\nMore prose.":             "x",
		"**Due date**\nx":                                  "x",
		":calendar: Due date: :tada: x":                    "x",
		"<p><b>Due date:</b> x</p>":                        "x",
		"<table>\n<tr><td>Due date</td><td>x</td></tr>":    "x",
		"Due date:\n- [ ] y\n- [x] x":                      "x",
		"### Due date\n- Owner: Ann":                       missing,
		"<pre>\nDue date: x\n</pre>":                       missing,
		"Due `date: x`":                                    missing,
		"The due date: x":                                  missing,
		"~~Due date: x~~":                                  missing,
		"## Next\nDue date: x":                             missing,
		"```\nDue date: x\n```\n<!-- \nDue date: x\n-->":   missing,
	} {
		got := missing
		if field, ok := dueDate(body); ok {
			got = field.Value()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestChoice(t *testing.T) {
	choices := []string{"pass", "block", "pass with notes", "n/a", "通过"}
	// A case wants the index of a choice, or an error.
	for value, want := range map[string]any{
		"PASS":                                 0,
		"✅ **Pass**.":                          0,
		"ℹ️ `pass`":                            0,
		"ＰＡＳＳ":                                 0,
		"pass (BLOCK last week)":               0,
		"pass - block sizes are fine":          0,
		"~~pass~~ block":                       1,
		"<del>pass</del> block":                1,
		"\n  - block":                          1,
		"Pass with notes":                      2,
		"N/A":                                  3,
		"通过（见备注）":                              4,
		"":                                     markdown.ErrEmpty,
		"<!-- pass -->":                        markdown.ErrEmpty,
		"passable":                             markdown.ErrUnknown,
		"pass-through":                         markdown.ErrUnknown,
		"not pass":                             markdown.ErrUnknown,
		"pass?":                                markdown.ErrUnknown,
		"~pass":                                markdown.ErrUnknown,
		"—":                                    markdown.ErrUnknown,
		"pass | block":                         markdown.ErrTemplate,
		"`pass`/`block`":                       markdown.ErrTemplate,
		"pass or block":                        markdown.ErrTemplate,
		"<pass, block>":                        markdown.ErrTemplate,
		"pass → block":                         markdown.ErrTemplate,
		"✅ pass \\| ⛔ block":                   markdown.ErrTemplate,
		"\n  - pass\n  - block":                markdown.ErrTemplate,
		"pass block n/a":                       markdown.ErrTemplate,
		"pass -> block after a reload":         markdown.ErrTemplate,
		"\n  - pass\n  - block sizes are fine": 0,
	} {
		field, _ := dueDate("- Due date: " + value)
		chosen, err := field.Choice(choices...)
		var got any = chosen
		if err != nil {
			got = err
		}
		if got != want {
			t.Errorf("%q: got %v, want %v", value, got, want)
		}
	}
}

func TestFrontMatterHasFields(t *testing.T) {
	for _, source := range []string{
		"---\nstatus: a b\n---",
		"\ufeff---\r\nstatus: 'a b'\r\n...\r\n",
		"\n+++\nstatus = \"a b\"\n+++\n",
		"---\nx:\n  status: >\n    a\n    b\n  y: c\n---",
	} {
		fields := markdown.Parse([]byte(source)).Fields(func(label string) bool { return label == "status" })
		if len(fields) != 1 || fields[0].Value() != "a b" {
			t.Errorf("%q: got %v", source, fields)
		}
	}
}

func TestSearchOverlooksNoValue(t *testing.T) {
	isStatus := func(label string) bool { return strings.HasSuffix(markdown.Key(label), "status") }
	saysDone := func(field markdown.Field) bool { return strings.HasPrefix(markdown.Key(field.First()), "done") }
	for source, want := range map[string]bool{
		"## Status\n\n**Done**":             true,
		"Status:\n\nDone":                   true,
		"**Owner**: Ann | **Status**: done": true,
		"Owner: Ann<br>Status: done":        true,
		"Status — done":                     true,
		"Status = done":                     true,
		"Status (final): done":              true,
		"10:30 Status: done":                true,
		"<details>\n<summary>More</summary>\n**Status:** done\n</details>": true,

		"## Status\n- [ ] Done":                       false,
		"## Status\n- Done: no":                       false,
		"Never write `Status: done` early":            false,
		"| Screen | Status |\n|-|-|\n| Home | done |": false,
		"## Status\n## Done":                          false,
		"<div><!--\nStatus: done\n-->":                false,
	} {
		fields := markdown.Parse([]byte(source)).Fields(isStatus)
		got := slices.ContainsFunc(fields, saysDone)
		if got != want {
			t.Errorf("%q: found is %v", source, got)
		}
	}
}

func sectionsTitled(doc *markdown.Document, title string) []markdown.Section {
	return doc.SectionsFunc(func(h markdown.Heading) bool { return h.Is(title) })
}
