package syntax

import (
	"bytes"
	"slices"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/rules"
)

// Find returns the matches of a set that hold in their context: a line break joins words only
// within one comment, string or paragraph, and emphasis only in Markdown. It scans the file only
// if a match depends on that.
func Find(file *rules.File, set *phrase.Set) []phrase.Match {
	return slices.DeleteFunc(set.Find(file.Text), func(match phrase.Match) bool {
		return (match.Wrapped || match.Emphasis) && !isOnePhrase(file, match)
	})
}

// Holds reports whether Find would find anything.
func Holds(file *rules.File, set *phrase.Set) bool {
	return set.Surely(file.Text) || len(Find(file, set)) > 0
}

// isOnePhrase reports whether the words of a match belong together, though line breaks or marks of
// emphasis stand between them.
func isOnePhrase(file *rules.File, match phrase.Match) bool {
	if Detect(file) == Markdown {
		doc := Document(file)
		marksAreLiteral := match.Emphasis && doc.At(match.Start).Kind == markdown.InCodeSpan
		return doc.Together(match.Start, match.End-1) && !marksAreLiteral
	}
	if match.Emphasis {
		return false
	}
	for i, word := range match.Words[1:] {
		before := match.Words[i]
		_, margin, wrapped := bytes.Cut(file.Text[before.End:word.Start], []byte("\n"))
		if wrapped && !textWraps(file, before.End-1, word.Start, bytes.TrimSpace(margin)) {
			return false
		}
	}
	return true
}

// textWraps reports whether the text at one offset goes on at another in the next line. The marks
// are what that line starts with, such as "//" or ">".
func textWraps(file *rules.File, from, to int, marks []byte) bool {
	if Detect(file).IsProse() {
		kind := ProseKind(file, from)
		isText := kind == markdown.InProse || kind == markdown.InComment
		return isText && kind == ProseKind(file, to) && len(bytes.Trim(marks, "> ")) == 0
	}
	switch first := At(file, from); first.Class {
	case InUnknown:
		// Here comments are known only by both lines starting with the same marks.
		start, end := file.LineBounds(from)
		sameMarks := len(marks) > 0 && bytes.HasPrefix(bytes.TrimSpace(file.Text[start:end]), marks)
		return sameMarks && !hasBullet(bytes.TrimPrefix(marks, []byte("--")))
	case InMarkup:
		return to < first.End && len(marks) == 0
	case InString:
		return to < first.End && !hasBullet(marks)
	case InComment:
		if to < first.End {
			return !hasBullet(bytes.TrimPrefix(marks, []byte("*")))
		}
		return nextCommentGoesOn(file, first, to)
	}
	return false
}

// nextCommentGoesOn reports whether an offset in the line after a comment is in a line comment that continues it.
func nextCommentGoesOn(file *rules.File, first Stretch, to int) bool {
	second := At(file, to)
	if second.Class != InComment || first.Is(Block) || second.Is(Block) {
		return false
	}
	if hasBullet(file.Text[second.ContentStart:to]) {
		return false
	}
	// A comment that trails code goes on only in one that is aligned with it.
	firstLine, _ := file.LineBounds(first.Start)
	secondLine, _ := file.LineBounds(second.Start)
	trailsCode := len(bytes.TrimSpace(file.Text[firstLine:first.Start])) > 0
	return !trailsCode || first.Start-firstLine == second.Start-secondLine
}

// hasBullet reports whether the marks at the start of a line begin an item of a list.
func hasBullet(marks []byte) bool { return bytes.ContainsAny(marks, "-*") }
