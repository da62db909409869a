package syntax

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// The marks of documents that have no reader of their own. Whatever opens ends with its line
// or with the file if nothing closes it, so that no text is searched twice.
var (
	asciiDocMarks = compileMarks(
		`(?P<comment>^////+\s*$(?s:.*?)(?:^////+\s*$|\z)|^//.*)`,
		`(?P<block>^(?:----+|\.\.\.\.+|\+\+\+\++|\x60\x60\x60\w*)\s*$(?s:.*?)(?:^[-.+\x60]{3,}\s*$|\z))`,
		`(?P<heading>^=+ .*)`,
		`(?P<target>\b(?:include|xref|link|image|video|audio)::?[^\s\[]+|<<[^,>\n]*|\[[\[#][^,\]\n]*)`,
		`(?P<span>\x60+[^\x60\n]*\x60*|\{[\w-]+\}|^:[\w!-]+:|^\[.*)`,
	)
	laTeXMarks = compileMarks(
		`(?P<comment>%.*)`,
		`(?P<block>\\begin\{(?:verbatim|lstlisting|minted)\}(?s:.*?)(?:\\end\{\w+\}|\z))`,
		`(?P<target>\\(?:input|include\w*|usepackage|documentclass|bibliography|label|\w*ref|cite\w*|url)\b[^}\n]*)`,
		`(?P<span>\\(?:begin|end|texttt)\{[^}\n]*|\\[a-zA-Z]+|\\.|\$[^$\n]*\$?)`,
	)
)

var kindOfMark = map[string]markdown.Kind{
	"comment": markdown.InComment,
	"block":   markdown.InCodeBlock,
	"heading": markdown.InHeading,
	"target":  markdown.InTarget,
	"span":    markdown.InCodeSpan,
}

func compileMarks(groups ...string) func() *regexp.Regexp {
	return lexicon.LazyRegexp("(?m)" + strings.Join(groups, "|"))
}

// readMarks returns the matches of an expression, each of the kind that its group is named for.
func readMarks(text []byte, marks *regexp.Regexp) regions {
	var found regions
	for _, match := range marks.FindAllSubmatchIndex(text, -1) {
		for group, name := range marks.SubexpNames() {
			if name != "" && match[2*group] >= 0 {
				found.add(match[0], match[1], kindOfMark[name])
			}
		}
	}
	return found
}

// readTemplateCode returns the code that site generators find in what Markdown takes for
// text: MDX's imports, exports and {expressions}, and {% tags %}. Any page may have them,
// since Docusaurus and VitePress read a .md file that way too.
func readTemplateCode(file *rules.File) regions {
	var found regions
	text := file.Text
	isText := func(offset int) bool {
		kind := Document(file).At(offset).Kind
		return kind == markdown.InProse || kind == markdown.InHeading || kind == markdown.InHTML
	}
	afterBlank := true
	for start := 0; start < len(text); {
		line := firstLine(text[start:])
		end := start + len(line)
		if afterBlank && isModuleLine(line) && isText(start) {
			end = endOfBraces(text, start, true)
			found.add(start, end, markdown.InCodeBlock)
		}
		for at := start; at < end && (len(found) == 0 || found[len(found)-1].End < end); at++ {
			if text[at] != '{' || !isText(at) || lexicon.EndsWith(text[:at], `\`) {
				continue
			}
			closed := endOfBraces(text, at, false)
			found.add(at, closed, markdown.InCodeSpan)
			at = closed - 1
			if closed > end {
				end = closed + len(firstLine(text[closed:]))
			}
		}
		afterBlank = len(bytes.TrimSpace(line)) == 0 || lexicon.StartsWith(line, "---")
		start = end
	}
	return found
}

// isModuleLine tells an import or an export from a sentence that starts with one of those words.
func isModuleLine(line []byte) bool {
	return lexicon.StartsWith(line, "import ", "export ") &&
		(bytes.ContainsAny(line, `'"{=(`) || lexicon.StartsWith(line, "export default"))
}

// endOfBraces returns the end of the braces that open at an offset or, for a whole block, of the
// lines up to an empty one. Braces that are left open end with their paragraph,
// unless the next is indented or closes them.
func endOfBraces(text []byte, start int, wholeBlock bool) int {
	depth := 0
	for at := start; at < len(text); at++ {
		switch text[at] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 && !wholeBlock {
				return at + 1
			}
		case '\n':
			line := firstLine(text[at+1:])
			goesOn := depth > 0 && lexicon.StartsWith(text[at+1+len(line):], " ", "\t", "}", "\r", "\n")
			if len(bytes.TrimSpace(line)) == 0 && !goesOn {
				return at + 1
			}
		}
	}
	return len(text)
}
