package rename

import (
	"strings"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// wrappedMessages returns a use for each entry of the gettext catalogs that has a message of
// the program, but with a line break inside the old name, where no rule finds it. Such a
// use has no fix, and so holds the message.
func (f *follower) wrappedMessages(uses []Use) []Use {
	type messageInFile struct{ text, path string }
	messages := map[string]*Use{}
	found := map[messageInFile]int{}
	for use := range own(uses) {
		if strings.Contains(use.Within, " ") {
			messages[use.Within] = use
			found[messageInFile{text: use.Within, path: f.belowRoot(use.At().Path)}]++
		}
	}
	if len(messages) == 0 {
		return nil
	}
	var wrapped []Use
	for _, path := range f.ownFiles(syntax.Language.IsCatalog) {
		catalog := f.read(path)
		if catalog == nil {
			continue
		}
		for id := range syntax.MessageIDs(catalog) {
			use := messages[id.Text]
			if use == nil || found[messageInFile{text: id.Text, path: catalog.Path}] >= strings.Count(id.Text, use.Old) {
				continue
			}
			inCatalog := catalog.At(id.Start, id.Start, "")
			inCatalog.Path = f.Prefix + path
			inCatalog.Rule = use.Finding.Rule
			wrapped = append(wrapped, Use{
				Rename: &rules.Rename{
					Old:      use.Old,
					Role:     rules.AsKey,
					Obstacle: "a catalog has this message, with a line break inside the old name",
					Release:  "put that entry on one line, as `msgcat --no-wrap` does",
				},
				Finding: &inCatalog,
				Name:    id.Text,
			})
		}
	}
	return wrapped
}
