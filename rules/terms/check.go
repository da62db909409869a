package terms

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/driftvet/driftvet/internal/lex"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// longestName is the size past which a run of letters is data, and gets no replacement.
const longestName = 1000

// A judge checks one file.
type judge struct {
	*checker
	file   *rules.File
	text   []byte
	source *lex.Source

	sample      bool
	untouchable string

	// Each is worked out on first use.
	links, toolText func() cover
	flagged         func() map[int]bool
	names           func() map[string]int
	standard        func() map[string]bool
}

// CheckFile returns a finding for each identifier or phrase that holds a term.
func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	hits, near := c.find(file)
	findings := make([]rules.Finding, 0, len(hits)+len(near))
	if len(hits) > 0 {
		j := &judge{checker: c, file: file, text: file.Text, source: lex.Of(file), sample: isSample(file.Path), untouchable: whyUntouchable(file)}
		j.links, j.toolText = sync.OnceValue(j.findLinks), sync.OnceValue(j.findToolText)
		j.flagged, j.names = sync.OnceValue(j.findFlagged), sync.OnceValue(j.findNames)
		j.standard = sync.OnceValue(func() map[string]bool { return standardImports(j.source) })
		for _, h := range j.dropMigrations(hits) {
			if f, ok := j.finding(h); ok {
				findings = append(findings, f)
			}
		}
	}
	for _, h := range near {
		f := file.At(h.start, h.end, "")
		f.NearMiss = true
		findings = append(findings, f)
	}
	return findings
}

// A change is the text that takes the place of a range.
type change struct {
	text       string
	start, end int
}

// finding returns false for a hit that is already spelled as the new name is.
func (j *judge) finding(h hit) (rules.Finding, bool) {
	v, old := j.judge(h), string(j.text[h.start:h.end])
	c, ok := j.respell(j.text, h, v.prose)
	if ok && c.text == string(j.text[c.start:c.end]) {
		return rules.Finding{}, false
	}
	f := j.file.At(h.start, h.end, "")
	f.Term, f.Replacement = j.terms[h.matches[0].Term].Old, unwrap(c.text)
	f.Message = j.message(h, unwrap(old), f.Replacement)
	if !ok {
		return f, true
	}
	var at int
	if v.none == "" {
		v.none, at = j.objection(h, v, c)
	}
	f.Rename = j.rename(h, v, old, c.text)
	if at > 0 {
		f.Rename.Obstacle += " on line " + strconv.Itoa(j.file.Line(at))
		v.none = f.Rename.Obstacle
	}
	switch v.none {
	case "":
		f.Fix = j.fix(h, v, c)
	case isKey:
		f.Message += "; " + isKey + ", so it needs a migration"
	default:
		f.Message += "; no fix, as " + v.none
	}
	return f, true
}

func (c *checker) message(h hit, old, replacement string) string {
	t := c.terms[h.matches[0].Term]
	for _, m := range h.matches {
		if other := c.terms[m.Term]; other.New == "" {
			t = other
		}
	}
	switch {
	case replacement != "" && t.Note != "":
		return quote.Text(old) + " is retired; use " + quote.Text(replacement) + " (" + strings.TrimSuffix(t.Note, ".") + ")"
	case replacement != "":
		return quote.Text(old) + " is retired; use " + quote.Text(replacement)
	case h.matches[0].End-h.matches[0].Start < h.end-h.start:
		old = quote.Text(old) + " holds " + quote.Text(t.Old) + ", which"
	default:
		old = quote.Text(old)
	}
	return old + " is retired; " + cmp.Or(strings.TrimSuffix(t.Note, "."), "reword or remove it")
}

// unwrap puts a phrase on one line, without the marks of emphasis or of a comment between its words.
func unwrap(text string) string {
	if !strings.ContainsAny(text, "\n*") {
		return text
	}
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = strings.Trim(word, `*#/>;!%\`)
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" || word == "--" })
	return strings.ReplaceAll(strings.Join(words, " "), "- ", "-")
}

// objection returns why a change must not be made, or "", and perhaps the offset of the cause.
func (j *judge) objection(h hit, v verdict, c change) (why string, at int) {
	old, language := string(j.text[h.start:h.end]), j.source.Language
	inName := j.source.Kind(v.token) == lex.Name
	switch {
	case v.tie == code && isName(old) && (!isName(c.text) || unicode.IsDigit(firstRune(c.text))):
		return quote.Text(c.text) + " cannot be an identifier", 0
	case inName && isListed(old, reserved(language)):
		return "it is a keyword", 0
	case inName && isListed(c.text, reserved(language)):
		return quote.Text(c.text) + " is a keyword", 0
	case breaksOut(old, c.text, j.source.Kind(v.token) == lex.String):
		return "the new name has punctuation that means something here", 0
	case v.token >= 0 && j.flagged()[v.token]:
		return "it is assigned from a flag that means something else, and a new name would hide that", 0
	case j.staysRetired(h, v, c):
		return "the result would hold a retired term too", 0
	case v.tie == code && isName(old) && !language.IsData():
		if at, taken := j.names()[c.text]; taken {
			return quote.Text(c.text) + " is already a name", at + 1
		}
	case v.token < 0 && indexWord(j.line(h), unwrap(c.text)) >= 0:
		return "the line has the new name too, and may be about the change", 0
	}
	return "", 0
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
	present := false
	j.set().Present(text, func(int) bool { present = true; return false })
	if !present {
		return false
	}
	again, _ := j.find(&rules.File{Path: ".txt", Text: text})
	return slices.ContainsFunc(again, func(h hit) bool {
		next, ok := j.respell(text, h, v.prose)
		return h.end > len(before) && h.start < len(text)-len(after) && (!ok || next.text != string(text[next.start:next.end]))
	})
}

// findNames returns the identifiers of the file, each with the offset of its first use.
func (j *judge) findNames() map[string]int {
	names := map[string]int{}
	add := func(start, end int) {
		if _, seen := names[string(j.text[start:end])]; !seen {
			names[string(j.text[start:end])] = start
		}
	}
	if language := j.source.Language; language != lex.Unknown && language != lex.Shell {
		for _, t := range j.source.Tokens {
			if t.Kind == lex.Name {
				add(t.Span())
			}
		}
		return names
	}
	start := 0
	for at, r := range string(j.text) + " " {
		if !isNameRune(r) {
			if start < at && (j.source.Language == lex.Unknown && !j.looksCommented(start) ||
				j.source.Kind(j.source.At(start)) == lex.Name || hasSuffix(j.text[:start], "$", "${")) {
				add(start, at)
			}
			start = at + len(string(r))
		}
	}
	return names
}

// rename ties a hit to its identifier, or returns nil for plain words.
func (j *judge) rename(h hit, v verdict, old, text string) *rules.Rename {
	saved := v.none == isKey && !slices.ContainsFunc(h.matches, func(m phrase.Match) bool { return !j.terms[m.Term].SavedKey })
	if v.tie == loose && !v.orFile || saved {
		return nil
	}
	r := &rules.Rename{Old: old, New: text, InCode: v.tie == code && v.none != isKey, Plain: v.tie <= word, OrFile: v.orFile}
	if v.tie == code {
		r.Obstacle = v.none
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
	case s.Language == lex.Markdown:
		return lex.Document(j.file).Together(a, b) || j.file.Line(a) == j.file.Line(b)
	case s.Kind(s.At(b)) == lex.String:
		return s.At(a) == s.At(b)
	default:
		return s.CommentAt(a) >= 0 == (s.CommentAt(b) >= 0)
	}
}
