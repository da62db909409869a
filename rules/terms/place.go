package terms

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
)

func isText(kind markdown.Kind) bool { return kind == markdown.InProse || kind == markdown.InHeading }

func (j *judge) inProse(h hit, s shape, v *verdict) {
	kind := syntax.Region(j.file, h.start)
	if kind == markdown.InTarget || kind == markdown.InHTML && j.links().Overlaps(h.start, h.end) {
		v.none = "a link depends on it"
		return
	}
	j.inText(h, s, v)
	v.safe = v.safe && (kind == markdown.InProse || kind == markdown.InComment) && j.source.Language != syntax.PlainText
	if kind == markdown.InCodeSpan || kind == markdown.InCodeBlock {
		v.running = kind == markdown.InCodeSpan || s.spaced
		if s.single {
			v.tie, v.prose = mention, false
		}
	}
}

// findLinks returns the targets of a document's links, those in HTML too.
func (j *judge) findLinks() cover.Set {
	var links cover.Set
	for _, link := range syntax.Document(j.file).Links {
		if !link.Reference {
			links = links.With(link.Start, link.End)
		}
	}
	return links
}

// inComment also judges a hit in a docstring.
func (j *judge) inComment(h hit, s shape, v *verdict) {
	before, _ := j.around(h)
	if hasPrefix(bytes.TrimSpace(before), "//go:embed") {
		v.none = isPath
		return
	}
	j.inText(h, s, v)
	if j.toolText().Holds(h.start) {
		if v.safe = false; s.single && v.none == "" {
			v.tie, v.prose, v.running = mention, false, false
		}
	} else if bytes.Count(before, []byte("`"))%2 == 1 {
		v.safe = false
	}
}

func (j *judge) inString(h hit, s shape, v *verdict) {
	i := v.token
	start, end := j.source.Token(i).Content()
	whole := start == h.start && end == h.end && !j.source.Token(i).Is(syntax.Part)
	switch {
	case isDocstring(j.source, i):
		j.inComment(h, s, v)
		v.token = -1
	case isStructTag(j.source, i):
		v.none, v.tie = isKey, code
	case keyUseOf(j.source, i) != noKey && !hasSuffix(j.text[:h.start], "$"):
		if v.none = isKey; whole {
			v.tie = code
		}
	case importsPath(j.source, i):
		v.none = isPath
		// Only the last part of the path is a name in the program.
		if rest := j.text[h.end:max(h.end, end)]; j.source.Language != syntax.C && (len(rest) == 0 || rest[0] == '.') && s.single {
			v.none, v.tie = isModule, code
		}
	case whole && !s.spaced:
		v.tie, v.orFile, v.prose = code, true, !s.single && !s.named
	default:
		j.inText(h, s, v)
		before, after := j.around(h)
		v.safe, v.orFile = false, v.orFile || hasSuffix(before, ".") || hasPrefix(after, ".") && isNameRune(firstRune(after[1:]))
		switch {
		case !s.single:
		case isInterpolated(before, after):
			v.tie, v.orFile = code, false
		case v.tie == loose && isInSentence(before, after):
			v.tie = word
		default:
			v.tie, v.prose = mention, false
		}
	}
}

func (j *judge) inCode(h hit, s shape, v *verdict) {
	switch language := j.source.Language; {
	case language == syntax.Shell:
		j.inText(h, s, v)
		if v.safe, v.running = false, s.spaced; s.single && v.none == "" {
			v.tie, v.prose, v.orFile = code, false, false
		}
	case !s.single && language == syntax.JavaScript && s.spaced: // the text of JSX
		v.prose, v.running = true, true
	case !s.single:
		v.none = "its words are separate names in code"
	default:
		v.tie = code
		switch moduleUseOf(j.source, v.token) {
		case module:
			v.none = isModule
		case maybeModule:
			v.orFile = true
		case noModule:
			if j.source.Is(v.token-1, ".") && j.standard()[string(j.source.Text(v.token-2))] && !j.source.Is(v.token-3, ".") {
				v.none = "it belongs to Go's standard library"
			}
		}
	}
}
