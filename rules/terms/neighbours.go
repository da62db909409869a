package terms

import (
	"bytes"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// extensions are those that mark a word in running text as a file's name.
const extensions = "c cc cfg conf cpp cs css csv db env gif go golden gz h hpp htm html ini java jpeg jpg js json jsonl jsx kt lock log md mdx" +
	" mjs pdf pen php png proto py pyi rb rs rst scss sh sql svg tmpl toml ts tsv tsx txt vue webp xml yaml yml zip"

// pathAround reports whether a range of a text is certainly part of a path, and
// whether it stands next to a slash at all.
func pathAround(text []byte, start, end int) (certain, slash bool) {
	const longestPath = 200
	inPath := func(r rune) bool { return isNameRune(r) || strings.ContainsRune("./-~@*", r) }
	before := text[max(0, start-longestPath):start]
	before = before[len(bytes.TrimRightFunc(before, inPath)):]
	after := text[end:min(len(text), end+longestPath)]
	rest := bytes.TrimLeftFunc(after, inPath)
	after = bytes.TrimRight(after[:len(after)-len(rest)], ".*")
	dot := bytes.LastIndexByte(after, '.')
	named := dot >= 0 && lexicon.Among(string(after[dot+1:]), extensions) && !hasPrefix(rest, "(")
	return named || hasPrefix(before, "./", "../", "~/"), bytes.IndexByte(bytes.TrimLeft(before, "/*"), '/') >= 0 || bytes.IndexByte(after, '/') >= 0
}

// isAddress reports whether a word is part of a /route, a host.name or a user@host.
func isAddress(before, after []byte) bool {
	inPath := func(r rune) bool { return isNameRune(r) || r == '/' || r == '-' }
	host := bytes.TrimRightFunc(before, inPath)
	route, after := before[len(host):], bytes.TrimLeftFunc(after, inOption)
	return hasPrefix(route, "/") && !hasPrefix(route, "//") ||
		hasSuffix(host, ".", "@") && isNameRune(lastRune(host[:len(host)-1])) ||
		hasPrefix(after, ".", "@") && isNameRune(firstRune(after[1:]))
}

// isCodeLike reports whether the punctuation around a word makes it a name.
func isCodeLike(before, after []byte) bool {
	return hasSuffix(before, "`", "$", "${", "@", "::", "->", ":param ") || hasPrefix(after, "`", "()", "=", "::", "[") ||
		hasSuffix(before, ".") && isNameRune(lastRune(before[:len(before)-1])) || hasPrefix(after, ".") && isNameRune(firstRune(after[1:])) ||
		isInterpolated(before, after)
}

// isInSentence reports whether a word has a space on one side.
func isInSentence(before, after []byte) bool {
	return hasSuffix(before, " ") || hasPrefix(after, " ", ", ", ": ", ". ")
}

// isInterpolated reports whether a name is a placeholder: $name, {name}, %(name)s or {{ .Name }}.
func isInterpolated(before, after []byte) bool {
	return hasSuffix(before, "$", "{", "%(", "{{ ", "{{.", "{{ .", "{#", "{!") || hasPrefix(after, "}", " }}")
}

// flagStart returns where the name of a --long-option starts, if before ends inside one, or -1.
func flagStart(before []byte) int {
	option := before[len(bytes.TrimRightFunc(before, inOption)):]
	if !hasPrefix(option, "--") || hasPrefix(option, "---") {
		return -1
	}
	return len(before) - len(option) + len("--")
}

func inOption(r rune) bool { return r == '-' || lexicon.IsAlphanumeric(r) }
