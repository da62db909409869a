package terms

import (
	"strconv"

	"github.com/driftvet/driftvet/internal/lexicon"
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
	if len(c.file.Text) < smallFile || !lexicon.IsName(name) {
		return true
	}
	t := c.terms[at.matches[0].Term]
	known := rules.Derive(&c.file.Memo, func() newNamesInFile { return newNamesInFile{} })
	found := known[t]
	if found == nil {
		found = map[string]bool{}
		known[t] = found
		end := 0
		for _, match := range t.inNewNames().Find(c.file.Text) {
			if match.Start >= end {
				start := match.Start - len(trailing(c.file.Text[:match.Start], lexicon.IsNameRune))
				end = match.Start + len(leading(c.file.Text[match.Start:], lexicon.IsNameRune))
				found[string(c.file.Text[start:end])] = true
			}
		}
	}
	// An ending may have changed the words, as in "companies".
	return found[name] || !at.name.showsWords.of(name, func() bool { return t.inNewNames().Surely([]byte(name)) })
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
