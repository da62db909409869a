package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

// A failer is a *testing.T or a *rapid.T.
type failer interface{ Fatalf(string, ...any) }

func written(t failer, r *Report, format string, options Options) string {
	var b bytes.Buffer
	if err := r.Write(&b, format, options); err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return b.String()
}

// reportOn has two findings in a file of that name, whose line is the three parts.
func reportOn(name, before, span, after string) *Report {
	file := rules.File{Path: name, Text: []byte(before + span + after)}
	f := file.At(len(before), len(before)+len(span), span+" is retired "+after)
	f.Rule = "p/r"
	f.Severity = rules.Error
	f.Replacement = before
	f.Fix = &rules.Fix{Edits: []rules.Edit{file.Edit(len(before), len(before)+len(span), before)}}
	return &Report{Findings: []rules.Finding{f, f}}
}

// staysText checks every format against what its reader would obey or reject.
func staysText(t failer, r *Report) {
	isControl := func(r rune) bool { return r != '\n' && r != '\t' && unsafeRune(r) }
	for _, format := range Formats() {
		out := written(t, r, format, Options{Source: true})
		if !utf8.ValidString(out) || strings.ContainsFunc(out, isControl) {
			t.Fatalf("%s has a raw control character: %q", format, out)
		}
		commands := 0
		for line := range strings.Lines(out) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
				commands++
			}
		}
		wantCommands := 0
		if format == "github" {
			wantCommands = len(r.Findings)
		}
		if commands != wantCommands {
			t.Fatalf("%s has %d workflow commands: %q", format, commands, out)
		}
		switch format {
		case "json", "sarif", "gitlab", "rdjson":
			if !json.Valid([]byte(out)) {
				t.Fatalf("%s is not JSON: %q", format, out)
			}
		case "junit":
			var suites struct {
				Cases []struct {
					Name string `xml:"name,attr"`
				} `xml:"testsuite>testcase"`
			}
			err := xml.Unmarshal([]byte(out), &suites)
			if err != nil || len(suites.Cases) != 2 || suites.Cases[0] == suites.Cases[1] {
				t.Fatalf("junit: %v: %q", err, out)
			}
		}
	}
}

// awkward gives short texts made of what means something to a terminal, a CI runner or a format.
var awkward = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", " ", "\t", ":", "::", "#", "##", "[", "](", "\n", "\r",
	"\x1b", "\x00", "\x7f", "\u0085", "\u202e", "\u2028", "\uffff",
	"\xff", "\xe6", "語", "é", "%", "%0A", ",", "{", "<", "&", "]]>", `"`, `\`, "`", "|",
}), 1, 6), func(parts []string) string { return strings.Join(parts, "") })

func TestTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := awkward.Draw(t, "name")
		before := awkward.Draw(t, "before")
		span := awkward.Draw(t, "span")
		after := awkward.Draw(t, "after")
		staysText(t, reportOn(name, before, span, after))
	})
}

func FuzzTextStaysText(f *testing.F) {
	f.Add(":", "#", "#", "[")
	f.Fuzz(func(t *testing.T, name, before, span, after string) {
		staysText(t, reportOn(name, before, span, after))
	})
}

func TestNamesSurviveJSONAndURIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := awkward.Draw(t, "name")
		if uri, err := url.Parse(sarifURI(name).URI); err != nil || uri.Path != name {
			t.Fatalf("the URI is %v, %v", uri, err)
		}
		var got struct{ Findings []jsonFinding }
		err := json.Unmarshal([]byte(written(t, reportOn(name, "", "x", ""), "json", Options{})), &got)
		if err != nil || got.Findings[0].Path != string([]rune(name)) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"a\tb\nGröße 語 a::b #[c]": "a\tb\nGröße 語 a::b #[c]",
		"\x1b[2J\r\xff\u202e":     `\x1b[2J\x0d\xff\u202e`,
		"a\n  ::error::b":         "a\n  " + `\x3a:error::b`,
		"\u200b:\u200b:x":         "\u200b\\x3a\u200b:x",
		"a ##[group] ##vso[x]":    `a ##\x5bgroup] ##vso\x5bx]`,
	} {
		got := Plain(text)
		if got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestUnderlineSitsBelowTheSpan(t *testing.T) {
	for _, before := range []string{"\t\tx\t", "語語 e\u0301 ", "\x1b ", strings.Repeat("long ", 100)} {
		r := reportOn("a", before, "OLD", strings.Repeat(" more", 100))
		lines := strings.Split(written(t, r, "text", Options{Source: true}), "\n")
		source, _, _ := strings.Cut(lines[1], "OLD")
		underline := strings.Index(lines[2], " ^^^ ") + 1
		if displayWidth(source) != underline || displayWidth(lines[1]) > 100 {
			t.Errorf("after %q:\n%s\n%s", before, lines[1], lines[2])
		}
	}
}

func TestMarkdownText(t *testing.T) {
	for message, want := range map[string]string{
		`"white list" is retired; use "allowed".`: "`\"white list\"` is retired; use `\"allowed\"`.",
		"ask @team, see <b>#12</b> or www.x.org":  "ask `@team`, see `<b>#12</b>` or `www.x.org`",
		"a `` b":                                  "a ``` `` ``` b",
	} {
		got := markdownText(message)
		if got != want {
			t.Errorf("markdownText(%q) = %q, want %q", message, got, want)
		}
	}
}

// many returns a report whose last finding is its only error.
func many(n int) *Report {
	r := &Report{Findings: make([]rules.Finding, n)}
	f := reportOn("", "print(", "old_name", ")").Findings[0]
	for i := range r.Findings {
		f.Path = fmt.Sprintf("src/%06d.py", i)
		f.Severity = rules.Warning
		r.Findings[i] = f
	}
	r.Findings[n-1].Severity = rules.Error
	return r
}

func TestErrorsSurviveACut(t *testing.T) {
	r := many(sarifResults + 3)
	var note string
	notef := func(format string, args ...any) { note = fmt.Sprintf(format, args...) }
	sarif := written(t, r, "sarif", Options{Notef: notef})
	_, results, _ := strings.Cut(sarif, `"results":`)
	if strings.Count(results, `"ruleId"`) != sarifResults || !strings.Contains(results[:100], `"error"`) {
		t.Errorf("the results start %.100s", results)
	}
	if !strings.HasPrefix(note, "3 of 25003 findings were cut") {
		t.Errorf("the note is %q", note)
	}
	markdown := written(t, r, "markdown", Options{})
	listsError := strings.Contains(markdown, "**error**")
	if len(markdown) > 65_536 || !listsError || !strings.Contains(markdown, "more findings") {
		t.Errorf("%d bytes of Markdown end in %s", len(markdown), markdown[len(markdown)-300:])
	}
}

func TestFailedWriteIsAnError(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	for _, format := range Formats() {
		if err := many(1).Write(closed, format, Options{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	r := many(100_000)
	for _, format := range Formats() {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				if err := r.Write(io.Discard, format, Options{Notef: func(string, ...any) {}}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
