package terms

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// isNamed reports whether a file's name is one of the words, alone or followed by a non-letter.
func isNamed(name string, words ...string) bool {
	for _, word := range words {
		if len(name) >= len(word) && name[0]|0x20 == word[0] && strings.EqualFold(name[:len(word)], word) && !unicode.IsLetter(firstRune(name[len(word):])) {
			return true
		}
	}
	return false
}

func isUnder(file string, folders ...string) bool {
	for {
		name, rest, ok := strings.Cut(file, "/")
		if !ok {
			return false
		}
		for _, folder := range folders {
			if len(name) == len(folder) && strings.EqualFold(name, folder) {
				return true
			}
		}
		file = rest
	}
}

func isHistory(file string) bool {
	name := path.Base(file)
	return isNamed(name, "changelog", "changes", "history", "news", "release-notes", "release_notes") &&
		(syntax.ByPath(name).IsProse() || !strings.ContainsFunc(path.Ext(name), unicode.IsLetter)) ||
		isUnder(file, "changelog.d", ".changeset")
}

// isSample reports whether a program may compare or send a file's very words.
func isSample(file string) bool {
	return isUnder(file, "testdata", "fixtures", "golden", "prompts", "templates")
}

func isLicence(file *rules.File) bool {
	language := syntax.Of(file).Language
	return !language.IsCode() && !language.IsData() && (isUnder(file.Path, "licenses", "licences") ||
		isNamed(path.Base(file.Path), "license", "licence", "licenses", "unlicense", "copying", "copyright", "notice", "patents"))
}

// whyUntouchable returns why nothing in a file may be fixed, or "".
func whyUntouchable(file *rules.File) string {
	if isLicence(file) {
		return "it is in a licence"
	}
	head := file.Text
	if file.Line(len(head)) > 10 {
		end := 0
		for range 10 {
			end += bytes.IndexByte(head[end:], '\n') + 1
		}
		head = head[:end]
	}
	for _, mark := range []string{"DO NOT EDIT", "@generated"} {
		for at := 0; ; at += len(mark) {
			i := bytes.Index(head[at:], []byte(mark))
			if i < 0 {
				break
			}
			if at += i; isInComment(file, at) {
				return "it is in a generated file"
			}
		}
	}
	return ""
}

func isInComment(file *rules.File, offset int) bool {
	switch source := syntax.Of(file); {
	case source.Language == syntax.Unknown || source.Language == syntax.PlainText:
		return true
	case source.Language.IsProse():
		kind := syntax.Region(file, offset)
		return kind == markdown.InComment || kind == markdown.InFrontMatter
	default:
		return source.CommentAt(offset) >= 0 || isDocstring(source, source.At(offset))
	}
}

// isCopyright reports whether a line claims a copyright, and does not merely speak of one.
func isCopyright(line []byte) bool {
	if bytes.Contains(line, []byte("©")) {
		return true
	}
	i := max(bytes.Index(line, []byte("opyright")), bytes.Index(line, []byte("OPYRIGHT")))
	if i < 1 {
		return false
	}
	rest := bytes.TrimLeft(line[i+len("opyright"):], " :_=\"'")
	return unicode.IsDigit(firstRune(rest)) || hasPrefix(rest, "(c)", "(C)", "Text:") ||
		bytes.LastIndexFunc(line[:i-1], lexicon.IsAlphanumeric) < 0
}
