package references

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// This file reads the words around a mention, to tell whether it claims that the thing is there.

const (
	// A sentence with one of these words or phrases tells history.
	pastWords = "formerly former previously previous originally original renamed removed deleted dropped replaced" +
		" replaces superseded moved migrated extracted ported reimplemented old older legacy" +
		" deprecated obsolete retired historical historically was were had did failed borrowed adapted inspired"
	pastPhrases = "used to be,no longer,before the fix,before this"
	// A heading with one of these is over a record, or over what is not yet so.
	pastHeadings = "history changelog changes migration migrating upgrade upgrading breaking removed renamed" +
		" deprecated legacy old previous before recent completed roadmap formerly former previously was were"
	examplePhrases = "e.g,eg.,example:,example ,such as,for instance,like "
	// A path after one of these is made when a program runs, or is the reader's own.
	makingWords = "create creates write writes writing save saves store stores generate generates output outputs" +
		" default defaults your"
	// A line of a fence that starts with one of these is a command.
	commandWords = "$ cd sh bash source python python3 pytest uv uvx poetry node npm npx pnpm yarn bun deno tsx" +
		" go cargo make just docker ruby bundle php sudo cat cp chmod ls zsh pip java dotnet"
	// A path after one of these is there to be used, whatever else the sentence says.
	usingWords = "run see read edit"
	// A call after one of these is a statement.
	statementWords = "return await defer go new yield assert raise throw"
)

// A mention is a name or a path at one place.
type mention struct {
	file       *rules.File
	start, end int
}

func (m mention) text() []byte { return m.file.Text[m.start:m.end] }

// sides returns the text of the line before and after the mention, as far as a sentence may reach.
func (m mention) sides() (before, after string) {
	start, end := m.file.LineBounds(m.start)
	start = max(start, m.start-reach)
	end = max(m.end, min(end, m.end+reach))
	return string(m.file.Text[start:m.start]), string(m.file.Text[m.end:end])
}

// reach bounds the search for the ends of a sentence, in bytes.
const reach = 400

// sentence returns the parts of the mention's sentence that come before and after it.
func (m mention) sentence() (before, after string) {
	text := m.file.Text
	start := m.start
	for start > max(0, m.start-reach) && !m.endsSentence(start-1) {
		start--
	}
	end := m.end
	for end < min(len(text), m.end+reach) && !m.endsSentence(end) {
		end++
	}
	return string(text[start:m.start]), string(text[m.end:end])
}

// endsSentence reports whether the byte at an offset is a full stop, or a line break that no sentence crosses.
func (m mention) endsSentence(at int) bool {
	text := m.file.Text
	if text[at] == '.' {
		return unicode.IsSpace(lexicon.FirstRune(text[at+1:])) && !lexicon.EndsWith(text[:at], "e.g", "i.e", "eg")
	}
	if text[at] != '\n' {
		return false
	}
	start, end := m.file.LineBounds(at)
	above := bytes.TrimSpace(text[start:end])
	start, end = m.file.LineBounds(at + 1)
	below := bytes.TrimSpace(text[start:end])
	if !bytes.ContainsFunc(above, unicode.IsLetter) || !bytes.ContainsFunc(below, unicode.IsLetter) {
		return true
	}
	if isWholeProse(m.file) {
		// The first item of a list goes on from the line that ends in a colon.
		return lexicon.StartsWith(below, "- ", "* ", "|", "#") && !lexicon.EndsWith(above, ":")
	}
	return !m.isProseAt(start+bytes.IndexFunc(text[start:end], unicode.IsLetter)) ||
		!m.isProseAt(bytes.LastIndexFunc(text[:at], unicode.IsLetter))
}

func (m mention) isProseAt(offset int) bool {
	here := syntax.At(m.file, offset)
	return here.Class == syntax.InComment || syntax.IsDocstring(m.file, here)
}

// isOfPresent reports whether neither the sentence nor a heading above it tells history.
func (m mention) isOfPresent() bool {
	before, after := m.sentence()
	sentence := strings.ToLower(before + " " + after)
	if lexicon.AnyAmong(plainWords(sentence), pastWords) || hasPhrase(sentence, pastPhrases) {
		return false
	}
	return !isUnderRecord(m.file, m.start)
}

// plainWords returns the words of a text that are no part of a path or a longer name.
func plainWords(text string) []string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = strings.Trim(word, `.,;:!?()*"#/`)
	}
	return words
}

