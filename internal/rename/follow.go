package rename

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// followAll ties uses to the files, folders and headings that they lead to. While a file is
// parsed, it also notes the members that a renamed one would clash with, and returns those.
func (f *follower) followAll(uses []Use) []rival {
	var paths []string
	byFile := map[string][]*Use{}
	for i := range uses {
		at := uses[i].At()
		if at.Line == 0 {
			continue
		}
		path := f.belowRoot(at.Path)
		if byFile[path] == nil {
			paths = append(paths, path)
		}
		byFile[path] = append(byFile[path], &uses[i])
	}
	// Where imports bring in no names, only a use in a path or a string can lead anywhere.
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return syntax.ByPath(path).Conventions().ImportsText && !slices.ContainsFunc(byFile[path], (*Use).mayBePath)
	})
	type result struct {
		anchors []*anchorChange
		rivals  []rival
	}
	results := gather(f, paths, func(file *rules.File) result {
		uses := byFile[file.Path]
		slices.SortStableFunc(uses, func(a, b *Use) int { return a.span().Start - b.span().Start })
		for _, use := range uses {
			if use.Finding.End.Offset <= len(file.Text) {
				f.follow(file, use)
			}
		}
		return result{anchors: changedAnchors(file, uses), rivals: rivalsOf(file, uses)}
	})
	changes := anchorChanges{}
	var rivals []rival
	for i, r := range results {
		changes.add(paths[i], r.anchors)
		rivals = append(rivals, r.rivals...)
	}
	f.mendLinks(changes, byFile)
	return rivals
}

// Adopt makes a use of each plain word in a document, since a link or a heading may depend on it.
// [Decisions.Attach] undoes that for the others.
func Adopt(findings []rules.Finding) {
	for i := range findings {
		f := &findings[i]
		if f.Rename == nil && f.Term != "" && f.Fix != nil && isDocument(f.Path) {
			f.Rename = &rules.Rename{Old: f.Text, New: f.Replacement}
		}
	}
}

func (f *follower) edit(file *rules.File, at refs.Range, text string) rules.Edit {
	edit := file.Edit(at.Start, at.End, text)
	edit.Path = f.Prefix + edit.Path
	return edit
}

func (u *Use) span() refs.Range {
	return refs.Range{Start: u.Finding.Start.Offset, End: u.Finding.End.Offset}
}

// awaitsTree reports whether a use has no fix only because its file alone does not show where it leads.
func (u *Use) awaitsTree() bool {
	return u.Obstacle == refs.BecausePath || u.Obstacle == refs.BecauseLink || u.Obstacle == refs.BecauseModule
}

func (u *Use) mayBePath() bool { return u.awaitsTree() || u.OrFile || u.Within != "" }

// setEdit gives a use the fix that it was waiting for, or another. It leaves any other obstacle in place.
func (u *Use) setEdit(file *rules.File, edit rules.Edit) {
	if u.awaitsTree() {
		u.Finding.Message, _, _ = strings.Cut(u.Finding.Message, "; no fix, as "+u.Obstacle)
		u.Obstacle = string(frozen.Of(file))
	}
	if u.Obstacle == "" {
		u.Finding.Fix = &rules.Fix{Edits: []rules.Edit{edit}}
	}
}

// respell has a use spell a text in place of its own.
func (f *follower) respell(file *rules.File, use *Use, text string) {
	if use.Finding.Fix != nil && text == use.Finding.Replacement {
		use.Finding.Fix.Safe = false
		return
	}
	use.New = strings.Replace(use.New, use.Finding.Replacement, text, 1)
	use.Finding.Replacement = text
	use.setEdit(file, f.edit(file, use.span(), text))
}

// decideAs takes a use from its own name, and has it share the decision for another.
func (u *Use) decideAs(name string, role rules.Role) {
	u.Name = name
	u.Role = role
	u.Key = ""
	u.Within = ""
	u.Ties = nil
	u.Borrowed = false
}

// hold keeps a use's name as it is everywhere.
func (u *Use) hold(reason, release string) {
	u.Role = rules.AsCode
	u.Obstacle = reason
	u.Release = release
}

func (f *follower) follow(file *rules.File, use *Use) {
	use.OrFile = false // from here on, that is known
	use.goShape = goShapeOf(file, use)
	at := use.span()
	ref, isSpelledOut := refs.At(file, at.Start)
	switch {
	case isSpelledOut && ref.Fragment.Holds(at.Start):
		return // see mendLinks
	case isSpelledOut && f.followSpelledOut(file, use, ref):
		return
	case !use.awaitsTree() && (f.followLoan(file, use) || f.followUnpacked(file, use)):
		return
	}
	f.followText(file, use)
}

const releaseByKeep = "spare it with --keep"

// followSpelledOut is for a use in an import, a declaration or a link. It reports whether that settles it.
func (f *follower) followSpelledOut(file *rules.File, use *Use, ref refs.Reference) bool {
	at := use.span()
	target := f.index.Resolve(file, ref)
	entries := target.EntriesAt(at.Start)
	// The path of an import may be made of identifiers, which the program uses elsewhere too.
	isIdentifier := ref.Form == refs.Declaration || (ref.Form == refs.Import && !ref.IsQuoted(file))
	switch {
	case target.Leads == refs.Unknown:
		use.hold(quote.Text(ref.Path)+" may be a dependency or a file of this tree", releaseByHand)
	case target.Leads == refs.Outside && ref.Form == refs.Declaration:
		use.hold("the package is named after the address of its module", releaseByHand)
	case target.Leads == refs.Outside && ref.Holds(at.Start):
		use.disown("it leads out of this tree")
	case len(entries) > 0 && isIdentifier:
		f.tie(file, use, entries)
	case len(entries) > 0:
		f.lead(file, use, entries, rules.AsCode)
	case isIdentifier:
		isOwn := ref.Form == refs.Declaration || (target.Leads != refs.Nowhere && !ref.NamesOnlyFiles(file))
		if f.followLoan(file, use) {
			return true
		}
		if isOwn && use.awaitsTree() {
			f.respell(file, use, use.Finding.Replacement)
		}
	case !ref.Holds(at.Start):
		return false
	case ref.Form == refs.Import:
		use.Apart = "it leads to no file of that name"
	default:
		f.leadNowhere(file, use)
	}
	return true
}

