// Package suppress reads the comments that ask driftvet to pass over a finding.
// Whether their rules exist, and what they hide, is for the caller to decide.
package suppress

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// Cue is in every file that has a directive.
const Cue = "driftvet:ignore"

// A Directive is one request to pass over findings. It may lack its rules or its reason.
type Directive struct {
	Rules     []string
	Reason    string
	WholeFile bool
	// Covers starts with the line that it stands on, or the next one with text if it stands alone.
	Covers []Lines
	// Otherwise has the lines from which a formatter may have moved it. It covers
	// those only if it finds nothing to suppress where it stands.
	Otherwise  []Lines
	Start, End int // its own text, from the cue to the end of the reason
}

// directives gives a file's directives a type of their own, under which its memo keeps them.
type directives []Directive

// Parse returns a file's directives in order. The caller must not change them.
func Parse(file *rules.File) []Directive {
	return rules.Derive(&file.Memo, func() directives {
		found := find(file)
		file.Refusal = cmp.Or(file.Refusal, checkLineEnds(file, found))
		setLines(file, found)
		return found
	})
}

// NoteNone spares Parse its search of a file that is known to lack the cue.
func NoteNone(file *rules.File) { rules.Derive(&file.Memo, func() directives { return nil }) }

// MayHave reports, faster than a search for the whole cue, whether a text may have a directive.
func MayHave(text []byte) bool {
	// A search is fastest for a text whose first byte is rare.
	return bytes.Contains(text, []byte(Cue[strings.IndexByte(Cue, ':'):]))
}

func find(file *rules.File) directives {
	if !MayHave(file.Text) {
		return nil
	}
	var found directives
	for at := 0; ; {
		distance := bytes.Index(file.Text[at:], []byte(Cue))
		if distance < 0 {
			return found
		}
		if len(found) == textfile.MostUses {
			file.Refusal = fmt.Errorf("more than %d directives, the limit for a file", textfile.MostUses)
			return nil
		}
		start := at + distance
		at = start + len(Cue)
		if isDirective(file, start) {
			directive := read(file, start)
			found = append(found, directive)
			at = directive.End
		}
	}
}

// read reads the directive whose cue starts at an offset.
func read(file *rules.File, start int) Directive {
	_, end := file.LineBounds(start)
	here := syntax.At(file, start)
	if here.Class == syntax.InComment {
		end = max(start+len(Cue), min(end, here.End))
	}
	text := strings.TrimSpace(string(beforeCloser(file.Text[start:end])))
	rest, wholeFile := strings.CutPrefix(text[len(Cue):], "-file")
	rest = strings.TrimPrefix(rest, ":")
	directive := Directive{WholeFile: wholeFile, Start: start, End: start + len(text)}
	if strings.TrimLeftFunc(rest, unicode.IsSpace) == rest {
		// A made-up form, such as "-next-line", names no rule and so is reported.
		return directive
	}
	directive.Rules, rest = cutRules(rest)
	if strings.ContainsFunc(rest, lexicon.IsAlphanumeric) {
		directive.Reason = strings.TrimLeft(rest, " \t-:")
	}
	return directive
}

// cutRules returns the ids, separated by commas, that a text starts with, and the rest of the text.
func cutRules(text string) (ids []string, rest string) {
	for {
		text = strings.TrimSpace(text)
		size := strings.IndexFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		if size < 0 {
			size = len(text)
		}
		id := strings.TrimSuffix(text[:size], ":")
		if id != "" {
			ids = append(ids, id)
		}
		rest, hasComma := strings.CutPrefix(strings.TrimSpace(text[size:]), ",")
		// After a comma and a space may come the reason, as in "pack/rule, kept for v1".
		next := strings.TrimLeft(rest, " \t")
		isReason := next != rest && !startsWithRule(next)
		if !hasComma || isReason {
			return ids, rest
		}
		text = rest
	}
}

// beforeCloser returns a text up to the mark that ends a comment. The rules "*/*" are no such mark.
func beforeCloser(text []byte) []byte {
	for i := range text {
		rest := text[i:]
		endsBlock := bytes.HasPrefix(rest, []byte("*/")) && !bytes.HasPrefix(rest, []byte("*/*"))
		if endsBlock || bytes.HasPrefix(rest, []byte("-->")) {
			return text[:i]
		}
	}
	return text
}
