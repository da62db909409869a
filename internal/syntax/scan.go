package syntax

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/prefilter"
	"github.com/driftvet/driftvet/rules"
)

const (
	// maxDepth bounds recursion: what is nested deeper is read as flat.
	maxDepth = 100
	// maxRun bounds a string's prefix and delimiter, whose sizes a lexeme keeps in a byte.
	maxRun = 100
	// mostLexemes bounds the memory that the scan of one file takes, to about 200 MB.
	mostLexemes int = 64e6
)

// A lexeme is a run of bytes that is not plain code: a comment, a string, JSX text, or a token that
// would otherwise be misread, such as a shell's \(. One of kind noToken gives no token, as the last
// line of a heredoc does not.
type lexeme struct {
	start, end  int32
	kind        tokenKind
	flags       Flags
	open, close uint8 // the sizes of the marks around the content
}

// A scanner finds the lexemes of a file, from its start and only as far as it is asked to. It alone
// decides where comments and strings are: tokens are made from its lexemes and the code between them.
type scanner struct {
	*grammar
	text    []byte // the file, with a line feed for each lone CR that ends a line
	classes byteClasses
	hasJSX  bool

	at       int
	lexemes  lexemeList
	most     int // lexemes
	tooLong  bool
	brackets brackets
	cutter   cutter
	doubt    doubt

	depth      int // of interpolations
	lastOpener int // the offset of the partner of the last closing bracket
	noPattern  int // no regular expression starts before this offset
	heredocs   []heredoc
	yaml       yamlState
	bodyTag    string // closes the body of the SQL function that is open
	embeds     []embed
	lines      *lineScanner
}

// byteClasses says what the bytes of code are to one grammar.
type byteClasses struct {
	of [256]uint8
	// These are the bytes at which a scan always stops, and those with all at which it sometimes does.
	usualStops, allStops prefilter.ByteSet
}

const usualStops = bracketByte | openerByte | specialByte

// The classes of a byte in code.
const (
	nameByte      = 1 << iota
	bracketByte   // one of ()[]{}
	openerByte    // it may start a comment or a string
	specialByte   // see grammar.special
	separatorByte // a statement may start after it
	colonByte
	lineFeedByte
)

// scannerOf returns the scanner of a file in code or data.
func scannerOf(file *rules.File) *scanner {
	parsed := parseOf(file)
	if parsed.scanner == nil {
		s := newScanner(Detect(file), file.Text)
		s.hasJSX = s.withoutJSX != "" && !lexicon.Among(extensionOf(file.Path), s.withoutJSX)
		parsed.scanner = s
	}
	return parsed.scanner
}

// scannedTo returns a file's scanner once it has found every lexeme that starts at or before an offset.
func scannedTo(file *rules.File, offset int) *scanner {
	s := scannerOf(file)
	s.advance(offset)
	if s.tooLong && file.Refusal == nil {
		const millions = mostLexemes / 1e6
		file.Refusal = fmt.Errorf("more than %d million comments and strings, the limit for a file", millions)
	}
	return s
}

func newScanner(language Language, text []byte) *scanner {
	s := &scanner{
		grammar: &language.entry().grammar,
		text:    text,
		lexemes: lexemeList{loose: reuse[lexeme](&spareLexemes, 0)},
		most:    mostLexemes,
		cutter:  newCutter(),
		yaml:    yamlState{parent: -1},
	}
	s.classifyBytes()
	s.readLoneCRs()
	if s.begin != nil {
		s.begin(s)
	}
	return s
}

// commonClasses has the bytes of names in every language.
var commonClasses = sync.OnceValue(func() (classes byteClasses) {
	for b := range classes.of {
		if lexicon.IsNameByte(byte(b)) {
			classes.of[b] = nameByte
		}
	}
	return classes
})

func (s *scanner) classifyBytes() {
	mark := func(set string, class uint8) {
		for i := range len(set) {
			s.classes.of[set[i]] |= class
			if class != nameByte {
				s.classes.allStops.Add(set[i])
			}
			if class&usualStops != 0 {
				s.classes.usualStops.Add(set[i])
			}
		}
	}
	s.classes = commonClasses()
	mark(s.nameBytes, nameByte)
	mark("()[]{}", bracketByte)
	for _, opener := range []string{s.lineComment, s.otherComment.open} {
		mark(opener[:min(1, len(opener))], openerByte)
	}
	if s.hashComments {
		mark("#", openerByte)
	}
	if s.blockComments {
		mark("/", openerByte)
	}
	for _, q := range s.quotes {
		mark(q.open[:1], openerByte)
	}
	mark(s.specialBytes, specialByte)
	mark("\n;,", separatorByte)
	mark(":", colonByte)
	mark("\n", lineFeedByte)
}

