package refs

import (
	"bytes"
	"fmt"
	"html"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// pageEndings are the extensions that a link to a page may leave out.
const pageEndings = ".md .mdx .markdown .rst .adoc .html .htm .ipynb"

// IsRemote reports whether a link's target starts with a scheme or a host.
func IsRemote(target string) bool {
	scheme, _, hasColon := strings.Cut(target, ":")
	isScheme := hasColon && len(scheme) > 1 && !strings.ContainsAny(scheme, "/.#?{$")
	return isScheme || lexicon.StartsWith(target, "//", "www.")
}

// FileOf returns the path in a link's target, without its query, fragment and percent escapes.
func FileOf(target string) string {
	return Unescape(target[:pathEnd(target)])
}

func pathEnd(target string) int {
	for i := range len(target) {
		isEntity := i > 0 && target[i-1] == '&'
		if target[i] == '?' || (target[i] == '#' && !isEntity) {
			return i
		}
	}
	return len(target)
}

// Unescape decodes percent escapes. A name such as "100%.png" has none, and stays as it is.
func Unescape(text string) string {
	decoded, err := url.PathUnescape(text)
	if err != nil {
		return text
	}
	return decoded
}

// Escape encodes what would end or change a link's target in Markdown or HTML.
func Escape(name string) string {
	var escaped strings.Builder
	for _, c := range []byte(name) {
		if c <= ' ' || strings.IndexByte("\"#%&'()<>?\\`|", c) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

// Retarget returns the edit that leads a link from a folder to another path. It keeps the
// link's query and fragment, and the slash of one that starts from the root.
func Retarget(file *rules.File, link Reference, folder, to string) rules.Edit {
	// This cannot fail, as two paths below one root always have a way between them.
	relative, _ := filepath.Rel(folder, to)
	target := Escape(filepath.ToSlash(relative))
	if strings.HasPrefix(link.Path, "/") {
		target = "/" + target
	}
	return file.Edit(link.Start, link.End, target)
}

var markdownEscapes = lexicon.LazyRegexp(`\\([_()\[\]*#&<>])`)

func decodeTarget(written string) string {
	if strings.Contains(written, `\`) {
		written = markdownEscapes().ReplaceAllString(written, "$1")
	}
	return Unescape(html.UnescapeString(written))
}

func newLink(file *rules.File, form Form, at Range) Reference {
	written := string(file.Text[at.Start:at.End])
	end := pathEnd(written)
	ref := newReference(file, form, Range{Start: at.Start, End: at.Start + end}, "/")
	hash := strings.IndexByte(written[end:], '#')
	if hash >= 0 {
		ref.Fragment = Range{Start: ref.End + hash + 1, End: at.End}
	}
	ref.Path = decodeTarget(ref.Path)
	for i := range ref.parts {
		ref.parts[i].text = decodeTarget(ref.parts[i].text)
	}
	return ref
}

// Anchor returns the anchor that a link's fragment names.
func (ref Reference) Anchor(file *rules.File) string {
	return decodeTarget(string(file.Text[ref.Fragment.Start:ref.Fragment.End]))
}

func markdownLinks(file *rules.File) []Reference {
	var found []Reference
	for _, link := range syntax.Document(file).Links {
		if !link.Reference {
			found = append(found, newLink(file, Link, link.Range))
		}
	}
	return found
}

var mdxImport = lexicon.LazyRegexp(`(?m)^import\s[^;'"]*["'][^"'\n]+["']`)

// mdxImports reads the imports of an MDX page as those of a script in which all else is blank.
func mdxImports(file *rules.File) []Reference {
	if !strings.EqualFold(path.Ext(file.Path), ".mdx") {
		return nil
	}
	script := &rules.File{Path: ".js", Text: bytes.Repeat([]byte("\n"), len(file.Text))}
	for _, at := range mdxImport().FindAllIndex(file.Text, -1) {
		if syntax.ProseKind(file, at[0]) != markdown.InCodeBlock {
			copy(script.Text[at[0]:], file.Text[at[0]:at[1]])
		}
	}
	return imports(script)
}

// toctreeEntries returns the pages that Sphinx's tables of contents list.
func toctreeEntries(file *rules.File) []Reference {
	var found []Reference
	listIndent := -1 // that of the directive, while its list goes on
	end := 0
	for line := range strings.Lines(string(file.Text)) {
		start := end
		end += len(line)
		entry := strings.TrimSpace(line)
		indent := strings.Index(line, entry)
		switch {
		case entry == "":
		case strings.HasPrefix(entry, ".. toctree::"):
			listIndent = indent
		case indent <= listIndent || listIndent < 0:
			listIndent = -1
		case !strings.HasPrefix(entry, ":"):
			at := Range{Start: start + indent, End: start + indent + len(entry)}
			if strings.HasSuffix(entry, ">") { // Title <page>
				at = Range{Start: at.Start + strings.LastIndexByte(entry, '<') + 1, End: at.End - 1}
			}
			found = append(found, newLink(file, Include, at))
		}
	}
	return found
}

func (ix *Index) resolveLink(from string, ref Reference) Target {
	switch {
	case IsRemote(ref.Path):
		return ix.resolveURL(ref)
	case ref.Path == "":
		return Target{Leads: Tree, Path: from}
	}
	folder := path.Dir(from)
	if strings.HasPrefix(ref.Path, "/") {
		folder = "."
	}
	target := ix.follow(folder, ref.parts, pageEndings)
	if target.Leads != Nowhere {
		return target
	}
	// A site's generator may serve the file from another folder, or with another extension.
	return ix.guess(ref)
}

// PageOf returns the document that a link shows: its target, or the front page of a folder.
func (ix *Index) PageOf(target Target) string {
	page := target.Path
	if page == "" && len(target.Steps) > 0 {
		page = target.Steps[len(target.Steps)-1].Entries[0]
	}
	for front := range strings.FieldsSeq("README.md index.md index.mdx _index.md index.html") {
		if page != "" && ix.IsFile(path.Join(page, front)) {
			return path.Join(page, front)
		}
	}
	return page
}

// resolveURL follows a URL that shows a file on the default branch of the tree's own repository.
func (ix *Index) resolveURL(ref Reference) Target {
	const host = 1
	parts := ref.parts
	if len(parts) > host && lexicon.StartsWith(parts[host].text, "localhost", "127.0.0.1") {
		return Target{} // it is a route of the program itself
	}
	hosted, ok := ref.Hosted()
	if !ok || !slices.Contains(ix.ownAddresses(), hosted.Address) {
		return Target{Leads: Outside}
	}
	return ix.follow(".", hosted.parts, "")
}

// HasAddress reports whether a URL may lead into the tree.
func (ix *Index) HasAddress() bool { return len(ix.ownAddresses()) > 0 }

// ownAddresses returns the repositories that the manifests at the root give as the project's own.
func (ix *Index) ownAddresses() []string {
	return remember(ix, question{method: "ownAddresses"}, func() []string {
		field := regexp.MustCompile(`(?im)^\W*(?:module|repository|homepage|source|source code|url)\W+` +
			`(?:git\+)?(?:https://|git@)?([\w.]+\.\w+)[/:]([\w.-]+/[\w.-]+)`)
		var found []string
		for manifest := range strings.FieldsSeq("go.mod package.json Cargo.toml pyproject.toml setup.py pubspec.yaml") {
			for _, match := range field.FindAllStringSubmatch(string(ix.text(manifest)), -1) {
				found = append(found, strings.ToLower(match[1]+"/"+strings.TrimSuffix(match[2], ".git")))
			}
		}
		return found
	})
}
