package syntax

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A Wording says how sure it is that some text of a comment, a docstring or a paragraph is only read by people.
//
// Tools and templates have more forms than any list could hold, so no such list is kept. Text
// counts as a sentence only if it has the shape of one.
type Wording uint8

// The wordings, from the least like prose to the most.
const (
	LikeCode   Wording = iota // an example, a directive, or anything else that is not made of words
	BareWords                 // words with no sign of a sentence, as in "reset counter" and "global counter"
	NearProse                 // a line of prose, at a place that is quoted, marked up or part of a name
	PlainProse                // plain words of a sentence
)

// Words that show a line to be English. The weak ones are also keywords of code.
const (
	strongWords = "a an the this that these those of to at by on into than it its we you they our your their are" +
		" was were be been has have does must should can will may would which who but so there only also"
	weakWords = "and as for from if in is no not or when while with all any each before after"
)

// lineWording holds the text of a line that has at least each wording.
type lineWording struct {
	bareWords, nearProse, plainProse cover.Set
	plainWords                       cover.Set // whether or not they are in a sentence
}

// wordingAround returns the wording of the line that holds an offset.
func (p *passage) wordingAround(text []byte, offset int) lineWording {
	i := p.lineAt(offset)
	if i < 0 {
		return lineWording{}
	}
	if p.read != i+1 {
		p.read = i + 1
		p.reader.readLine(text, p.lines[i])
	}
	return p.reader.lineWording
}

// WordingAt returns the wording of a range in a comment, a docstring or the prose of a document.
func WordingAt(file *rules.File, start, end int) Wording {
	around := passageAt(file, start)
	first := around.wordingAround(file.Text, start)
	last := around.wordingAround(file.Text, end-1)
	// What a directive names has no space in it, so a phrase among bare words is prose.
	isPhrase := first.bareWords.Holds(start) && bytes.ContainsAny(file.Text[start:end], " \n")
	arePlain := first.plainWords.Holds(start) && last.plainWords.Holds(end-1)
	switch {
	case arePlain && (isPhrase || first.plainProse.Holds(start)):
		return PlainProse
	case first.nearProse.Holds(start):
		return NearProse
	case first.bareWords.Holds(start):
		return BareWords
	}
	return LikeCode
}

// A wordReader finds the sentences of one line.
type wordReader struct {
	lineWording
	language Language
	closer   string  // of the quotation, bracket or tag that is open
	chunks   []chunk // of the line
}

// A chunk is what stands between two spaces, or a whole quotation.
type chunk struct {
	start    int // in the file
	text     []byte
	shape    chunkShape
	isStrong bool // it is one of strongWords
}

type chunkShape uint8

const (
	otherShape chunkShape = iota
	nameShape             // a name, a number, a dash or a quotation: no plain word, but usual among them
	wordShape             // letters, with the punctuation of a sentence around them
)

// readLine works out the wording of one line of a text.
func (r *wordReader) readLine(text []byte, line passageLine) {
	r.lineWording = lineWording{}
	r.closer = line.closer
	goesOn := r.closer != ""
	r.split(int(line.textStart), text[line.textStart:line.end])
	chunks := r.chunks
	if len(chunks) > 0 && isBullet(chunks[0].text) {
		chunks = chunks[1:]
	}
	if len(chunks) > 0 && !r.language.IsProse() && isLabel(chunks[0].text) {
		chunks = chunks[1:]
	}
	if len(chunks) == 0 {
		return
	}
	isWordy := true
	hasStrongWord := false
	for _, c := range chunks {
		isWordy = isWordy && c.shape != otherShape
		hasStrongWord = hasStrongWord || c.isStrong
		if c.shape == wordShape {
			r.plainWords = r.plainWords.With(c.start, c.end()+1)
		}
	}
	mayBeSentence := goesOn || r.startsSentence(chunks[0])
	isSentence := mayBeSentence && isWordy && r.isWholeSentence(chunks)
	if mayBeSentence && isWordy {
		r.bareWords = r.bareWords.With(int(line.start), int(line.end))
	}
	if (isSentence || hasStrongWord) && !line.touchesMark {
		r.nearProse = r.nearProse.With(int(line.start), int(line.end))
	}
	if mayBeSentence && !line.touchesMark {
		r.addRuns(chunks, isSentence)
	}
}

