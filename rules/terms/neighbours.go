package terms

import (
	"bytes"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// The functions of this file tell what a word is in running text, where no grammar
// helps, from the characters before and after it.

// extensions are those that mark a word in running text as a file's name.
const extensions = "adoc astro c cc cfg conf cpp cs css csv dart db env gif go golden gz h hpp htm html ini" +
	" ipynb java jpeg jpg js json jsonl jsx kt lock log md mdx mjs pdf pen php png proto py pyi rb rs rst" +
	" scss sh sql svelte svg swift tex tmpl toml ts tsv tsx txt vue webp xml yaml yml zip"

// leading returns the runes at the start of a text that pass a test.
func leading(text []byte, test func(rune) bool) []byte {
	return text[:len(text)-len(bytes.TrimLeftFunc(text, test))]
}

// trailing returns the runes at the end of a text that pass a test.
func trailing(text []byte, test func(rune) bool) []byte {
	return text[len(bytes.TrimRightFunc(text, test)):]
}

// startsWithMarkAndName reports whether a text starts with a mark and then a name, as ".com" does.
func startsWithMarkAndName(text []byte, oneByteMarks ...string) bool {
	return lexicon.StartsWith(text, oneByteMarks...) && lexicon.IsNameRune(lexicon.FirstRune(text[1:]))
}

// endsWithNameAndMark reports whether a text ends in a name and then a mark, as "user@" does.
func endsWithNameAndMark(text []byte, oneByteMarks ...string) bool {
	return lexicon.EndsWith(text, oneByteMarks...) && lexicon.IsNameRune(lexicon.LastRune(text[:len(text)-1]))
}

// pathAround reports whether a range of a text is certainly part of a path, as in
// "./gate" and "gate.py", and whether it is joined to a slash at all, as in "gate/door".
func pathAround(text []byte, start, end int) (isPath, besideSlash bool) {
	const longestPath = 200
	inPath := func(r rune) bool { return lexicon.IsNameRune(r) || strings.ContainsRune("./-~@*", r) }
	before := trailing(text[max(0, start-longestPath):start], inPath)
	after := leading(text[end:min(len(text), end+longestPath)], inPath)
	isCall := lexicon.StartsWith(text[end+len(after):], "(") // as in gate.json()

	after = bytes.TrimRight(after, ".*") // a full stop, or emphasis
	dot := bytes.LastIndexByte(after, '.')
	hasExtension := dot >= 0 && lexicon.Among(string(after[dot+1:]), extensions) && !isCall
	isPath = hasExtension || lexicon.StartsWith(before, "./", "../", "~/")

	before = bytes.TrimLeft(before, "/*") // the mark of a comment
	return isPath, bytes.IndexByte(before, '/') >= 0 || bytes.IndexByte(after, '/') >= 0
}

// isPunctuatedAsCode reports whether the punctuation around a word makes it a name.
func isPunctuatedAsCode(before, after []byte) bool {
	return lexicon.EndsWith(before, "`", "$", "${", "@", "::", "->", ":param ") ||
		lexicon.StartsWith(after, "`", "()", "=", "[") ||
		(lexicon.StartsWith(after, "::") && startsWithMarkAndName(after[1:], ":")) ||
		endsWithNameAndMark(before, ".") ||
		startsWithMarkAndName(after, ".") ||
		isPlaceholder(before, after)
}

// isBesideSpace reports whether a word has a space on one side, as those of a sentence have.
// The words of a selector, such as ".gate #door", do not count.
func isBesideSpace(before, after []byte) bool {
	if lexicon.EndsWith(before, ".", "#") && !lexicon.EndsWith(before, "..") {
		return false
	}
	return lexicon.EndsWith(before, " ") || lexicon.StartsWith(after, " ", ", ", ": ", ". ")
}

// isPlaceholder reports whether a name stands for a value: $name, {name}, %(name)s or {{ .Name }}.
func isPlaceholder(before, after []byte) bool {
	return lexicon.EndsWith(before, "$", "{", "%(", "{{ ", "{{.", "{{ .", "{#", "{!") ||
		lexicon.StartsWith(after, "}", " }}")
}

// optionStart returns where the name of a --long-option starts, if the text ends inside one, or -1.
func optionStart(text []byte) int {
	option := trailing(text, inOption)
	if !lexicon.StartsWith(option, "--") || lexicon.StartsWith(option, "---") {
		return -1
	}
	return len(text) - len(option) + len("--")
}

func inOption(r rune) bool { return r == '-' || lexicon.IsAlphanumeric(r) }
