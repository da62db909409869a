package references

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A departure is the latest commit that took a file away, or a file from below a folder.
type departure struct {
	commit int
	to     string // where it went, if that is known
}

// A pathJudge says which mentions of paths are stale.
type pathJudge struct {
	*past
	tree       rules.Tree
	index      *refs.Index
	departures map[string]departure
	lastNames  map[string]bool // of those
}

// A stalePath is a mention, as it is written, of an entry that is gone.
type stalePath struct {
	file, written string
	base          string // the folder that it starts from
	entry         string
}

func stalePaths(tree rules.Tree) []rules.Finding {
	p := pastOf(tree)
	if len(p.commits) == 0 {
		return nil
	}
	s := surveyOf(tree)
	j := &pathJudge{past: p, tree: tree, index: refs.NewIndex(tree.Under("."), tree.Read)}
	j.listDepartures()
	var suspects []stalePath
	var entries []string
	for i, file := range s.files {
		for written := range unpackAll(s.paths[i]) {
			suspect, ok := j.resolve(file, written)
			if ok && isChecked(tree, file) && !j.isMadeAtRunTime(suspect, s) {
				suspects = append(suspects, suspect)
				entries = append(entries, suspect.entry)
			}
		}
	}
	var findings []rules.Finding
	unseen := outOfSight(tree, entries)
	for _, suspect := range suspects {
		if !unseen[suspect.entry] {
			findings = append(findings, j.findingsFor(suspect)...)
		}
	}
	return findings
}

// outOfSight reports, for each path that the tree lacks, whether it may be there for a reader all
// the same: it is ignored, as what a build makes is, or lies in a submodule or behind a link.
func outOfSight(tree rules.Tree, entries []string) map[string]bool {
	if len(entries) == 0 {
		return nil
	}
	submodules := refs.Submodules(tree.Read(".gitmodules"))
	unseen := map[string]bool{}
	for i, isIgnored := range tree.Ignored(entries) {
		for above := entries[i]; above != "."; above = path.Dir(above) {
			if isIgnored || slices.Contains(submodules, above) || tree.Has(above) {
				unseen[entries[i]] = true
			}
		}
	}
	return unseen
}

func (j *pathJudge) listDepartures() {
	j.departures = map[string]departure{}
	j.lastNames = map[string]bool{}
	for commit := range j.commits {
		for lost := range j.losses(commit) {
			if lost.old != lost.new {
				j.addDeparture(commit, lost.old, lost.new)
			}
		}
	}
}

// addDeparture notes that of a file and its folders. A folder has moved only if no two of its files went apart.
func (j *pathJudge) addDeparture(commit int, from, to string) {
	for from != "" {
		known, isKnown := j.departures[from]
		switch {
		case !isKnown:
			j.departures[from] = departure{commit: commit, to: to}
			j.lastNames[path.Base(from)] = true
		case known.commit != commit || known.to == to:
			return
		default:
			j.departures[from] = departure{commit: commit}
		}
		if path.Base(from) != path.Base(to) {
			to = ""
		}
		from = folderOf(from)
		to = folderOf(to)
	}
}

// folderOf is path.Dir for a clean path, but gives "" for the root.
func folderOf(entry string) string { return entry[:max(strings.LastIndexByte(entry, '/'), 0)] }

// resolve follows a path from its file's folder and each one above. It must lead to something
// that has gone, and to nothing that is there.
func (j *pathJudge) resolve(file, written string) (stalePath, bool) {
	if !j.lastNames[path.Base(written)] {
		return stalePath{}, false
	}
	found := stalePath{file: file, written: written}
	for base := path.Dir(file); ; base = path.Dir(base) {
		entry := path.Join(base, written)
		if j.index.Has(entry) {
			return stalePath{}, false
		}
		// "./tool" may as well be a program that was built, so it needs an extension.
		isBare := !strings.ContainsAny(strings.TrimLeft(path.Clean(written), "./"), "./")
		_, gone := j.departures[entry]
		if gone && found.entry == "" && !isBare {
			found.base = base
			found.entry = entry
		}
		if base == "." {
			return found, found.entry != ""
		}
	}
}