// addRuns adds each run of plain words that is part of a sentence, or shows by itself that it is.
func (r *wordReader) addRuns(chunks []chunk, inSentence bool) {
	for len(chunks) > 0 {
		count := 0
		isProven := inSentence
		for count < len(chunks) && chunks[count].shape == wordShape {
			isProven = isProven || chunks[count].isStrong
			count++
		}
		if count > 0 && isProven {
			r.plainProse = r.plainProse.With(chunks[0].start, chunks[count-1].end())
		}
		chunks = chunks[max(count, 1):]
	}
}

// startsSentence reports whether prose may start with a chunk. A tool's comment mostly starts
// with a mark or with the tool's name, as in "@param", "type:" and "eslint-disable".
func (r *wordReader) startsSentence(first chunk) bool {
	if r.language.IsProse() || first.shape == otherShape {
		return first.shape != otherShape
	}
	hasHyphen := bytes.IndexByte(first.text, '-') > 0 && !isTitle(first.text)
	return !hasHyphen && !lexicon.EndsWith(first.text, ":")
}

// isWholeSentence reports whether a line that has only words and names is prose.
func (r *wordReader) isWholeSentence(chunks []chunk) bool {
	first := chunks[0].text
	last := chunks[len(chunks)-1].text
	if r.language.IsProse() || isTitle(first) || lexicon.EndsWith(last, ".", "?", "!") {
		return true
	}
	mayBeStatement := r.language.Reserves(string(first)) || lexicon.EndsWith(last, ";", ":")
	for _, c := range chunks {
		if c.isStrong || (!mayBeStatement && c.isAmong(weakWords)) {
			return true
		}
	}
	return false
}

// split fills r.chunks with those of a line.
func (r *wordReader) split(start int, line []byte) {
	r.chunks = r.chunks[:0]
	for at := 0; at < len(line); at++ {
		if r.divides(line[at]) {
			continue
		}
		first := at
		isQuoted := r.closer != ""
		for at < len(line) && (r.closer != "" || !r.divides(line[at])) {
			at += r.enclose(line, at)
			isQuoted = isQuoted || r.closer != ""
		}
		c := chunk{start: start + first, text: line[first:at]}
		c.shape = r.shapeOf(c.text, isQuoted)
		c.isStrong = c.isAmong(strongWords)
		r.chunks = append(r.chunks, c)
	}
}

func (r *wordReader) divides(b byte) bool { return isSpace(b) || (b == '|' && r.language == Markdown) }

// enclose opens or closes what a mark at an offset does, and returns the size of the mark.
func (r *wordReader) enclose(line []byte, at int) int {
	if line[at] == ' ' || isLetter(line[at]) {
		return 1 // Nearly every byte goes this way, which is short enough to be inlined.
	}
	return r.encloseAtMark(line, at)
}

func (r *wordReader) encloseAtMark(line []byte, at int) int {
	rest := line[at:]
	if r.closer != "" {
		size := len(r.closer)
		// An apostrophe closes nothing inside a word, and in reStructuredText no mark does.
		inWord := (r.closer == "'" || r.language == RST) && len(rest) > size && isLetter(rest[size])
		if inWord || !lexicon.StartsWith(rest, r.closer) {
			return 1
		}
		r.closer = ""
		return size
	}
	switch b := rest[0]; {
	case b == '`':
		const longestMark = 4
		mark := rest[:min(len(rest), longestMark)]
		r.closer = string(mark[:len(mark)-len(bytes.TrimLeft(mark, "`"))])
		return len(r.closer)
	case b == '"', b == '\'' && (at == 0 || !lexicon.IsNameByte(line[at-1])):
		r.closer = string(b)
	case b == '{', b == '(' && at > 0 && lexicon.IsNameByte(line[at-1]),
		b == '[' && !r.opensLink(rest) && !lexicon.EndsWith(line[:at], "]"):
		r.closer = string(closerOf(b))
	case b == '<' && len(rest) > 1 && (isLetter(rest[1]) || strings.IndexByte("/%?", rest[1]) >= 0):
		r.closer = ">"
	}
	return 1
}