// readLoneCRs turns the carriage returns that end a line by themselves into line feeds, in a copy of
// the text. Offsets stay the same, and no other code has to think of them.
func (s *scanner) readLoneCRs() {
	copied := false
	for at := s.indexFrom(0, "\r"); at < len(s.text); at = s.indexFrom(at+1, "\r") {
		// CR CR LF, which a second conversion to CRLF leaves, hides no text from any reader.
		if s.byteAt(at+1) == '\n' || s.hasAt(at+1, "\r\n") {
			continue
		}
		if s.loneCR != crEndsLine {
			s.doubtAt(at, "has a lone carriage return, which not every tool takes for a line end")
		}
		if s.loneCR == crIsBlank {
			return
		}
		if !copied {
			s.text = bytes.Clone(s.text)
			copied = true
		}
		s.text[at] = '\n'
	}
}

// advance scans on until every lexeme that starts at or before an offset is known.
func (s *scanner) advance(offset int) {
	// A string is noticed at its quote, which may follow a prefix such as Rust's r##.
	limit := min(len(s.text), offset+maxRun+len("u8R\""))
	for s.at < limit {
		if s.step != nil {
			s.step(s)
			s.cutIfOverdue()
		} else if s.skipCode(limit, 0) {
			s.scanStop()
		}
	}
}

// skipCode passes over plain code, and reports whether it has stopped at a byte that needs a closer
// look. Bytes of the classes in alsoAt do too.
func (s *scanner) skipCode(limit int, alsoAt uint8) bool {
	stops := usualStops | alsoAt
	if len(s.heredocs) > 0 {
		stops |= lineFeedByte
	}
	s.cutIfOverdue()
	wanted, until := s.wantsCut()
	if wanted {
		stops |= separatorByte
	}
	candidates := &s.classes.usualStops
	if stops != usualStops {
		candidates = &s.classes.allStops
	}
	for end := min(limit, until); s.at < end; s.at++ {
		// The search is quickest when it may read on a little.
		const readAhead = 32
		s.at += candidates.Next(s.text[s.at:min(len(s.text), end+readAhead)])
		if s.at >= end {
			s.at = end
			break
		}
		if s.classes.of[s.text[s.at]]&stops != 0 {
			return true
		}
	}
	return false
}

// scanStop scans what starts at a byte where skipCode has stopped.
func (s *scanner) scanStop() {
	b := s.text[s.at]
	switch class := s.classes.of[b]; {
	case class&specialByte != 0 && s.special(s):
	case class&bracketByte != 0:
		s.bracket()
	case class&openerByte != 0 && (s.comment() || s.quoted(s.at, "")):
	case b == '\n' && len(s.heredocs) > 0:
		s.at++
		s.heredocBodies()
	case class&separatorByte != 0:
		s.at++
		s.offerCut()
	default:
		s.at++
	}
}

func (s *scanner) bracket() {
	b := s.text[s.at]
	if isOpeningBracket(b) {
		if !s.brackets.push(bracket{at: int32(s.at), opener: b}) {
			s.doubtAt(s.at, nestsTooDeeply)
		}
		s.at++
		return
	}
	depth := len(s.brackets)
	opener, _ := s.brackets.pop(b)
	if len(s.brackets) != depth-1 && !s.looseBrackets {
		s.doubtAt(s.at, "has a closing bracket that does not match")
	}
	s.lastOpener = int(opener.at)
	s.at++
}

// add records a lexeme, and moves to its end.
func (s *scanner) add(p lexeme) {
	if s.lexemes.count() >= s.most {
		s.doubtAt(int(p.start), "is past the limit on comments and strings")
		s.tooLong = true
		s.at = len(s.text)
		return
	}
	s.lexemes.add(p, len(s.text))
	s.at = int(p.end)
}

// addToken records the bytes from the current offset up to end as one token of code.
func (s *scanner) addToken(kind tokenKind, end int, flags Flags) {
	s.add(lexeme{start: int32(s.at), end: int32(end), kind: kind, flags: flags})
}

// addEnclosed records a lexeme that starts at the current offset, and has marks around its content.
func (s *scanner) addEnclosed(kind tokenKind, content, contentEnd, end int, flags Flags) {
	s.add(lexeme{
		start: int32(s.at),
		end:   int32(end),
		kind:  kind,
		flags: flags,
		open:  uint8(content - s.at),
		close: uint8(end - contentEnd),
	})
}

// endOfLexeme returns where the lexeme at an index ends, or 0 for the index -1.
func (s *scanner) endOfLexeme(i int) int {
	if i < 0 {
		return 0
	}
	return int(s.lexemes.at(i).end)
}
