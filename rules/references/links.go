package references

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// hasLinks reports whether the links of a file are checked.
func hasLinks(file string) bool { return isDocument(file) && !isForeign(file) && !isRecord(file) }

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
	broken := j.brokenIn(slices.DeleteFunc(slices.Clone(tree.Focus()), func(file string) bool { return !hasLinks(file) }))
	if len(tree.Before()) > 0 {
		broken = append(broken, j.brokenByChange()...)
	}
	var missing []string
	for _, b := range broken {
		if !b.lacksAnchor {
			missing = append(missing, b.entry)
		}
	}
	unseen := outOfSight(tree, missing)
	var findings []rules.Finding
	for _, b := range broken {
		isUnseen := !b.lacksAnchor && unseen[0]
		if !b.lacksAnchor {
			unseen = unseen[1:]
		}
		file := tree.Read(b.file)
		// The file may have been saved again since its links were read.
		if isUnseen || file == nil || b.end > len(file.Text) {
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

func (j *linkJudge) brokenIn(files []string) []brokenLink {
	for i, summary := range j.tree.Summaries("references/links", files, summarizePage) {
		j.pages[files[i]] = pageOf(summary)
	}
	var broken []brokenLink
	for _, file := range files {
		for l := range j.pages[file].allLinks() {
			if b, isBroken := j.follow(file, l); isBroken {
				broken = append(broken, b)
			}
		}
	}
	return broken
}

// brokenByChange returns the links that a change breaks in the files that it does not touch.
func (j *linkJudge) brokenByChange() []brokenLink {
	before := newLinkJudge(j.tree.Before()[0])
	var cues []string
	for _, file := range deletedBy(j.tree) {
		cues = append(cues, vanishedNames(j.tree, file)...)
	}
	for _, file := range ownChanges(j.tree) {
		if isDocument(file) && j.page(file).lacksAnchorOf(before.page(file)) {
			cues = append(cues, path.Base(file))
		}
	}
	if len(cues) == 0 {
		return nil
	}
	for i, name := range cues {
		// A link may escape any other character, and leave out the extension.
		words := strings.FieldsFunc(strings.TrimSuffix(name, path.Ext(name)), isEscapable)
		cues[i] = slices.MaxFunc(append(words, "/"), func(a, b string) int { return len(a) - len(b) })
	}
	changed := j.tree.Changed()
	others := slices.DeleteFunc(slices.Clone(j.tree.Under(".")), func(file string) bool {
		_, isChanged := slices.BinarySearch(changed, file)
		return isChanged || !hasLinks(file) || !isChecked(j.tree, file)
	})
	return slices.DeleteFunc(j.brokenIn(j.tree.Holding(others, cues)), func(b brokenLink) bool {
		_, wasBroken := before.follow(b.file, b.link)
		return wasBroken
	})
}

func isEscapable(r rune) bool { return r > 'z' || (!lexicon.IsAlphanumeric(r) && r != '-') }

// follow reports whether a link of a file is broken.
func (j *linkJudge) follow(file string, l link) (brokenLink, bool) {
	b := brokenLink{link: l, file: file, entry: file}
	if l.address != "" {
		b.entry = path.Clean(l.path)
	} else if l.path != "" {
		b.entry = path.Join(path.Dir(file), l.path)
	}
	// A link that climbs out of the tree may lead to a page of its host, as "../../issues" does.
	if !fs.ValidPath(b.entry) || (l.address != "" && !j.isOwn(l)) {
		return b, false
	}
	if j.tree.Has(b.entry) {
		b.lacksAnchor = true
		return b, l.anchor != "" && j.page(b.entry).lacks(l.anchor, l.address == "" && j.isOnSite(b.entry))
	}
	if len(j.tree.Under(b.entry)) > 0 {
		return b, false
	}
	return b, l.address != "" || !j.mayLeadElsewhere(b)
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

// mayLeadElsewhere reports whether a link to a missing path may work for its reader all the same.
func (j *linkJudge) mayLeadElsewhere(b brokenLink) bool {
	extension := path.Ext(b.entry)
	isPage := extension == "" || lexicon.Among(extension, ".html .htm")
	if slices.ContainsFunc(refs.Pages(b.entry), j.tree.Has) || (isPage && extension != "") {
		return true
	}
	// An agent starts at the root, and GitHub shows the documents of .github as if they were there.
	if isForAgents(b.file) || strings.HasPrefix(b.file, ".github/") {
		fromRoot := strings.TrimLeft(path.Clean("/"+b.path), "/")
		if !strings.HasPrefix(b.path, "..") && (j.tree.Has(fromRoot) || len(j.tree.Under(fromRoot)) > 0) {
			return true
		}
	}
	if !j.isOnSite(b.file) {
		return false
	}
	// A site has routes of its own, and may serve a file from any folder.
	isRoute := isPage || strings.HasSuffix(b.path, "/") || isDigits(extension[1:])
	// A folder that is missing as a whole may be generated, as the pages on an API are.
	mayBeGenerated := len(j.tree.Under(path.Dir(b.entry))) == 0
	return isRoute || mayBeGenerated || j.hasEnding(path.Clean("/"+b.path))
}

// hasEnding reports whether the path of some file ends in a text that starts with a slash.
func (j *linkJudge) hasEnding(ending string) bool {
	type byName map[string][]string
	named := rules.Derive(j.tree.Memo(), func() byName {
		named := byName{}
		for _, file := range j.tree.Under(".") {
			named[lastName(file)] = append(named[lastName(file)], file)
		}
		return named
	})
	return slices.ContainsFunc(named[lastName(ending)], func(file string) bool { return strings.HasSuffix("/"+file, ending) })
}

// isOnSite reports whether a document is read on a site that is made from it, and not on the repository's host.
func (j *linkJudge) isOnSite(file string) bool {
	if isForAgents(file) {
		return false
	}
	return j.page(file).isForSite || j.makesSite(path.Dir(file))
}

func (j *linkJudge) makesSite(folder string) bool {
	// These are the configs of generators. One at the root is for the folders of documents there.
	const configs = "mkdocs.yml mkdocs.yaml zensical.toml book.toml conf.py _config.yml docs.json mint.json hugo.toml" +
		" hugo.yaml docusaurus.config.js docusaurus.config.ts astro.config.mjs _sidebar.md .gitbook.yaml SUMMARY.md" +
		" .vitepress/config.ts .vitepress/config.mts .vitepress/config.js .vitepress/config.mjs antora.yml"
	const documentFolders = "docs doc documentation site website content pages i18n"
	if folder == "." {
		return false
	}
	makes, known := j.sites[folder]
	if known {
		return makes
	}
	above := path.Dir(folder)
	makes = j.makesSite(above)
	for config := range strings.FieldsSeq(configs) {
		isBeside := lexicon.Among(path.Base(folder), documentFolders) && j.tree.Has(path.Join(above, config))
		makes = makes || isBeside || j.tree.Has(folder+"/"+config)
	}
	j.sites[folder] = makes
	return makes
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
