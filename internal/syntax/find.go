package syntax

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/rules"
)

// Find returns the matches of a set that hold in their context: a line break joins words only
// within one comment, string or paragraph, and emphasis only in Markdown. It scans the file only
// if a match depends on that.
func Find(file *rules.File, set *phrase.Set) []phrase.Match {
	return inContext(file, set.Find(file.Text))
}

// cueStarts has the offsets at which a driver met the cues of its rules. It is nil if they are not known.
type cueStarts struct{ offsets []int32 }

func cueStartsOf(file *rules.File) *cueStarts {
	return rules.Derive(&file.Memo, func() *cueStarts { return &cueStarts{} })
}

// NoteCues says that the cues of the next rule to see a file start nowhere but at the given
// offsets. With nil they may start anywhere.
func NoteCues(file *rules.File, starts []int32) { cueStartsOf(file).offsets = starts }

// FindCues is Find for the set of a rule's own cues, which the driver may have searched for already.
// It returns false, and takes no memory, if they start at more than so many offsets.
// The matches last until [Release].
func FindCues(file *rules.File, cues *phrase.Set, most int) ([]phrase.Match, bool) {
	starts := cueStartsOf(file).offsets
	if starts != nil && len(starts) <= most {
		return inContext(file, cues.FindAt(file.Text, starts, &scratchOf(file).matches)), true
	}
	if len(file.Text) > 2*most && cues.Exceeds(file.Text, most) {
		return nil, false
	}
	return Find(file, cues), true
}

func inContext(file *rules.File, matches []phrase.Match) []phrase.Match {
	return slices.DeleteFunc(matches, func(match phrase.Match) bool {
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
		// In LaTeX a tilde is a space at which no line breaks.
		marks := file.Text[match.Start:match.End]
		return Detect(file) == LaTeX && !match.Wrapped && !bytes.ContainsAny(marks, "*_")
	}
	for i, word := range match.Words[1:] {
		before := match.Words[i]
		_, margin, wrapped := phrase.CutLine(file.Text[before.End:word.Start])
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
		if kind != ProseKind(file, to) {
			return false
		}
		if kind == markdown.InComment {
			return !hasBullet(marks)
		}
		return kind == markdown.InProse && len(bytes.Trim(marks, "> ")) == 0
	}
	switch first := At(file, from); first.Class {
	case InUnknown:
		if len(marks) == 0 {
			return sentenceWraps(file, from, to)
		}
		// Here comments are known only by both lines starting with the same marks.
		start, end := file.LineBounds(from)
		sameMarks := bytes.HasPrefix(bytes.TrimSpace(file.Text[start:end]), marks)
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

// sentenceWraps reports whether a sentence runs from the end of one line into the next, in a file
// of which nothing is known, such as a template or a manual page. Code seldom has so many plain words in a row.
func sentenceWraps(file *rules.File, from, to int) bool {
	const (
		fewestWords = 4
		reach       = 200
	)
	start, _ := file.LineBounds(from)
	_, end := file.LineBounds(to)
	first := file.Text[max(start, from-reach) : from+1]
	second := file.Text[to:min(end, to+reach)]
	inSentence := func(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune(" ,.'’-", r) }
	lastWords := first[len(bytes.TrimRightFunc(first, inSentence)):]
	afterWord := bytes.TrimLeftFunc(second, unicode.IsLetter)
	startsStatement := lexicon.StartsWith(afterWord, "(", "[", "_", "=", " =", " :", " <-", " {")
	return len(bytes.Fields(lastWords)) >= fewestWords && !startsStatement && !bytes.Contains(first, []byte(" = "))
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
