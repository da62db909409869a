package davincicheck

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
)

// longestPath bounds the search for a path's start, which keeps a long line linear.
const longestPath = 512

// A mention is a local file that a document names.
type mention struct {
	markdown.Range
	path   string // as davincipath.Clean returns it
	linked bool
}

// mentions returns, in order, the files with one of the extensions that a
// document names: bare, in code marks or as a link.
func (d *document) mentions(extensions ...string) []mention {
	var found []mention
	add := func(at markdown.Range, written string, linked bool) {
		name := davincipath.Clean(written)
		if hasExtension(name, extensions) && !isRemote(written) && !isPlaceholder(name) {
			found = append(found, mention{at, name, linked})
		}
	}
	referred := map[string]bool{}
	var linkParts []markdown.Range
	for _, link := range d.Links {
		referred[link.Target] = referred[link.Target] || link.Reference
		linkParts = append(linkParts, link.Label, link.Range)
	}
	for _, link := range d.Links {
		// A definition belongs to the section that refers to it.
		if link.Reference || !referred[link.Target] || !d.isDefinition(link) {
			add(link.Range, fileOf(link.Target), true)
		}
	}
	inLink := newCover(linkParts)
	for from, end := 0, 0; ; {
		if end = d.nextExtension(end, extensions); end < 0 {
			break
		}
		region := d.Document.At(end - 1)
		if region.Kind == markdown.InComment || region.Kind == markdown.InTarget || inLink.Holds(end-1) {
			continue
		}
		if at, written, linked := d.pathBefore(from, end, region); written != "" {
			add(at, written, linked)
		}
		from = end
	}
	slices.SortStableFunc(found, func(a, b mention) int { return a.Start - b.Start })
	return found
}

func (d *document) isDefinition(link markdown.Link) bool {
	return link.Label.End > 0 && bytes.HasPrefix(d.Text[link.Label.End:], []byte("]:"))
}

// nextExtension returns the end of the next extension that ends a path, or -1.
func (d *document) nextExtension(from int, extensions []string) int {
	for {
		i := bytes.IndexByte(d.Text[from:], '.')
		if i < 0 {
			return -1
		}
		from += i
		for _, extension := range extensions {
			end := from + len(extension)
			if end <= len(d.Text) && bytes.EqualFold(d.Text[from:end], []byte(extension)) && davincipath.EndsBefore(d.after(end)) {
				return end
			}
		}
		from++
	}
}

// after returns the few bytes that follow an offset.
func (d *document) after(offset int) string {
	return string(d.Text[offset:min(offset+8, len(d.Text))])
}

// pathBefore returns the path that ends at end, and starts no earlier than from.
func (d *document) pathBefore(from, end int, region markdown.Region) (at markdown.Range, written string, linked bool) {
	lineStart, _ := d.LineBounds(end)
	line, after := string(d.Text[max(from, lineStart, end-longestPath):end]), d.after(end)
	span := func(suffix string) markdown.Range { return markdown.Range{Start: end - len(suffix), End: end} }
	if strings.HasPrefix(strings.TrimLeft(after, "`*_"), "](") {
		return at, "", false // the text of a link whose target has a space
	}
	if region.Kind == markdown.InCodeSpan {
		if start := end - len(line); start <= region.Start && strings.HasPrefix(strings.TrimLeft(after, " "), "`") {
			if whole := strings.TrimLeft(line[region.Start-start:], "` "); !isCommand(whole) {
				return span(whole), whole, false
			}
		}
	} else if i := strings.LastIndex(line, "]("); i >= 0 && strings.HasPrefix(after, ")") && !strings.Contains(line[i:], ") ") {
		// A space in a target makes it no link to CommonMark, but it is meant as one.
		return span(line[i+2:]), fileOf(line[i+2:]), true
	}
	word := lastWord(line, after)
	written = word
	if strings.Contains(word, "/") || strings.Count(word, `\`) == strings.Count(word, `\_`) {
		written = strings.ReplaceAll(word, `\_`, "_")
	}
	return span(word), written, false
}

// isCommand tells `open designs/a.pen` from a path that has a space in it.
func isCommand(code string) bool {
	_, rest, _ := strings.Cut(strings.ReplaceAll(code, `\`, "/"), " ")
	return slices.ContainsFunc(strings.Fields(rest), func(word string) bool {
		return strings.HasPrefix(word, davincipath.Folder) || strings.HasPrefix(word, "./") || strings.HasPrefix(word, "designs/")
	})
}

// lastWord returns the bare path at the end of line, without the marks around it.
func lastWord(line, after string) string {
	start, depth := len(line), 0
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(line[:start])
		switch r {
		case ')':
			depth++
		case '(':
			depth--
		}
		foreignMark := r >= utf8.RuneSelf && r != '…' && (unicode.IsPunct(r) || unicode.IsSymbol(r))
		if depth < 0 || foreignMark || unicode.IsSpace(r) || strings.ContainsRune("\"'`|", r) {
			break
		}
		start -= size
	}
	word := line[start:]
	if !isRemote(word) && !davincipath.IsAbs(davincipath.Clean(word)) {
		word = word[strings.LastIndexAny(word, ":,;=")+1:]
	}
	for _, mark := range []string{"<code>", "<br>", "<td>", "<li>", "->"} {
		if i := strings.LastIndex(word, mark); i >= 0 {
			word = word[i+len(mark):]
		}
	}
	// Chinese and Japanese put no space before a path.
	if i := strings.Index(word, path.Clean(davincipath.Folder)); i > 0 && word[i-1] >= utf8.RuneSelf {
		return word[i:]
	}
	for _, pair := range []string{"<>", "[]", "__"} {
		if strings.HasPrefix(strings.TrimLeft(after, ".,"), pair[1:]) {
			word = strings.TrimLeft(word, pair[:1])
		}
	}
	// Stars before a name are emphasis; before "." or "-" they are a glob.
	if bare := strings.TrimLeft(word, "*"); strings.ContainsAny(bare, `/\`) && bare[0] != '/' || strings.IndexAny(bare, ".-_/") > 0 {
		return bare
	}
	return word
}

// fileOf returns the file that a link's target leads to.
func fileOf(target string) string {
	if i := strings.IndexAny(target, "?#"); i >= 0 {
		target = target[:i]
	}
	return davincipath.Unescape(target)
}

// isRemote reports whether text is a URL, or a library such as "pencil:kit.pen".
func isRemote(text string) bool {
	text = strings.ToLower(strings.TrimLeft(text, "*_<["))
	if strings.HasPrefix(text, "file:") {
		return false
	}
	return strings.Contains(text, "://") || strings.Contains(text, "pencil:") || slices.ContainsFunc([]string{"//", "www.", "data:"}, func(prefix string) bool {
		return strings.HasPrefix(text, prefix)
	})
}

func isPlaceholder(name string) bool {
	base := path.Base(name)
	stem := strings.TrimSuffix(base, path.Ext(base))
	onlyEnding := stem == "" || base == name && stem[0] == '.'
	bracketed := strings.HasPrefix(stem, "[") && strings.HasSuffix(stem, "]")
	return onlyEnding || bracketed || strings.ContainsAny(name, "<>*{}$…") || strings.Contains(name, "...")
}

func hasExtension(name string, extensions []string) bool {
	return slices.ContainsFunc(extensions, func(e string) bool { return strings.EqualFold(path.Ext(name), e) })
}
