package syntax

import (
	"bytes"
	"sort"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/prefilter"
	"github.com/driftvet/driftvet/rules"
)

// An embed is a part of a file that is in another language.
type embed struct {
	start, end int
	language   Language
}

// LanguageAt returns the language at an offset. It is the file's, but for a script, an
// expression or a style sheet inside a page, and for the code of a notebook.
func LanguageAt(file *rules.File, offset int) Language {
	if !isScanned(file) {
		return Detect(file)
	}
	embeds := scannedTo(file, offset).embeds
	next := sort.Search(len(embeds), func(i int) bool { return embeds[i].end > offset })
	if next < len(embeds) && embeds[next].start <= offset {
		return embeds[next].language
	}
	return Detect(file)
}

// embedded has a scan read the text up to an offset by the grammar of another language.
func (s *scanner) embedded(language Language, inner *grammar, end int, scan func()) {
	start := s.at
	outer := s.grammar
	classes := s.classes
	text := s.text
	depth := len(s.brackets)
	s.grammar = inner
	s.text = text[:end]
	s.classifyBytes()
	scan()
	if len(s.brackets) > depth {
		s.doubtAt(int(s.brackets[depth].at), openBracket)
		s.brackets = s.brackets[:depth]
	}
	s.grammar = outer
	s.classes = classes
	s.text = text
	if s.tooLong {
		s.at = len(text)
	}
	s.embeds = append(s.embeds, embed{start: start, end: s.at, language: language})
}

func (s *scanner) scanToEnd() { s.advance(len(s.text)) }

// A markup is a dialect of tags and text. The brackets of its tags are tokens that end a
// statement, so that a script is parsed as if it stood alone.
type markup struct {
	isXML          bool     // it has no scripts, and its text holds no expressions
	braces         bool     // {this} is an expression, and not only {{ this }}
	frontMatter    bool     // it may start with a script between two lines of dashes
	codeAttributes []string // how the names of attributes start whose values are expressions
}

var markupOpeners = prefilter.SetOf("<{")

// step scans one tag, comment, expression or run of text.
func (m markup) step(s *scanner) {
	switch {
	case m.frontMatter && s.lexemes.count() == 0 && s.hasAt(s.pastSpace(s.at), "---"):
		s.addToken(newlineToken, s.pastSpace(s.at)+len("---"), 0)
		s.embedded(JavaScript, &scriptGrammar, s.indexFrom(s.at, "\n---"), s.scanToEnd)
		s.addToken(newlineToken, min(s.at+len("\n---"), len(s.text)), 0)
	case s.has("<!--"):
		s.enclosedComment("<!--", "-->")
	case s.has("<![CDATA["):
		s.literal(&quote{close: "]]>", raw: true, lines: true, flags: Block}, s.at, s.at+len("<![CDATA["))
	case s.startsTag(s.at):
		s.cutBetweenStatements()
		m.tag(s)
	case m.startsExpression(s, s.at):
		m.expression(s)
	default:
		end := s.at + 1
		for ; end < len(s.text); end++ {
			end += markupOpeners.Next(s.text[end:])
			if end == len(s.text) || s.startsTag(end) || m.startsExpression(s, end) {
				break
			}
		}
		s.addMarkupText(end)
	}
}

// addMarkupText records the text between two tags. White space alone gives no token.
func (s *scanner) addMarkupText(end int) {
	kind := markupToken
	if s.pastSpace(s.at) == end {
		kind = noToken
	}
	s.addToken(kind, end, 0)
}

func (s *scanner) startsTag(at int) bool {
	return s.text[at] == '<' && (isLetter(s.byteAt(at+1)) || s.isOneOf(at+1, "/!?"))
}

func (m markup) startsExpression(s *scanner, at int) bool {
	return s.text[at] == '{' && !m.isXML && (m.braces || s.isOneOf(at+1, "{%#"))
}

