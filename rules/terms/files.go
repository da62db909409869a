package terms

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// isNamed reports whether a file's name is one of the lower-case words in any case,
// alone or followed by something other than a letter, as in "NEWS.md" and "news-2".
func isNamed(name string, words ...string) bool {
	const lowerCaseBit = 0x20
	for _, word := range words {
		// Every path of a run comes here, so the first letter is tested on its own.
		if len(name) < len(word) || name[0]|lowerCaseBit != word[0] {
			continue
		}
		if strings.EqualFold(name[:len(word)], word) && !unicode.IsLetter(lexicon.FirstRune(name[len(word):])) {
			return true
		}
	}
	return false
}

// isUnder reports whether one of the folders in a file's path has one of the names, in any case.
func isUnder(file string, names ...string) bool {
	for {
		folder, rest, ok := strings.Cut(file, "/")
		if !ok {
			return false
		}
		for _, name := range names {
			if len(folder) == len(name) && strings.EqualFold(folder, name) {
				return true
			}
		}
		file = rest
	}
}

// isHistory reports whether a file is a changelog, which rightly has the old words.
func isHistory(file string) bool {
	if isUnder(file, "changelog.d", ".changeset") {
		return true
	}
	name := path.Base(file)
	if !isNamed(name, "changelog", "changes", "history", "news", "release-notes", "release_notes") {
		return false
	}
	// CHANGES.md and CHANGES-1.2 are changelogs, but history.py is code.
	return syntax.ByPath(name).IsProse() || !strings.ContainsFunc(path.Ext(name), unicode.IsLetter)
}

// isSample reports whether a program may compare or send a file's very words.
func isSample(file string) bool {
	return isUnder(file, "testdata", "fixtures", "golden", "prompts", "templates")
}

// whyNeverFixed returns why nothing in a file may be fixed, or "".
func whyNeverFixed(file *rules.File) string { return string(frozen.Of(file)) }

// isCopyright reports whether a line claims a copyright, and does not merely speak of one.
func isCopyright(line []byte) bool {
	if bytes.Contains(line, []byte("©")) {
		return true
	}
	// The search leaves out the C, which may be in either case.
	start := max(bytes.Index(line, []byte("opyright")), bytes.Index(line, []byte("OPYRIGHT"))) - 1
	if start < 0 {
		return false
	}
	startsLine := !bytes.ContainsFunc(line[:start], lexicon.IsAlphanumeric)
	rest := bytes.TrimLeft(line[start+len("copyright"):], ` :_="'`)
	return startsLine || unicode.IsDigit(lexicon.FirstRune(rest)) || lexicon.StartsWith(rest, "(c)", "(C)", "Text:")
}
