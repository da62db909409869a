package terms

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

const releaseByNewName = "rename the other one first, or choose another new name"

// clash returns why the new spelling of a use would become one with a name, a key or a value
// that its file has already, or "".
func (c *fileCheck) clash(at *site, use *rules.Rename) string {
	if use.Role != rules.AsCode && use.Role != rules.AsKey && use.Role != rules.AsKeptKey {
		return ""
	}
	// In a file of an unknown language, a word between two others is more likely prose than a name.
	isProse := at.stretch.Class == syntax.InUnknown && endsWithNameAndMark(at.before, " ") &&
		startsWithMarkAndName(at.after, " ")
	if isProse || !c.mayHave(use) {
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
		offset, taken = syntax.Clash(c.file, use.Old, use.New)
	default:
		offset, taken = syntax.FirstIdentifier(c.file, use.New)
	}
	if !taken {
		return ""
	}
	return quote.Text(use.New) + " is already " + what + " on line " + strconv.Itoa(c.file.Line(offset))
}

// namesByPart holds, for some pieces of text, the names in a file that have that piece.
type namesByPart map[string]map[string]bool

// mayHave reports false if the file surely lacks the new name of a use. All the new names of a term
// share their new words, so one search serves them all, though a header may have thousands.
func (c *fileCheck) mayHave(use *rules.Rename) bool {
	const mostParts = 20
	part := newPart(use.Old, use.New)
	known := rules.Derive(&c.file.Memo, func() namesByPart { return namesByPart{} })
	isSearchable := lexicon.IsName(use.New) && part != "" && utf8.ValidString(part)
	if !isSearchable || (known[part] == nil && len(known) == mostParts) {
		return true
	}
	if known[part] == nil {
		known[part] = namesWith(c.file.Text, part)
	}
	return known[part][use.New]
}

// newPart returns a new name without the start and the end that it shares with the old one.
func newPart(old, replacement string) string {
	for old != "" && replacement != "" && old[0] == replacement[0] {
		old = old[1:]
		replacement = replacement[1:]
	}
	for old != "" && replacement != "" && old[len(old)-1] == replacement[len(replacement)-1] {
		old = old[:len(old)-1]
		replacement = replacement[:len(replacement)-1]
	}
	return replacement
}

// namesWith returns the names in a text that hold a part.
func namesWith(text []byte, part string) map[string]bool {
	names := map[string]bool{}
	for {
		before, after, found := bytes.Cut(text, []byte(part))
		if !found {
			return names
		}
		tail := leading(after, lexicon.IsNameRune)
		names[string(trailing(before, lexicon.IsNameRune))+part+string(tail)] = true
		text = after[len(tail):]
	}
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
