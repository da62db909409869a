package terms

import (
	"strconv"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

const releaseByNewName = "rename the other one first, or choose another new name"

// clash returns why the new spelling of a use would become one with a name, a key or a value
// that its file has already, or "". If only one function's local is in the way, it unties that use.
func (c *fileCheck) clash(at *site, use *rules.Rename) string {
	if use.Role != rules.AsCode && use.Role != rules.AsKey && use.Role != rules.AsKeptKey {
		return ""
	}
	// In a file of an unknown language, a word between two others is more likely prose than a name.
	isProse := at.stretch.Class == syntax.InUnknown && endsWithNameAndMark(at.before, " ") &&
		startsWithMarkAndName(at.after, " ")
	if isProse || !c.mayHave(at, use.New) {
		return ""
	}
	var offset int
	var taken bool
	what := "a name"
	switch {
	case c.language.IsData(), at.stretch.Class == syntax.InString && !isAttributeName(at):
		offset, taken = c.twinOf(at, use)
		what = "beside it,"
	case at.stretch.Class == syntax.InCode && at.oneWord:
		var clash syntax.Clash
		clash, taken = syntax.ClashAt(c.file, at.start, use.Old, use.New)
		offset = clash.Offset
		if taken && clash.IsLocal {
			use.Role = rules.AsWords // it stays, and nothing else depends on that
		}
	default:
		offset, taken = syntax.FirstIdentifier(c.file, use.New)
	}
	if !taken {
		return ""
	}
	return quote.Text(use.New) + " is already " + what + " on line " + strconv.Itoa(c.file.Line(offset))
}

// newNamesInFile holds, by term, the names in a file that have the term's new words.
type newNamesInFile map[*term]map[string]bool

// mayHave reports false if the file surely lacks a new name. All the new names of a term share
// its new words, so one quick search serves them all, though a header may have thousands.
func (c *fileCheck) mayHave(at *site, name string) bool {
	const smallFile = 2 << 10 // to search it for each name costs no more
	if len(c.file.Text) < smallFile || len(name) > longestName || !lexicon.IsName(name) {
		return true
	}
	t := c.terms[at.matches[0].Term]
	known := rules.Derive(&c.file.Memo, func() newNamesInFile { return newNamesInFile{} })
	found := known[t]
	if found == nil {
		found = namesHolding(t.inNewNames(), c.file.Text)
		known[t] = found
	}
	// An ending may have changed the words, as in "companies".
	return found[name] || !at.name.showsWords.of(name, func() bool { return t.inNewNames().Surely([]byte(name)) })
}

// namesHolding returns the names in a text that hold one of some terms. It may leave out one past longestName.
func namesHolding(terms *phrase.Set, text []byte) map[string]bool {
	names := map[string]bool{}
	terms.EachStart(text, func(_, at int) bool {
		start := at - len(trailing(text[max(0, at-longestName):at], lexicon.IsNameRune))
		end := at + len(leading(text[at:min(len(text), at+longestName)], lexicon.IsNameRune))
		if end-start <= longestName && !names[string(text[start:end])] {
			names[string(text[start:end])] = true
		}
		return true
	})
	return names
}

// isAttributeName reports whether a string names a member, as that of getattr(order, "name") does.
func isAttributeName(at *site) bool {
	call := at.before[:len(at.before)-len(trailing(at.before, func(r rune) bool { return r != '(' }))]
	return lexicon.EndsWith(call, "getattr(", "setattr(", "hasattr(")
}

// literalsByText holds, for each text that has been asked for, where it is a whole string
// or key. Those offsets are by the start of the mapping, switch or statement that has it.
type literalsByText map[string]map[int]int

// twinOf returns a string or key that is spelled as a use would be, in the same mapping, switch
// or statement. Two entries would then become one, and so would two values that the code tells apart.
func (c *fileCheck) twinOf(at *site, use *rules.Rename) (offset int, ok bool) {
	known := rules.Derive(&c.file.Memo, func() literalsByText { return literalsByText{} })
	twins, searched := known[use.New]
	if !searched {
		twins = map[int]int{}
		for start := range lexicon.Occurrences(c.file.Text, use.New) {
			if holder, ok := c.holderOf(start, use.New); ok {
				twins[holder] = start
			}
		}
		known[use.New] = twins
	}
	if len(twins) == 0 {
		return 0, false
	}
	holder, isWhole := c.holderOf(at.start, use.Old)
	offset, ok = twins[holder]
	return offset, ok && isWhole
}

// holderOf returns the start of what holds the string or key at an offset, if that has just the given text.
func (c *fileCheck) holderOf(offset int, text string) (start int, ok bool) {
	if !c.language.IsData() && syntax.At(c.file, offset).Class != syntax.InString {
		return 0, false
	}
	node := syntax.NodeAt(c.file, offset)
	if !node.Is(syntax.Literal) || string(node.Content()) != text {
		return 0, false
	}
	isEntry := node.Parent.Is(syntax.Entry)
	switch {
	case isEntry && node.Parent.Left == node && node.Parent.Parent != nil:
		return node.Parent.Parent.Start, true
	case c.language.IsData():
		return 0, node.KeyUse() != syntax.NoKey // as in TOML, whose tables are no nodes
	case node.Statement.Keyword == "case":
		return startOf(node.Statement.Parent), true
	}
	return startOf(node.Statement), !isEntry
}