func hasPhrase(text, phrases string) bool {
	for phrase := range strings.SplitSeq(phrases, ",") {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}

// isUnderRecord reports whether an offset is in a section of a document that tells history.
func isUnderRecord(file *rules.File, offset int) bool {
	if syntax.Detect(file) != syntax.Markdown {
		return false
	}
	level := 7
	for _, heading := range slices.Backward(syntax.Document(file).Headings) {
		if heading.Start > offset || heading.Level >= level {
			continue
		}
		level = heading.Level
		words := plainWords(strings.ToLower(heading.Plain))
		if lexicon.AnyAmong(words, pastHeadings) || (len(words) > 0 && isVersion(words[0]) && words[0][0] == 'v') {
			return true
		}
	}
	return false
}

// isWholeName reports whether a name is meant as one, and not as a word, a part of a pattern or a sample of code.
func (m mention) isWholeName() bool {
	before, after := m.sides()
	inPath := lexicon.EndsWith(before, "/", "-", "$", "${", "*") ||
		lexicon.StartsWith(after, "*", "-*", "{", "...", "/")
	isFileName := strings.HasPrefix(after, ".") &&
		syntax.ByPath(refs.PathAt(m.file, m.start, m.end).Path) != syntax.Unknown
	if isFileName || (inPath && !lexicon.EndsWith(before, "**", "//")) {
		return false
	}
	if isWholeProse(m.file) {
		// Among plain words, a name such as "OrderBook" may as well be that of a product.
		isLikeCode := !lexicon.StartsUpper(m.text()) || bytes.ContainsRune(m.text(), '_') ||
			lexicon.StartsWith(after, "(", "`")
		kind := syntax.ProseKind(m.file, m.start)
		return kind == markdown.InCodeSpan || (kind == markdown.InProse && isLikeCode && !m.isInSample())
	}
	return !m.isInSample()
}

// qualifier returns the name of what the mention is a member of, as in "http.Client". It may be empty.
func (m mention) qualifier() string {
	before, _ := m.sides()
	qualified := strings.TrimSuffix(strings.TrimSuffix(before, "::"), ".")
	if qualified == before {
		return ""
	}
	return qualified[len(strings.TrimRightFunc(qualified, lexicon.IsNameRune)):]
}

// isInSample reports whether a mention in a comment is part of an example, or of code that is commented out.
func (m mention) isInSample() bool {
	if syntax.IsInExample(m.file, m.start) || m.isStatement() {
		return true
	}
	before, after := m.sides()
	line := strings.TrimSpace(before + string(m.text()) + after)
	isLikeCode := lexicon.EndsWith(line, ";", "{", "}", "(", "):", ");") || strings.Contains(line, " = ") ||
		strings.Contains(line, ":=") || strings.HasPrefix(line, "<") ||
		(lexicon.StartsWith(after, "(") && !lexicon.StartsWith(after, "()"))
	isItem := strings.HasSuffix(line, ",") && len(strings.Fields(line)) <= 3
	return (isLikeCode || isItem) && syntax.WordingAt(m.file, m.start, m.end) < syntax.NearProse
}

// isStatement reports whether the mention's line is no more than a call or an import of it.
func (m mention) isStatement() bool {
	before, after := m.sides()
	words := strings.Fields(strings.TrimLeft(before, "#/*- \t") + "name")
	after = strings.TrimSpace(after)
	isCall := strings.HasPrefix(after, "(") && strings.HasSuffix(after, ")")
	if len(words) == 1 {
		return isCall
	}
	isImport := words[0] == "import" || (len(words) > 3 && words[0] == "from" && words[2] == "import")
	return isImport || (len(words) == 2 && lexicon.Among(words[0], statementWords) && (isCall || after == ""))
}

func (m mention) isOnCommandLine() bool {
	before, _ := m.sides()
	words := strings.Fields(before + string(m.text()))
	// A command may follow its variables, as in "DEBUG=1 make".
	for len(words) > 1 && strings.Index(words[0], "=") > 0 {
		words = words[1:]
	}
	first := words[0]
	return lexicon.Among(first, commandWords) || (strings.HasPrefix(first, "./") && !strings.HasSuffix(first, "/"))
}

// isOwnPath reports whether a path is meant as one of the repository's, and not as an example or
// as the end of a longer one. The target of a link is left to the rule for links.
func (m mention) isOwnPath() bool {
	before, after := m.sides()
	sentence, _ := m.sentence()
	isPart := lexicon.EndsWith(before, "}", ">", "]", ")") || lexicon.StartsWith(after, "{", "<", "[")
	words := plainWords(strings.ToLower(strings.TrimRight(sentence, "` ")))
	isUsed := len(words) > 0 && lexicon.Among(words[len(words)-1], usingWords)
	isMade := !isConfig(m.file.Path) && !isUsed && lexicon.AnyAmong(words, makingWords)
	if isPart || isMade || m.isExample() {
		return false
	}
	if !isWholeProse(m.file) {
		return isConfig(m.file.Path) || !m.isInSample()
	}
	if link, ok := refs.At(m.file, m.start); ok && !refs.IsRemote(link.Path) && hasLinks(m.file.Path) {
		return false
	}
	isLinkText := lexicon.StartsWith(strings.TrimPrefix(after, "`"), "](")
	kind := syntax.ProseKind(m.file, m.start)
	return !isLinkText && (kind != markdown.InCodeBlock || m.isOnCommandLine())
}

func (m mention) isExample() bool {
	before, _ := m.sentence()
	return hasPhrase(strings.ToLower(before), examplePhrases)
}

// isTestedFor reports whether a script asks if a path exists, and so knows that it may not.
func (m mention) isTestedFor() bool {
	before, _ := m.sides()
	before = strings.TrimRight(before, ` "'`)
	return lexicon.EndsWith(before, " -f", " -e", " -d", " -x", " -s", " -rf", " -p", ">", "hashFiles(")
}