// followLoan reports whether a use is of a dependency's name, and if so keeps it as it is.
func (f *follower) followLoan(file *rules.File, use *Use) bool {
	loan, ok := f.index.LoanAt(file, use.span())
	switch {
	case !ok:
		return false
	case loan.Qualified:
		use.disown("it belongs to " + quote.Text(loan.From))
	case syntax.At(file, use.span().Start).Class != syntax.InCode:
		return false
	default:
		use.hold("it is taken from "+quote.Text(loan.From), releaseByKeep)
		use.foreign = true
	}
	return true
}

// followText is for a use that may be part of a path in a string, a comment, a config or prose.
func (f *follower) followText(file *rules.File, use *Use) {
	at := use.span()
	ref := refs.PathAt(file, at.Start, at.End)
	target := f.index.Resolve(file, ref)
	isRequired := target.Leads != refs.Tree && !strings.Contains(use.Old, " ") && f.index.IsRequired(file, ref)
	if isRequired || f.index.NamesPackage(file, ref) {
		use.disown("it is the name of a package")
		return
	}
	entries := target.EntriesAt(at.Start)
	isAddress := target.Leads == refs.Outside || (len(entries) == 0 && f.index.InModuleAddress(ref, at.Start))
	isRoute := strings.HasPrefix(ref.Path, "/") && use.Role != rules.AsCode
	if !ref.Holds(at.Start) || (len(entries) == 0 && !use.awaitsTree() && !isRoute && !isAddress) {
		return
	}
	stretch := syntax.At(file, at.Start)
	language := syntax.LanguageAt(file, at.Start)
	if stretch.Class == syntax.InCode && language.IsCode() && !language.Conventions().BareText && !use.awaitsTree() {
		return // it is an identifier
	}
	inProgram := !syntax.Detect(file).IsProse() && stretch.Class != syntax.InComment &&
		stretch.Class != syntax.InMarkup && !syntax.IsDocstring(file, stretch)
	role := rules.AsMention
	if inProgram || language.ListsPaths(lineBefore(file, at.Start)) {
		role = rules.AsCode
	}
	isSure := target.Leads == refs.Tree
	switch reason := frozen.Of(file); {
	case isAddress:
		use.disown("it is in an address that others know")
	case reason != "" && (!isSure || reason == frozen.Patch || reason == frozen.Backup):
	case len(entries) > 0 && (use.awaitsTree() || isSure):
		f.lead(file, use, entries, role)
	case use.awaitsTree(), len(entries) == 0 && inProgram:
		f.leadNowhere(file, use)
	case inProgram && use.Role != rules.AsKey && (!ref.IsOneWord() || ref.StandsAlone(file, stretch)):
		f.tie(file, use, slices.DeleteFunc(entries, f.isUnlikelyLoaded))
	}
}

func lineBefore(file *rules.File, offset int) []byte {
	start, _ := file.LineBounds(offset)
	return file.Text[start:offset]
}

// isUnlikelyLoaded reports whether an entry stays, and a name alone is too little to hold anything back for it.
func (f *follower) isUnlikelyLoaded(path string) bool {
	e := f.entries[path]
	return e == nil || (e.uses[0].Obstacle != "" && syntax.ByPath(path).IsProse())
}

// tie has the name of a use change together with those of some files or folders.
func (f *follower) tie(file *rules.File, use *Use, entries []string) {
	if len(entries) == 0 {
		return
	}
	use.Role = max(use.Role, rules.AsCode)
	use.Borrowed = false
	text := use.Finding.Replacement
	for _, path := range entries {
		e := f.entries[path]
		if e == nil {
			use.hold("it stands for "+path+", which keeps its name", releaseByHand)
			return
		}
		use.Ties = append(use.Ties, nameOfEntry(path))
		if spelled, ok := e.spelling(string(file.Text[use.span().Start:use.span().End])); ok {
			text = spelled
		}
	}
	if text != "" {
		f.respell(file, use, text)
	}
}

// lead has a use in a path change if the files or folders that it leads to move, and only then.
func (f *follower) lead(file *rules.File, use *Use, entries []string, role rules.Role) {
	moving := slices.IndexFunc(entries, func(path string) bool { return f.entries[path] != nil })
	if moving < 0 {
		use.Apart = "it leads to " + entries[0] + ", which keeps its name"
		return
	}
	use.decideAs(nameOfEntry(entries[moving]), role)
	if role != rules.AsCode {
		entries = entries[moving : moving+1] // a mention is no reason to tie files to each other
	}
	f.tie(file, use, entries)
	use.Role = role
}

// leadNowhere treats a path that leads to no file as a key: it may be a route, or name what the program writes.
func (f *follower) leadNowhere(file *rules.File, use *Use) {
	if frozen.Of(file) != "" || (use.Stays != nil && syntax.Detect(file).IsProse()) {
		return
	}
	old := string(file.Text[use.span().Start:use.span().End])
	use.decideAs("path "+old, rules.AsKey)
	use.Key = "it is in a path that leads to no file of this tree"
	f.respell(file, use, use.Finding.Replacement)
}
