package syntax

import (
	"bytes"
	"slices"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/rules"
)

// Find returns the matches of a set that stand in their context: a line break
// joins words only within one comment, string or paragraph, and emphasis only
// in Markdown. It lexes the file only if a match depends on that.
func Find(file *rules.File, set *phrase.Set) []phrase.Match {
	return slices.DeleteFunc(set.Find(file.Text), func(m phrase.Match) bool {
		return (m.Wrapped || m.Emphasis) && !stands(file, m)
	})
}

// Holds reports whether Find would find anything.
func Holds(file *rules.File, set *phrase.Set) bool {
	return set.Surely(file.Text) || len(Find(file, set)) > 0
}

func stands(file *rules.File, m phrase.Match) bool {
	if Of(file).Language == Markdown {
		doc := Document(file)
		return doc.Together(m.Start, m.End-1) && (!m.Emphasis || doc.At(m.Start).Kind != markdown.InCodeSpan)
	}
	if m.Emphasis {
		return false
	}
	for i, word := range m.Words[1:] {
		gap := file.Text[m.Words[i].End:word.Start]
		if _, indent, wrapped := bytes.Cut(gap, []byte("\n")); wrapped && !continues(file, m.Words[i].End-1, word.Start, bytes.TrimSpace(indent)) {
			return false
		}
	}
	return true
}

// continues reports whether the text at one offset goes on at another in the
// next line, which starts with marks.
func continues(file *rules.File, from, to int, marks []byte) bool {
	source := Of(file)
	switch {
	case source.Language == Unknown:
		// Comments are known by their marks alone.
		start, end := file.LineBounds(from)
		return len(marks) > 0 && !hasBullet(bytes.TrimPrefix(marks, []byte("--"))) && bytes.HasPrefix(bytes.TrimSpace(file.Text[start:end]), marks)
	case source.Language.IsProse():
		kind := Region(file, from)
		return len(bytes.Trim(marks, "> ")) == 0 && kind == Region(file, to) && (kind == markdown.InProse || kind == markdown.InComment)
	}
	if i := source.At(from); i >= 0 {
		return source.Kind(i) == String && source.At(to) == i && !hasBullet(marks)
	}
	first, second := source.CommentAt(from), source.CommentAt(to)
	if first < 0 || second < 0 {
		return false
	}
	a, b := source.Comments[first], source.Comments[second]
	if first == second {
		return !hasBullet(bytes.TrimPrefix(marks, []byte("*")))
	}
	content, _ := b.Content()
	if a.Is(Block) || b.Is(Block) || hasBullet(file.Text[content:to]) {
		return false
	}
	// A comment that trails code goes on only in one that is aligned with it.
	line, _ := file.LineBounds(from)
	next, _ := file.LineBounds(to)
	return len(bytes.TrimSpace(file.Text[line:a.Start])) == 0 || int(a.Start)-line == int(b.Start)-next
}

func hasBullet(marks []byte) bool { return bytes.ContainsAny(marks, "-*") }