// opensLink reports whether a bracket opens the text of a Markdown link that has its own target.
func (r *wordReader) opensLink(rest []byte) bool {
	const longestText = 200
	_, after, _ := bytes.Cut(rest[:min(len(rest), longestText)], []byte("]"))
	return r.language == Markdown && lexicon.StartsWith(after, "(", "[") && !lexicon.StartsWith(after, "[]")
}

func (r *wordReader) shapeOf(text []byte, isQuoted bool) chunkShape {
	if !isQuoted && isPlainWord(text) {
		return wordShape
	}
	opening := "("
	closing := ").,;:!?"
	if r.language.IsProse() {
		opening += "*_~["
		closing += "*_~"
	}
	core := bytes.TrimLeft(text, opening)
	if isQuoted {
		// What a mark introduces, as in #[attribute] and :::tip[Title], is for a tool.
		isRoleOrTag := r.language.IsProse() && lexicon.StartsWith(core, ":", "<") && !lexicon.StartsWith(core, "::")
		isQuotation := lexicon.StartsWith(core, "`", `"`, "'", "{", "[") || lexicon.StartsWith(text, "[")
		if isRoleOrTag || isQuotation || len(core) == 0 || lexicon.IsNameByte(core[0]) {
			return nameShape
		}
		return otherShape
	}
	if r.language == Markdown {
		core, _, _ = bytes.Cut(core, []byte("]")) // the target of a link may follow
	}
	core = bytes.TrimRight(core, closing)
	switch {
	case isPlainWord(core):
		return wordShape
	case lexicon.Among(string(text), "- -- --- & / +"):
		return nameShape
	case len(core) > 0 && lexicon.IsNameByte(core[0]) && holdsOnly(core, "_-./'%"):
		return nameShape
	}
	return otherShape
}

// isPlainWord reports whether a text is letters and digits, with at most hyphens and apostrophes between them.
func isPlainWord(text []byte) bool {
	return len(text) > 0 && lexicon.IsNameByte(text[0]) && holdsOnly(text, "-'") && bytes.IndexByte(text, '_') < 0
}

// holdsOnly reports whether a text has only the bytes of names and some marks.
func holdsOnly(text []byte, marks string) bool {
	for _, b := range text {
		if !lexicon.IsNameByte(b) && strings.IndexByte(marks, b) < 0 {
			return false
		}
	}
	return true
}

// isTitle reports whether a text starts as a sentence does: with a capital, and then no other.
func isTitle(text []byte) bool {
	first, size := utf8.DecodeRune(text)
	return unicode.IsUpper(first) && len(text) > size && !bytes.ContainsFunc(text[size:], unicode.IsUpper)
}

func isBullet(text []byte) bool {
	return lexicon.Among(string(bytes.TrimLeft(text, "0123456789")), "- * + . ) #.")
}

// isLabel reports whether a text introduces a remark, as "Note:" and "TODO(ann):" do.
func isLabel(text []byte) bool {
	name, _, _ := bytes.Cut(bytes.TrimSuffix(text, []byte(":")), []byte("("))
	return lexicon.Among(string(name), "TODO FIXME NOTE XXX HACK BUG WARNING SAFETY") ||
		(isTitle(name) && lexicon.EndsWith(text, ":"))
}

func (c chunk) end() int { return c.start + len(c.text) }

// isAmong reports whether a chunk is one of some words, with no punctuation around it.
func (c chunk) isAmong(words string) bool {
	const longestWord = len("should")
	if c.shape != wordShape || len(c.text) > longestWord {
		return false
	}
	if isTitle(c.text) {
		return lexicon.Among(strings.ToLower(string(c.text)), words)
	}
	return lexicon.Among(string(c.text), words)
}
