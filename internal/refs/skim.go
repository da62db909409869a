package refs

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Links returns the references of a document that its reader can follow, in no fixed order.
func Links(file *rules.File) []Reference {
	if syntax.Detect(file) != syntax.Markdown {
		return In(file)
	}
	found := markdownLinks(file)
	for _, url := range bareURLs(file) {
		kind := syntax.ProseKind(file, url.Start)
		_, isTarget := At(file, url.Start)
		if !isTarget && (kind == markdown.InProse || kind == markdown.InTarget) {
			found = append(found, url)
		}
	}
	return found
}

// bareURLs returns the URLs that stand alone or in angle brackets, and show a file or a folder of a repository.
func bareURLs(file *rules.File) []Reference {
	var found []Reference
	for _, mark := range []string{"/blob/", "/tree/"} {
		for at := 0; ; {
			size := bytes.Index(file.Text[at:], []byte(mark))
			if size < 0 {
				break
			}
			url := PathAt(file, at+size, at+size+1)
			at = max(at+size+1, url.End)
			standsAlone := url.Start == 0 || lexicon.EndsWith(file.Text[:url.Start], " ", "\n", "<")
			isWhole := !lexicon.StartsWith(file.Text[at:], "{", "<", "[", "(")
			if url.Form == Link && standsAlone && isWhole {
				found = append(found, url)
			}
		}
	}
	return found
}

// SkimLinks returns the links of a document in no fixed order, with some that only look
// like links, as in a sample of code. It is many times quicker than [Links], which is exact.
func SkimLinks(file *rules.File) []Reference {
	if syntax.Detect(file) != syntax.Markdown {
		return In(file)
	}
	found := bareURLs(file)
	text := file.Text
	for at := 0; ; {
		size := bytes.IndexByte(text[at:], ']')
		if size < 0 {
			break
		}
		at += size + 1
		if lexicon.StartsWith(text[at:], "(", ":") {
			found = append(found, newLink(file, Link, targetAt(text, at+1)))
		}
	}
	for at := 0; ; {
		size := bytes.IndexByte(text[at:], '=')
		if size < 0 {
			return found
		}
		before := bytes.TrimRight(text[:at+size], " \t\r\n")
		at += size + 1
		name := before[max(0, len(before)-len("href")):]
		if bytes.EqualFold(name, []byte("href")) || bytes.EqualFold(name[min(1, len(name)):], []byte("src")) {
			found = append(found, newLink(file, Link, valueAt(text, at)))
		}
	}
}

// longestTarget bounds the search for the end of a target, so that a text of nothing but brackets stays linear.
const longestTarget = 2 * longestPath

// targetAt returns the target of a Markdown link that follows an offset, perhaps on the next line of a quotation.
func targetAt(text []byte, offset int) Range {
	text = text[:min(len(text), offset+longestTarget)]
	start := len(text) - len(bytes.TrimLeft(text[offset:], " \t\r\n>"))
	if lexicon.StartsWith(text[start:], "<") {
		return upTo(text, start+1, ">\n")
	}
	depth := 0
	end := start
	for ; end < len(text) && text[end] > ' '; end++ {
		switch text[end] {
		case '\\':
			end++
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth < 0 {
			break
		}
	}
	return Range{Start: start, End: min(end, len(text))}
}

// valueAt returns the value of an HTML attribute that follows an offset.
func valueAt(text []byte, offset int) Range {
	text = text[:min(len(text), offset+longestTarget)]
	start := len(text) - len(bytes.TrimLeft(text[offset:], " \t\r\n"))
	if lexicon.StartsWith(text[start:], `"`, "'") {
		return upTo(text, start+1, string(text[start]))
	}
	return upTo(text, start, " \t\r\n>")
}

func upTo(text []byte, start int, stops string) Range {
	size := bytes.IndexAny(text[start:], stops)
	if size < 0 {
		return Range{Start: start, End: len(text)}
	}
	return Range{Start: start, End: start + size}
}
