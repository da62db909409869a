package refs

import (
	"bytes"
	"iter"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Links returns the references of a document that its reader can follow, in no fixed order.
// Of Markdown it may leave out those that are far from all of some sorted places.
func Links(file *rules.File, places []Range) []Reference {
	if syntax.Detect(file) != syntax.Markdown {
		return In(file)
	}
	excerpt := ExcerptOf(file, func(passage markdown.Passage) bool { return startsIn(passage.Range, places) })
	var found []Reference
	for _, link := range markdownLinks(excerpt.File) {
		written := Range{Start: link.Start, End: max(link.End, link.Fragment.End)}
		found = append(found, newLink(file, Link, excerpt.inWhole(written)))
	}
	for _, url := range bareURLs(excerpt.File) {
		kind := syntax.ProseKind(excerpt.File, url.Start)
		_, isTarget := At(excerpt.File, url.Start)
		if !isTarget && (kind == markdown.InProse || kind == markdown.InTarget) {
			written := Range{Start: url.Start, End: max(url.End, url.Fragment.End)}
			found = append(found, newLink(file, Link, excerpt.inWhole(written)))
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

// SkimLinks yields the links of a document that may lead into a repository, in no fixed order. Some
// only look like links, as in a sample of code. It is many times quicker than [Links], which is exact.
func SkimLinks(file *rules.File) iter.Seq[Reference] {
	if syntax.Detect(file) != syntax.Markdown {
		return slices.Values(In(file))
	}
	return func(yield func(Reference) bool) {
		for _, url := range bareURLs(file) {
			if !yield(url) {
				return
			}
		}
		for _, target := range targets(file.Text) {
			if !isSurelyElsewhere(file.Text[target.Start:target.End]) && !yield(newLink(file, Link, target)) {
				return
			}
		}
	}
}

// targets returns what may be those of Markdown's links and definitions, and of HTML's tags.
func targets(text []byte) []Range {
	var found []Range
	for at := 0; ; {
		size := bytes.IndexByte(text[at:], ']')
		if size < 0 {
			break
		}
		at += size + 1
		if lexicon.StartsWith(text[at:], "(", ":") {
			found = append(found, targetAt(text, at+1))
		}
	}
	for link := range attributes(text, "href", "src") {
		found = append(found, link.value)
	}
	return found
}

// An attribute is what may be one of an HTML tag.
type attribute struct {
	start int // of its name
	value Range
}

// attributes yields those whose names end in one of the given ones, in any letter case.
func attributes(text []byte, names ...string) iter.Seq[attribute] {
	return func(yield func(attribute) bool) {
		for at := 0; ; {
			size := bytes.IndexByte(text[at:], '=')
			if size < 0 {
				return
			}
			end := at + size
			for end > at && text[end-1] <= ' ' {
				end--
			}
			at += size + 1
			for _, name := range names {
				start := end - len(name)
				isNamed := start >= 0 && bytes.EqualFold(text[start:end], []byte(name))
				if isNamed && !yield(attribute{start: start, value: valueAt(text, at)}) {
					return
				}
			}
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
