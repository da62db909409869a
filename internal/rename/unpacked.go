package rename

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// followUnpacked holds a name that is unpacked from a dependency's object, as in
// "const {gate} = library". It reports whether the use is such a one.
func (f *follower) followUnpacked(file *rules.File, use *Use) bool {
	const longestPattern = 400
	at := use.span()
	_, rest, _ := bytes.Cut(file.Text[at.End:min(len(file.Text), at.End+longestPattern)], []byte("}"))
	if use.Role != rules.AsCode || !lexicon.StartsWith(bytes.TrimSpace(rest), "=") {
		return false // which spares nearly all uses the parser
	}
	name := syntax.NodeAt(file, at.Start)
	if name == nil {
		return false
	}
	pattern := name.Parent
	if pattern.Is(syntax.Entry, syntax.Assign) && pattern.Left == name {
		pattern = pattern.Parent
	}
	if !pattern.Is(syntax.Mapping) || !pattern.Parent.Is(syntax.Assign) || pattern.Parent.Left != pattern {
		return false
	}
	source := pattern.Parent.Right.Unwrap()
	for source.Is(syntax.Member) {
		source = source.Left
	}
	lender := f.index.LenderOf(file, string(source.Text()))
	if lender != "" {
		use.hold("it is taken from "+quote.Text(lender), releaseByKeep)
	}
	return lender != ""
}