// isMadeAtRunTime reports whether a path may be one that a program makes or looks for wherever it
// runs, and that was only committed for a while. Such a file is no source file.
func (j *pathJudge) isMadeAtRunTime(stale stalePath, s *survey) bool {
	top, _, _ := strings.Cut(stale.entry, "/")
	if strings.HasPrefix(top, ".") && !j.index.Has(top) {
		return true
	}
	name := path.Base(stale.entry)
	// A coding agent knows a folder such as ".claude/commands", whether or not it has anything in it.
	if lexicon.Among(folderOf(stale.entry), agentTools) && lexicon.Among(name, agentFolders) {
		return true
	}
	isData := path.Ext(name) != "" && !syntax.ByPath(name).IsCode()
	return isData && !isConfig(stale.file) && j.whereIs(stale.entry) == "" && s.uses(name)
}

func (j *pathJudge) findingsFor(stale stalePath) []rules.Finding {
	file := j.tree.Read(stale.file)
	if file == nil {
		return nil
	}
	commit := j.departures[stale.entry].commit
	var mentions []mention
	for _, ref := range mentionsByPath(file)[stale.written] {
		m := mention{file: file, start: ref.Start, end: ref.End}
		if m.isTestedFor() || j.leadsElsewhere(m, ref) {
			return nil
		}
		mentions = append(mentions, m)
	}
	var findings []rules.Finding
	for _, m := range mentions {
		if j.stoodBefore(commit, m, stale.entry) && m.isOwnPath() && m.isOfPresent() {
			findings = append(findings, j.findingFor(stale, m))
		}
	}
	return findings
}

func mentionsByPath(file *rules.File) map[string][]refs.Reference {
	type byPath map[string][]refs.Reference
	return rules.Derive(&file.Memo, func() byPath {
		found := byPath{}
		for ref := range pathMentions(file, proseOf(file)) {
			found[ref.Path] = append(found[ref.Path], ref)
		}
		return found
	})
}

// leadsElsewhere reports whether a path is right with something that it leaves out, such as its extension.
func (j *pathJudge) leadsElsewhere(m mention, ref refs.Reference) bool {
	file := m.file
	leads := j.index.Resolve(file, ref).Leads
	// People leave out the first folders of a path, as in "src/lib.rs" for that of any crate.
	isShortened := !isConfig(file.Path) && hasEnding(j.tree, "/"+ref.Path)
	return leads == refs.Tree || leads == refs.Outside || (isShortened && !m.isOnCommandLine())
}

func (j *pathJudge) findingFor(stale stalePath, m mention) rules.Finding {
	commit := j.describe(j.departures[stale.entry].commit)
	written := quote.Text(stale.written)
	to := j.whereIs(stale.entry)
	if to == "" {
		const format = "%s was removed by %s; name what took its place, or take this out"
		return m.file.At(m.start, m.end, fmt.Sprintf(format, written, commit))
	}
	replacement := stale.respelled(to, isConfig(stale.file))
	message := fmt.Sprintf("%s was moved by %s; it is %s now", written, commit, quote.Text(replacement))
	finding := m.file.At(m.start, m.end, message)
	finding.Replacement = replacement
	// Any other character may need quotes or an escape where the path stands.
	if refs.PathAt(&rules.File{Text: []byte(replacement)}, 0, 1).Path == replacement {
		finding.Fix = &rules.Fix{Edits: []rules.Edit{m.file.Edit(m.start, m.end, replacement)}}
	}
	return finding
}

// whereIs follows an entry through all its moves. It returns "" if they end in a deletion.
func (j *pathJudge) whereIs(entry string) string {
	for latest := len(j.commits); !j.index.Has(entry); {
		next, ok := j.departures[entry]
		if !ok || next.commit >= latest || next.to == "" {
			return ""
		}
		entry = next.to
		latest = next.commit
	}
	return entry
}

// respelled returns a path in the manner of the stale one. A person finds a path from the root
// sooner than one that climbs, but a tool starts where it did before.
func (s stalePath) respelled(entry string, forTool bool) string {
	relative, _ := filepath.Rel(s.base, entry) // Two paths below one root always have a way between them.
	spelled := filepath.ToSlash(relative)
	climbs := strings.HasPrefix(spelled, "../")
	switch {
	case climbs && !forTool && !strings.HasPrefix(s.written, "."):
		spelled = entry
	case !climbs && strings.HasPrefix(s.written, "./"):
		spelled = "./" + spelled
	}
	if strings.HasSuffix(s.written, "/") {
		spelled += "/"
	}
	return spelled
}
