package terms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// longestName is the size past which a run of letters is data, and gets no replacement.
const longestName = 1000

// floods reports whether a text holds too many terms, without keeping any.
func (c *checker) floods(text []byte) bool {
	return len(text) > 2*textfile.MostUses && c.set().Exceeds(text, textfile.MostUses)
}

// A judge checks one file.
type judge struct {
	*checker
	file   *rules.File
	text   []byte
	source *syntax.Source

	sample      bool
	untouchable string
	uses        uses

	// Each is worked out on first use.
	links, toolText func() cover.Set
	flagged         func() map[int]bool
	standard        func() map[string]bool
}

// CheckFile returns a finding for each identifier or phrase that holds a term.
func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	if c.floods(file.Text) {
		file.Refusal = fmt.Errorf("more than %d uses of one rule's terms, the limit for a file", textfile.MostUses)
		return nil
	}
	hits, near := c.find(file)
	findings := make([]rules.Finding, 0, len(hits)+len(near))
	if len(hits) > 0 {
		j := &judge{checker: c, file: file, text: file.Text, source: syntax.Of(file), sample: isSample(file.Path), untouchable: whyUntouchable(file)}
		j.links, j.toolText = sync.OnceValue(j.findLinks), sync.OnceValue(j.findToolText)
		j.flagged = sync.OnceValue(j.findFlagged)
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
	if v.none == "" {
		v.none = j.objection(h, v, c)
	}
	f.Rename = j.rename(h, v, old, c.text)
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
	if !strings.ContainsAny(text, "\n*~") && !strings.Contains(text, "_ ") && !strings.Contains(text, " _") {
		return text
	}
	words := strings.Fields(text)
	for i, word := range words {
		if i > 0 {
			word = strings.TrimLeft(word, `*_~#/>;!%`)
		}
		if i < len(words)-1 {
			word = strings.TrimRight(word, `*_~\`)
		}
		words[i] = word
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" || word == "--" })
	return strings.ReplaceAll(strings.ReplaceAll(strings.Join(words, " "), "- ", "-"), "*", "")
}
