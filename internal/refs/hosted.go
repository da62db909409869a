package refs

import (
	"bytes"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A Hosted path is one that a URL shows on a branch that may be a repository's default one.
type Hosted struct {
	Address string // of the repository, in lower case, as in "github.com/owner/name"
	Branch  string
	Path    string

	parts []part // of the path
}

const defaultBranches = "main master HEAD trunk"

// isSurelyElsewhere reports whether a target, as it is written, is a URL that cannot be [Hosted].
func isSurelyElsewhere(target []byte) bool {
	for branch := range strings.FieldsSeq(defaultBranches) {
		if bytes.Contains(target, []byte(branch)) {
			return false
		}
	}
	return lexicon.StartsWith(target, "https://", "http://")
}

// Hosted returns what a link such as https://github.com/owner/name/blob/main/a.md shows.
func (ref Reference) Hosted() (Hosted, bool) {
	const host, owner, repository = 1, 2, 3
	parts := ref.parts
	branch := slices.IndexFunc(parts, func(p part) bool { return lexicon.Among(p.text, defaultBranches) })
	if branch <= repository {
		return Hosted{}, false
	}
	for _, between := range parts[repository+1 : branch] {
		if !lexicon.Among(between.text, "- blob tree raw src edit refs heads") {
			return Hosted{}, false
		}
	}
	site := strings.Replace(parts[host].text, "raw.githubusercontent.com", "github.com", 1)
	return Hosted{
		Address: strings.ToLower(site + "/" + join(parts[owner:repository+1])),
		Branch:  parts[branch].text,
		Path:    join(parts[branch+1:]),
		parts:   parts[branch+1:],
	}, true
}

// Pages returns the paths that a link to a page may stand for, if it leaves out the extension.
func Pages(entry string) []string {
	var pages []string
	for ending := range strings.FieldsSeq(pageEndings) {
		pages = append(pages, entry+ending)
	}
	return pages
}
