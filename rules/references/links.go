package references

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// hasLinks reports whether the links of a file are checked.
func hasLinks(file string) bool {
	return isDocument(file) && !isForeign(file) && !isRecord(file) && !isSample(file)
}

// A linkJudge says which links of a tree are broken.
type linkJudge struct {
	tree   rules.Tree
	pages  map[string]*page
	sites  map[string]bool // by folder: whether a site is made of its documents
	origin *rules.Origin   // nil until it is needed
}

// A brokenLink is a link of a file with what it fails to reach.
type brokenLink struct {
	link
	file, entry string
	lacksAnchor bool // the entry is there
}

func newLinkJudge(tree rules.Tree) *linkJudge {
	return &linkJudge{tree: tree, pages: map[string]*page{}, sites: map[string]bool{}}
}

func brokenLinks(tree rules.Tree) []rules.Finding {
	j := newLinkJudge(tree)
	files := slices.DeleteFunc(slices.Clone(tree.Focus()), func(file string) bool { return !hasLinks(file) })
	var broken []brokenLink
	if len(tree.Before()) == 0 {
		broken = j.brokenIn(files, func(string, link) bool { return true })
	} else {
		broken = j.brokenByChange(files)
	}
	var entries []string
	for _, b := range broken {
		if !b.lacksAnchor {
			entries = append(entries, b.entry)
		}
	}
	unseen := outOfSight(tree, entries)
	var findings []rules.Finding
	for _, b := range broken {
		file := tree.Read(b.file)
		isExample := isForAgents(b.file) && mention{file: file, start: b.start, end: b.end}.isExample()
		if !unseen[b.entry] && !isExample {
			findings = append(findings, file.At(b.start, b.end, j.messageFor(b)))
		}
	}
	return findings
}

func (j *linkJudge) messageFor(b brokenLink) string {
	if !b.lacksAnchor {
		return fmt.Sprintf("this link leads to %s, which is not there", quote.Text(b.entry))
	}
	message := fmt.Sprintf("%s has no heading or id %s", b.entry, quote.Text("#"+b.anchor))
	if near, ok := suggest.Near(b.anchor, unpackAll(j.page(b.entry).anchors)); ok {
		message += "; did you mean " + quote.Text("#"+near) + "?"
	}
	return message
}

// brokenIn skims all the files, and parses only those with a doubtful link and those whose anchors are asked for.
func (j *linkJudge) brokenIn(files []string, matters func(file string, l link) bool) []brokenLink {
	doubtful := map[string][]link{}
	toParse := map[string]bool{}
	skimmed := j.tree.Summaries("references/links", files, skimPage)
	for i, file := range files {
		for l := range unpackLinks(skimmed[i]) {
			if !matters(file, l) {
				continue
			}
			entry, ok := j.entryOf(file, l)
			switch {
			case !ok:
				continue
			case !j.has(entry):
				toParse[file] = true
			case l.address == "" && isMDX(entry) && !isForAgents(entry):
				continue // Its site may give it any anchor, so a parse would prove nothing.
			case l.anchor != "" && isDocument(entry):
				toParse[entry] = true
			default:
				continue
			}
			doubtful[file] = append(doubtful[file], l)
		}
	}
	parsed := slices.Sorted(maps.Keys(toParse))
	for i, summary := range j.tree.Summaries("references/pages", parsed, summarizePage) {
		j.pages[parsed[i]] = pageOf(summary)
	}
	var broken []brokenLink
	for _, file := range files {
		for _, b := range j.confirmed(file, j.brokenAmong(file, doubtful[file])) {
			if matters(file, b.link) {
				broken = append(broken, b)
			}
		}
	}
	return broken
}

// confirmed returns the broken links that a parse finds around some that were only skimmed.
func (j *linkJudge) confirmed(path string, skimmed []brokenLink) []brokenLink {
	if len(skimmed) == 0 || j.tree.Read(path) == nil || hasNestedFence(j.tree.Read(path)) {
		return nil
	}
	var places []refs.Range
	for _, b := range skimmed {
		places = append(places, refs.Range{Start: b.start, End: b.end})
	}
	slices.SortFunc(places, func(a, b refs.Range) int { return a.Start - b.Start })
	file := j.tree.Read(path)
	return j.brokenAmong(path, linksAmong(file, refs.Links(file, places)))
}

func (j *linkJudge) brokenAmong(file string, links []link) []brokenLink {
	var broken []brokenLink
	for _, l := range links {
		if b, ok := j.follow(file, l); ok {
			broken = append(broken, b)
		}
	}
	return broken
}

// entryOf returns the file or folder that a link leads to, unless that is outside the tree.
func (j *linkJudge) entryOf(file string, l link) (entry string, ok bool) {
	switch {
	case l.address != "":
		entry = path.Clean(l.path)
	case l.path != "":
		entry = path.Join(path.Dir(file), l.path)
	default:
		return file, true
	}
	// A link that climbs out of the tree may lead to a page of its host, as "../../issues" does.
	return entry, fs.ValidPath(entry) && (l.address == "" || j.isOwn(l))
}

func (j *linkJudge) has(entry string) bool { return j.tree.Has(entry) || len(j.tree.Under(entry)) > 0 }

// follow reports whether a link of a file is broken.
func (j *linkJudge) follow(file string, l link) (brokenLink, bool) {
	entry, ok := j.entryOf(file, l)
	b := brokenLink{link: l, file: file, entry: entry}
	if !ok {
		return b, false
	}
	if j.tree.Has(b.entry) {
		b.lacksAnchor = true
		return b, l.anchor != "" && j.lacksAnchor(entry, l)
	}
	return b, !j.has(entry) && (l.address != "" || !j.mayLeadElsewhere(b))
}

func (j *linkJudge) lacksAnchor(file string, l link) bool {
	onSite := l.address == "" && j.isOnSite(file)
	return j.page(file).lacks(l.anchor, onSite) && !j.sharesLabels(file) && (!onSite || !j.mayGainAnchors(file))
}

// isOwn reports whether a link with a host leads to the default branch of this repository.
func (j *linkJudge) isOwn(l link) bool {
	if j.origin == nil {
		origin := j.tree.Origin()
		j.origin = &origin
	}
	isDefault := l.branch == "HEAD" || j.origin.DefaultBranch == "" || l.branch == j.origin.DefaultBranch
	return isDefault && l.address == j.origin.Address
}

func (j *linkJudge) page(file string) *page {
	found, ok := j.pages[file]
	if !ok {
		found = &page{}
		if isDocument(file) && j.tree.Read(file) != nil {
			found = pageOf(summarizePage(j.tree.Read(file)))
		}
		j.pages[file] = found
	}
	return found
}
