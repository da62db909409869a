package refs

import (
	"bytes"
	"iter"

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
	add := func(link Reference) {
		written := Range{Start: link.Start, End: max(link.End, link.Fragment.End)}
		found = append(found, newLink(file, Link, excerpt.inWhole(written)))
	}
	for _, link := range markdownLinks(excerpt.File) {
		add(link)
	}
	for _, url := range bareURLs(excerpt.File) {
		kind := syntax.ProseKind(excerpt.File, url.Start)
		_, isTarget := At(excerpt.File, url.Start)
		if !isTarget && (kind == markdown.InProse || kind == markdown.InTarget) {
			add(url)
		}
	}
	return found
}

// bareURLs returns the URLs that stand alone or in angle brackets, and show a file or a folder of a repository.
func bareURLs(file *rules.File) []Reference {
	var found []Reference
	for _, mark := range []string{"/blob/", "/tree/"} {
		end := 0 // of the latest path
		for at := range offsetsOf(file.Text, mark) {
			if at < end {
				continue
			}
			url := PathAt(file, at, at+1)
			end = max(at+1, url.End)
			standsAlone := url.Start == 0 || lexicon.EndsWith(file.Text[:url.Start], " ", "\n", "<")
			isWhole := !lexicon.StartsWith(file.Text[end:], "{", "<", "[", "(")
			if url.Form == Link && standsAlone && isWhole {
				found = append(found, url)
			}
		}
	}
	return found
}

// offsetsOf yields each one at which a text has a mark.
func offsetsOf(text []byte, mark string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			distance := bytes.Index(text[at:], []byte(mark))
			at += distance
			if distance < 0 || !yield(at) {
				return
			}
		}
	}
}

// SkimLinks returns the links of a document that may lead into a repository, in no fixed order. Some
// only look like links, as in a sample of code. It is many times quicker than [Links], which is exact.
func SkimLinks(file *rules.File) []Reference {
	if syntax.Detect(file) != syntax.Markdown {
		return In(file)
	}
	found := bareURLs(file)
	add := func(target Range) {
		if !isSurelyElsewhere(file.Text[target.Start:target.End]) {
			found = append(found, newLink(file, Link, target))
		}
	}
	for at := range offsetsOf(file.Text, "]") {
		if lexicon.StartsWith(file.Text[at:], "](", "]:") {
			add(targetAt(file.Text, at+len("](")))
		}
	}
	for _, link := range attributes(file.Text, "href", "src") {
		add(link.value)
	}
	return found
}

// An attribute is what may be one of an HTML tag.
type attribute struct {
	start int // of its name
	value Range
}

// attributes returns those whose names end in one of the given ones, in any letter case.
func attributes(text []byte, names ...string) []attribute {
	var found []attribute
	for at := range offsetsOf(text, "=") {
		end := at
		for end > 0 && text[end-1] <= ' ' {
			end--
		}
		for _, name := range names {
			start := end - len(name)
			if start >= 0 && bytes.EqualFold(text[start:end], []byte(name)) {
				found = append(found, attribute{start: start, value: valueAt(text, at+1)})
			}
		}
	}
	return found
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
