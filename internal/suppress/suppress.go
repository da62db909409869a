// Package suppress reads the comments that ask driftvet to pass over a finding.
// Whether their rules exist, and what they hide, is for the caller to judge.
package suppress

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// Cue is in every file that has a directive.
const Cue = "driftvet:ignore"

// A Directive is one request to pass over findings. It may lack its rules or its reason.
type Directive struct {
	Rules      []string
	Reason     string
	WholeFile  bool
	Line       int // the line that it covers
	Start, End int // its own text, from the cue to the end of the reason
}

type directives []Directive

// Parse returns a file's directives in order. The caller must not change them.
func Parse(file *rules.File) []Directive {
	return rules.Derive(&file.Memo, func() directives { return parse(file) })
}

func parse(file *rules.File) directives {
	var found directives
	var alone []bool
	for at := 0; ; {
		i := bytes.Index(file.Text[at:], []byte(Cue))
		if i < 0 {
			break
		}
		if len(found) == textfile.MostUses {
			file.Refusal = fmt.Errorf("more than %d directives, the limit for a file", textfile.MostUses)
			return nil
		}
		start := at + i
		if at = start + len(Cue); isDirective(file, start) {
			d := read(file, start)
			found, alone, at = append(found, d), append(alone, standsAlone(file, d)), d.End
		}
	}
	// Backwards, so that each of a stack of directives covers the line below them all.
	for i := range slices.Backward(found) {
		d := &found[i]
		d.Line = file.Line(d.Start)
		if !alone[i] {
			continue
		}
		d.Line++
		if i+1 < len(found) && alone[i+1] && file.Line(found[i+1].Start) == d.Line {
			d.Line = found[i+1].Line
		} else if closesComment(file, d.End) {
			d.Line++
		}
	}
	return found
}

func read(file *rules.File, start int) Directive {
	_, end := file.LineBounds(start)
	end = start + closerIndex(file.Text[start:end])
	text := strings.TrimSpace(string(file.Text[start:end]))
	d := Directive{Start: start, End: start + len(text)}
	rest := text[len(Cue):]
	rest, d.WholeFile = strings.CutPrefix(rest, "-file")
	rest = strings.TrimPrefix(rest, ":")
	if strings.TrimLeftFunc(rest, unicode.IsSpace) == rest {
		// A made-up form, such as "-next-line", names no rule and so is reported.
		return d
	}
	for more := true; more; {
		rest = strings.TrimSpace(rest)
		size := strings.IndexFunc(rest, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		if size < 0 {
			size = len(rest)
		}
		if rule := strings.TrimSuffix(rest[:size], ":"); rule != "" {
			d.Rules = append(d.Rules, rule)
		}
		rest, more = strings.CutPrefix(strings.TrimSpace(rest[size:]), ",")
		// After a comma and a space may come the reason: "pack/rule, kept for v1".
		if next := strings.TrimLeft(rest, " \t"); next != rest && !startsWithRule([]byte(next[:min(len(next), longestRule)])) {
			break
		}
	}
	if strings.ContainsFunc(rest, lexicon.IsAlphanumeric) {
		d.Reason = strings.TrimLeft(rest, " \t-:")
	}
	return d
}

// closerIndex returns where the mark that ends a comment starts, or the length of the text.
func closerIndex(text []byte) int {
	for i := range text {
		if rest := text[i:]; bytes.HasPrefix(rest, []byte("-->")) || bytes.HasPrefix(rest, []byte("*/")) && !bytes.HasPrefix(rest, []byte("*/*")) {
			return i
		}
	}
	return len(text)
}

// standsAlone reports whether a directive's line holds nothing else but comment marks.
func standsAlone(file *rules.File, d Directive) bool {
	start, end := file.LineBounds(d.Start)
	before := bytes.TrimSpace(file.Text[start:d.Start])
	return !bytes.ContainsFunc(file.Text[d.End:end], lexicon.IsAlphanumeric) &&
		(bytes.LastIndexFunc(before, lexicon.IsAlphanumeric) < 0 && !afterCode(file, start, d.Start) || isRemark(before))
}

// closesComment reports whether the line after an offset only ends a comment.
func closesComment(file *rules.File, offset int) bool {
	_, rest, _ := bytes.Cut(file.Text[offset:], []byte("\n"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	line = bytes.TrimSpace(line)
	return string(line) == "*/" || string(line) == "-->"
}
