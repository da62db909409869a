package references

import (
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/rules"
)

// This file allows for where a document is read: on the repository's host, on a site, or by an agent.

// mayLeadElsewhere reports whether a link to a missing path may work for its reader all the same.
func (j *linkJudge) mayLeadElsewhere(b brokenLink) bool {
	extension := path.Ext(b.entry)
	isPage := extension == "" || lexicon.Among(extension, ".html .htm")
	if slices.ContainsFunc(refs.Pages(b.entry), j.tree.Has) || (isPage && extension != "") {
		return true
	}
	// The links of a template start from where it is filled in, such as the page of a pull request.
	if slices.Contains(lexicon.Words(b.file), "template") {
		return true
	}
	// An agent starts at the root, and GitHub shows the documents of .github as if they were there.
	top, _, _ := strings.Cut(b.file, "/")
	if isForAgents(b.file) || lexicon.Among(top, agentTools) {
		fromRoot := strings.TrimLeft(path.Clean("/"+b.path), "/")
		if !strings.HasPrefix(b.path, "..") && j.has(fromRoot) {
			return true
		}
	}
	if !j.isOnSite(b.file) {
		return false
	}
	// A site has routes of its own, and may serve a file from any folder.
	isRoute := isPage || strings.HasSuffix(b.path, "/") || isDigits(extension[1:])
	// A folder that is missing as a whole may be generated, as the pages on an API are.
	mayBeGenerated := !j.has(path.Dir(b.entry))
	return isRoute || mayBeGenerated || hasEnding(j.tree, path.Clean("/"+b.path))
}

// hasEnding reports whether the path of some file ends in a text that starts with a slash.
func hasEnding(tree rules.Tree, ending string) bool {
	type byName map[string][]string
	named := rules.Derive(tree.Memo(), func() byName {
		named := byName{}
		for _, file := range tree.Under(".") {
			named[path.Base(file)] = append(named[path.Base(file)], file)
		}
		return named
	})
	endsSo := func(file string) bool { return strings.HasSuffix("/"+file, ending) }
	return slices.ContainsFunc(named[path.Base(ending)], endsSo)
}

// isOnSite reports whether a document is read on a site that is made from it, and not on the repository's host.
func (j *linkJudge) isOnSite(file string) bool {
	if isForAgents(file) {
		return false
	}
	return j.page(file).isForSite || j.makesSite(path.Dir(file))
}

// sharesLabels reports whether a document is on a site of Sphinx's, where "#name" may be a label of any page.
func (j *linkJudge) sharesLabels(file string) bool {
	for folder := folderOf(file); folder != ""; folder = folderOf(folder) {
		if j.tree.Has(folder+"/conf.py") || j.tree.Has(folder+"/_toc.yml") || j.has(folder+"/_static") {
			return true
		}
	}
	return false
}

func (j *linkJudge) makesSite(folder string) bool {
	// These are the configs of generators. One at the root is for the folders of documents there.
	const configs = "mkdocs.yml mkdocs.yaml zensical.toml book.toml conf.py _config.yml docs.json mint.json" +
		" hugo.toml hugo.yaml docusaurus.config.js docusaurus.config.ts astro.config.mjs _sidebar.md" +
		" .gitbook.yaml SUMMARY.md .vitepress .vuepress antora.yml"
	const documentFolders = "docs doc documentation site website content pages i18n"
	if folder == "." {
		return false
	}
	makes, known := j.sites[folder]
	if known {
		return makes
	}
	above := path.Dir(folder)
	makes = j.makesSite(above) || path.Ext(folder) == ".docc"
	for config := range strings.FieldsSeq(configs) {
		isBeside := lexicon.Among(path.Base(folder), documentFolders) && j.tree.Has(path.Join(above, config))
		makes = makes || isBeside || j.has(folder+"/"+config)
	}
	j.sites[folder] = makes
	return makes
}

// mayGainAnchors reports whether a site's generator may put more headings into a page.
func (j *linkJudge) mayGainAnchors(file string) bool {
	directives := []string{"\n::: ", "{{", "{%", "{!", "--8<--", "```{", "@include"}
	p := j.page(file)
	if p.mayGainAnchors == nil {
		p.mayGainAnchors = new(isMDX(file) || lexicon.ContainsAny(textOf(j.tree.Read(file)), directives...))
	}
	return *p.mayGainAnchors
}
