package rename

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

func isDocument(path string) bool {
	language := syntax.ByPath(path)
	return language.IsProse() || language == syntax.HTML
}

// isLinkedByID reports whether links name the places in a document by their ids.
// In reStructuredText they use a section's title or label.
func isLinkedByID(path string) bool {
	language := syntax.ByPath(path)
	return language == syntax.Markdown || language == syntax.HTML || language == syntax.AsciiDoc
}

// An anchorChange is the new id that some uses would give to a heading or an anchor.
type anchorChange struct {
	oldID, id string
	uses      []*Use
}

// anchorChanges holds the changes by old id, in lower case, and then by document.
type anchorChanges map[string]map[string]*anchorChange

func (changes anchorChanges) add(document string, more []*anchorChange) {
	for _, change := range more {
		id := strings.ToLower(change.oldID)
		if changes[id] == nil {
			changes[id] = map[string]*anchorChange{}
		}
		changes[id][document] = change
	}
}

// changedAnchors returns those that the fixes of a document would change.
func changedAnchors(file *rules.File, uses []*Use) []*anchorChange {
	if !isLinkedByID(file.Path) {
		return nil
	}
	anchors := refs.Anchors(file)
	byAnchor := make([][]*Use, len(anchors))
	var editors []*Use
	var splices []textfile.Splice
	for i, anchor := range anchors {
		for _, use := range within(uses, anchor.Range) {
			if use.Finding.Fix == nil || use.Stays != nil || use.Apart != "" {
				continue
			}
			byAnchor[i] = append(byAnchor[i], use)
			editors = append(editors, use)
			for _, edit := range use.Finding.Fix.Edits {
				splices = append(splices, textfile.Splice{Start: edit.Start.Offset, End: edit.End.Offset, Text: edit.New})
			}
		}
	}
	if len(splices) == 0 {
		return nil
	}
	slices.SortFunc(splices, func(a, b textfile.Splice) int { return a.Start - b.Start })
	splices = slices.CompactFunc(splices, func(a, b textfile.Splice) bool { return a.Start < b.End && b.Start < a.End })
	after := refs.Anchors(&rules.File{Path: file.Path, Text: textfile.Spliced(file.Text, 0, len(file.Text), splices)})
	var changes []*anchorChange
	for i := range min(len(anchors), len(after)) {
		if anchors[i].ID == after[i].ID {
			continue
		}
		change := &anchorChange{oldID: anchors[i].ID, id: after[i].ID, uses: byAnchor[i]}
		if len(change.uses) == 0 {
			change.uses = editors // it is numbered after other headings with its text
		}
		changes = append(changes, change)
	}
	return changes
}

// within returns the uses that start in a range. They must be in order.
func within(uses []*Use, at refs.Range) []*Use {
	startsAt := func(use *Use, offset int) int { return use.span().Start - offset }
	first, _ := slices.BinarySearchFunc(uses, at.Start, startsAt)
	end, _ := slices.BinarySearchFunc(uses, at.End, startsAt)
	return uses[first:max(first, end)]
}

// mendLinks is for the links in which no search finds a term, or which need more than its
// new name: #daypassprice for the heading dayPassPrice, day%20pass.md, and URLs.
func (f *follower) mendLinks(changes anchorChanges, byFile map[string][]*Use) {
	cues := f.cuesOfHiddenLinks()
	if len(changes) == 0 && len(cues) == 0 {
		return
	}
	for _, path := range f.Files {
		if !isDocument(path) || refs.IsVendored(path) || (len(cues) == 0 && !isLinkedByID(path)) {
			continue
		}
		file := f.read(path)
		isInText := func(cue string) bool { return bytes.Contains(file.Text, []byte(cue)) }
		if file == nil || (!changes.mayBeIn(file.Text) && !slices.ContainsFunc(cues, isInText)) {
			continue
		}
		for _, link := range refs.In(file) {
			if link.Form == refs.Link || link.Form == refs.Include {
				f.mendLink(file, link, changes, byFile[path])
			}
		}
	}
}

// cuesOfHiddenLinks returns texts of which a document holds one if it has such a link to a file that moves.
func (f *follower) cuesOfHiddenLinks() []string {
	if len(f.entries) == 0 {
		return nil
	}
	var cues []string
	if f.index.HasAddress() {
		cues = append(cues, "://")
	}
	for _, e := range f.entries {
		name := path.Base(e.path)
		if refs.Escape(name) != name || len([]rune(name)) != len(name) {
			return append(cues, "%")
		}
	}
	return cues
}

// mayBeIn reports whether a text has one of the old ids after a "#".
func (changes anchorChanges) mayBeIn(text []byte) bool {
	const longestID = 300
	for {
		_, rest, found := bytes.Cut(text, []byte("#"))
		if !found {
			return false
		}
		text = rest
		id := rest[:min(len(rest), longestID)]
		end := bytes.IndexAny(id, " \t\r\n)>\"'[,")
		if end >= 0 {
			id = id[:end]
		}
		if changes[strings.ToLower(refs.FileOf(strings.ReplaceAll(string(id), `\`, "")))] != nil {
			return true
		}
	}
}

func (f *follower) mendLink(file *rules.File, link refs.Reference, changes anchorChanges, uses []*Use) {
	if refs.IsRemote(link.Path) && (!f.Checked(f.Prefix+file.Path) || frozen.Of(file) != "") {
		return // the project builds and reads as before without that edit, so it holds nothing back
	}
	target := f.index.Resolve(file, link)
	for _, step := range target.Steps {
		e := f.entries[step.Entries[0]]
		written := refs.Unescape(string(file.Text[step.Start:step.End]))
		if e != nil && len(within(uses, step.Range)) == 0 {
			f.addEdit(e.uses[0], file, f.edit(file, step.Range, refs.Escape(e.respelled(written))))
		}
	}

	id := strings.ToLower(link.Anchor(file))
	document := f.index.PageOf(target)
	change := changes[id][document]
	if change == nil {
		return
	}
	name := document + "#" + id
	for _, use := range change.uses {
		if use.Role == rules.AsWords {
			use.decideAs(name, rules.AsCode)
		}
		use.Role = max(use.Role, rules.AsCode)
		use.Ties = append(use.Ties, change.uses[0].Name)
		if use.Finding.Fix != nil {
			use.Finding.Fix.Safe = false
		}
	}
	edit := f.edit(file, link.Fragment, change.id)
	f.addEdit(change.uses[0], file, edit)
	for _, use := range within(uses, link.Fragment) {
		use.decideAs(change.uses[0].Name, rules.AsCode)
		use.setEdit(file, edit)
	}
}

// addEdit makes an edit in some file part of a use's fix, or holds the use if the run may not edit that file.
func (f *follower) addEdit(use *Use, file *rules.File, edit rules.Edit) {
	switch {
	case use.Finding.Fix == nil:
	case !f.Checked(edit.Path):
		use.hold(file.Path+" links to it, and is not in this run", "take that file into the run")
	case frozen.Of(file) != "":
		use.hold(file.Path+" links to it, and is never rewritten", releaseByHand)
	default:
		use.Finding.Fix.Edits = append(use.Finding.Fix.Edits, edit)
	}
}
