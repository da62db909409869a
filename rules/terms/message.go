package terms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
)

// message says that the old text of a hit is retired, and what to do about it.
func (c *checker) message(h hit, old, replacement string) string {
	// Of several terms in one identifier, one with no new name is why there is no replacement.
	first := h.matches[0]
	subject := c.terms[first.Term]
	for _, match := range h.matches {
		if c.terms[match.Term].New == "" {
			subject = c.terms[match.Term]
		}
	}
	note := strings.TrimSuffix(subject.Note, ".")
	if replacement != "" {
		message := quote.Text(old) + " is retired; use " + quote.Text(replacement)
		if subject.Note != "" {
			message += " (" + note + ")"
		}
		return message
	}
	advice := cmp.Or(note, "reword or remove it")
	if first.End-first.Start < h.end-h.start {
		return quote.Text(old) + " holds " + quote.Text(subject.Old) + ", which is retired; " + advice
	}
	return quote.Text(old) + " is retired; " + advice
}

// unwrap puts a phrase on one line, without the marks of emphasis or of a comment
// between its words: "pay\n// gate" and "pay** gate" both give "pay gate".
func unwrap(text string) string {
	if lexicon.IsName(text) {
		return text
	}
	hasMarks := strings.ContainsAny(text, "\r\n*~") || strings.Contains(text, "_ ") || strings.Contains(text, " _")
	if !hasMarks {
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
	line := strings.Join(words, " ")
	line = strings.ReplaceAll(line, "- ", "-") // the line was broken after a hyphen
	return strings.ReplaceAll(line, "*", "")
}

// Explain returns the table of terms.
func (c *checker) Explain() string {
	rows := [][]string{{"retired", "use", "notes"}}
	for _, t := range c.terms {
		rows = append(rows, []string{t.Old, t.New, strings.Join(t.notes(), "; ")})
	}
	return quote.Table(rows)
}

// notes describes the term's options.
func (t *term) notes() []string {
	var notes []string
	if t.NewProse != "" {
		notes = append(notes, "in prose, "+quote.Text(t.NewProse))
	}
	if t.phrase.Within {
		notes = append(notes, "also within words")
	}
	if t.Ambiguous {
		notes = append(notes, "may be ordinary English")
	}
	if t.SavedKey {
		notes = append(notes, "a saved key")
	}
	if len(t.Except) > 0 {
		notes = append(notes, "except "+strings.Join(t.Except, ", "))
	}
	if t.Note != "" {
		notes = append(notes, t.Note)
	}
	return notes
}
