package references

import (
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"

	"github.com/driftvet/driftvet/internal/quote"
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
		// The file may have been saved again since its links were read.
		if unseen[b.entry] || file == nil || b.end > len(file.Text) {
			continue
		}
		if !isForAgents(b.file) || !(mention{file: file, start: b.start, end: b.end}).isExample() {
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
	if near, ok := suggest.Nearest(b.anchor, slices.Collect(unpackAll(j.page(b.entry).anchors))); ok {
		message += "; did you mean " + quote.Text("#"+near) + "?"
	}
	return message
}

// brokenIn skims all the files, and parses only those with a doubtful link and those whose anchors are asked for.
func (j *linkJudge) brokenIn(files []string, matters func(file string, l link) bool) []brokenLink {
	doubtful := map[string][]link{}
	toParse := map[string]bool{}
	skimmed := j.tree.Summaries("references/links", files, skimPage)
	// A site's generator may add any anchor to these, so a parse would prove nothing.
	openEnded := map[string]bool{}
	for i, file := range files {
		includes := unpack(&skimmed[i]) == "true"
		openEnded[file] = includes && !isForAgents(file) && (isMDX(file) || j.makesSite(path.Dir(file)))
	}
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
			case l.address == "" && openEnded[entry]:
				continue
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
		if len(j.brokenAmong(file, slices.Values(doubtful[file]))) > 0 {
			exact := j.brokenAmong(file, unpackLinks(j.page(file).links))
			exact = slices.DeleteFunc(exact, func(b brokenLink) bool { return !matters(file, b.link) })
			broken = append(broken, exact...)
		}
	}
	return broken
}

func (j *linkJudge) brokenAmong(file string, links iter.Seq[link]) []brokenLink {
	var broken []brokenLink
	for l := range links {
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
		lacks := l.anchor != "" && j.page(entry).lacks(l.anchor, l.address == "" && j.isOnSite(entry))
		return b, lacks && !j.sharesLabels(entry)
	}
	return b, !j.has(entry) && (l.address != "" || !j.mayLeadElsewhere(b))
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
