package terms

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// objection returns why a change must not be made, or "".
func (j *judge) objection(h hit, v verdict, c change) string {
	old, language := string(j.text[h.start:h.end]), j.source.Language
	inName := j.source.Kind(v.token) == syntax.Name
	switch {
	case v.tie == code && isName(old) && (!isName(c.text) || unicode.IsDigit(firstRune(c.text))):
		return quote.Text(c.text) + " cannot be an identifier"
	case inName && lexicon.Among(old, reserved(language)):
		return "it is a keyword"
	case inName && lexicon.Among(c.text, reserved(language)):
		return quote.Text(c.text) + " is a keyword"
	case breaksOut(old, c.text, j.source.Kind(j.source.At(h.start)) == syntax.String):
		return "the new name has punctuation that means something here"
	case v.token >= 0 && j.flagged()[v.token]:
		return "it is assigned from a flag that means something else, and a new name would hide that"
	case j.staysRetired(h, v, c):
		return "the result would hold a retired term too"
	case v.tie == code && isName(old) && !language.IsData():
		if at, taken := j.firstUse(c.text); taken {
			return quote.Text(c.text) + " is already a name on line " + strconv.Itoa(j.file.Line(at))
		}
	case v.token < 0 && indexWord(j.line(h), unwrap(c.text)) >= 0:
		return "the line has the new name too, and may be about the change"
	}
	return ""
}

// breaksOut reports whether a new text brings a character that could end or alter its comment or string.
func breaksOut(old, text string, inString bool) bool {
	special := `"\*>`
	if inString {
		special += "'`$%{}#:"
	}
	return strings.ContainsFunc(text, func(r rune) bool { return strings.ContainsRune(special, r) && !strings.ContainsRune(old, r) })
}

// staysRetired reports whether a second run would change the text again.
func (j *judge) staysRetired(h hit, v verdict, c change) bool {
	const margin = 48
	var before, after []byte
	if v.prose {
		before, after = j.text[max(h.from, c.start-margin):c.start], j.text[c.end:min(h.to, c.end+margin)]
	}
	text := slices.Concat(before, []byte(unwrap(c.text)), after)
	if !j.set().Occurs(text) {
		return false
	}
	again, _ := j.find(&rules.File{Path: ".txt", Text: text})
	return slices.ContainsFunc(again, func(h hit) bool {
		next, ok := j.respell(text, h, v.prose)
		return h.end > len(before) && h.start < len(text)-len(after) && (!ok || next.text != string(text[next.start:next.end]))
	})
}

// rename ties a hit to its identifier, or returns nil for plain words.
func (j *judge) rename(h hit, v verdict, old, text string) *rules.Rename {
	saved := v.none == isKey && !slices.ContainsFunc(h.matches, func(m phrase.Match) bool { return !j.terms[m.Term].SavedKey })
	if v.tie == loose && !v.orFile || saved {
		return nil
	}
	r := &rules.Rename{Old: old, New: text, Role: v.tie, OrFile: v.orFile}
	if v.tie == code {
		r.Obstacle = v.none
		if v.none == isKey {
			r.Role = rules.AsKey
		}
	}
	// Parsers of the command line make --white-list into the name white_list.
	if before, after := j.around(h); v.tie == mention && flagStart(before) >= 0 {
		prefix := string(before[flagStart(before):])
		suffix := string(after[:len(after)-len(bytes.TrimLeftFunc(after, inOption))])
		r.Old, r.New = strings.ReplaceAll(prefix+old+suffix, "-", "_"), strings.ReplaceAll(prefix+text+suffix, "-", "_")
	}
	return r
}

func (j *judge) fix(h hit, v verdict, c change) *rules.Fix {
	fix := &rules.Fix{Safe: v.safe}
	if start, end, article := mendArticle(j.text[:c.start], c.text); article != "" && v.running && start >= h.from && j.together(start, h.start) {
		fix.Edits = append(fix.Edits, j.file.Edit(start, end, article))
	}
	fix.Edits = append(fix.Edits, j.file.Edit(c.start, c.end, c.text))
	return fix
}

// together reports whether two offsets, with only marks between them, lie in the same run of text.
func (j *judge) together(a, b int) bool {
	switch s := j.source; {
	case s.Language == syntax.Markdown:
		return syntax.Document(j.file).Together(a, b) || j.file.Line(a) == j.file.Line(b)
	case s.Kind(s.At(b)) == syntax.String:
		return s.At(a) == s.At(b)
	default:
		return s.CommentAt(a) >= 0 == (s.CommentAt(b) >= 0)
	}
}