// expression scans the code in braces. A template's {{ }}, {% %} and {# #} end at the first closer.
func (m markup) expression(s *scanner) {
	switch {
	case m.braces && s.has("{/") && isLetter(s.byteAt(s.at+2)): // Svelte's {/if}
		s.addToken(newlineToken, min(s.indexFrom(s.at, "}")+1, len(s.text)), 0)
	case m.braces:
		s.hasJSX = m.frontMatter
		s.embedded(JavaScript, &scriptGrammar, len(s.text), func() { s.interpolation(false) })
		s.hasJSX = false
	case s.has("{#"):
		s.enclosedComment("{#", "#}")
	case s.has("{{!--"), s.has("{{! "):
		s.enclosedComment("{{!", "}}")
	case s.has("{%"):
		s.addToken(newlineToken, s.at+len("{%"), 0)
		s.script(s.indexFrom(s.at, "%}"), len("%}"))
	default:
		s.addToken(newlineToken, s.at+len("{{"), 0)
		s.script(s.indexFrom(s.at, "}}"), len("}}"))
	}
}

// script scans JavaScript up to an offset, and then a closing mark of some size.
func (s *scanner) script(end, closerSize int) {
	if end == len(s.text) {
		s.doubtAt(s.at, "opens an expression that is not closed")
	}
	s.embedded(JavaScript, &scriptGrammar, end, s.scanToEnd)
	s.addToken(newlineToken, min(s.at+closerSize, len(s.text)), 0)
}

// tag scans from a < to its >, and then the content of a script or a style sheet.
func (m markup) tag(s *scanner) {
	start := s.at
	s.addToken(newlineToken, s.run(s.at+1, "/!?"), 0)
	name := s.text[s.at:s.nameEnd(s.at)]
	isOpening := s.at == start+1 && s.isOneOf(s.at+len(name), " \t\r\n>")
	attribute := s.at
	for s.at < len(s.text) && s.text[s.at] != '>' {
		switch b := s.text[s.at]; {
		case b == '"' || b == '\'':
			m.value(s, s.text[attribute:s.at])
			attribute = s.at
		case m.startsExpression(s, s.at):
			m.expression(s)
		case isSpace(b):
			s.at++
			attribute = s.at
		default:
			s.at++
		}
	}
	if s.at == len(s.text) {
		s.doubtAt(start, "opens a tag that is not closed")
		return
	}
	attributes := s.text[start:s.at]
	s.addToken(newlineToken, s.at+1, 0)
	if isOpening && !m.isXML && !lexicon.EndsWith(attributes, "/") {
		s.rawContent(name, attributes)
	}
}

// value scans the quoted value of an attribute.
func (m markup) value(s *scanner, attribute []byte) {
	mark := string(s.text[s.at : s.at+1])
	if lexicon.StartsWith(attribute, m.codeAttributes...) {
		s.addToken(newlineToken, s.at+1, 0)
		s.script(s.indexFrom(s.at, mark), len(mark))
		return
	}
	s.literal(&quote{close: mark, raw: true, lines: true}, s.at, s.at+1)
}

// rawContent scans what follows an opening tag, if that is not markup.
func (s *scanner) rawContent(name, attributes []byte) {
	if !bytes.EqualFold(name, []byte("script")) && !bytes.EqualFold(name, []byte("style")) {
		return
	}
	end := s.indexFrom(s.at, "</")
	for end < len(s.text) && !bytes.EqualFold(s.text[end+2:min(end+2+len(name), len(s.text))], name) {
		end = s.indexFrom(end+1, "</")
	}
	tag := strings.ToLower(string(attributes))
	switch {
	case strings.HasPrefix(tag, "<style") && strings.Contains(tag, "lang="):
		s.embedded(SCSS, &nestedStyleGrammar, end, s.scanToEnd)
	case strings.HasPrefix(tag, "<style"):
		s.embedded(CSS, &styleGrammar, end, s.scanToEnd)
	case strings.Contains(tag, "text/") && !strings.Contains(tag, "text/javascript"):
		s.addToken(stringToken, end, Block) // a template, or other text for a script to read
	default:
		s.hasJSX = strings.Contains(tag, "tsx") || strings.Contains(tag, "jsx")
		s.embedded(JavaScript, &scriptGrammar, end, s.scanToEnd)
		s.hasJSX = false
	}
}
