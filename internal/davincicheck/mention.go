package davincicheck

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/refs"
)

// longestPath bounds the search back for a path's start. Without it, a long line
// would take time that grows as the square of its length.
const longestPath = 512

// A mention is a local file that a document names.
type mention struct {
	markdown.Range
	path   string // as written until mentions cleans it; decoded, for a link
	isLink bool
}

// mentions returns, in order, the files with one of the extensions that a
// document names: bare, in code marks or as a link.
func (d *document) mentions(extensions ...string) []mention {
	var found []mention
	for _, candidate := range append(d.linkMentions(), d.textMentions(extensions)...) {
		remote := isRemote(candidate.path)
		candidate.path = davincipath.Clean(candidate.path)
		if !remote && hasExtension(candidate.path, extensions) && !isPlaceholder(candidate.path) {
			found = append(found, candidate)
		}
	}
	slices.SortStableFunc(found, func(a, b mention) int { return a.Start - b.Start })
	return found
}

// linkMentions returns the target of every link. A definition such as "[m]: a.pen"
// counts where it is referred to, since that may be in another section.
func (d *document) linkMentions() []mention {
	referredTo := map[string]bool{}
	for _, link := range d.Links {
		if link.Reference {
			referredTo[link.Target] = true
		}
	}
	var found []mention
	for _, link := range d.Links {
		countedElsewhere := !link.Reference && referredTo[link.Target] && d.isDefinition(link)
		if !countedElsewhere {
			found = append(found, mention{Range: link.Range, path: refs.FileOf(link.Target), isLink: true})
		}
	}
	return found
}

// textMentions returns the paths with one of the extensions that stand outside links and comments.
func (d *document) textMentions(extensions []string) []mention {
	var linkParts []markdown.Range
	for _, link := range d.Links {
		linkParts = append(linkParts, link.Label, link.Range)
	}
	inLink := newCover(linkParts)
	var found []mention
	previousEnd := 0
	for end := d.nextExtension(0, extensions); end >= 0; end = d.nextExtension(end, extensions) {
		region := d.Document.At(end - 1)
		if region.Kind == markdown.InComment || region.Kind == markdown.InTarget || inLink.Holds(end-1) {
			continue
		}
		if candidate, ok := d.pathEndingAt(end, previousEnd, region); ok {
			found = append(found, candidate)
		}
		previousEnd = end
	}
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
			matches := end <= len(d.Text) && bytes.EqualFold(d.Text[from:end], []byte(extension))
			if matches && davincipath.EndsBefore(d.after(end)) {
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

// pathEndingAt returns the path that ends at end, in region, and starts no earlier than earliest.
func (d *document) pathEndingAt(end, earliest int, region markdown.Region) (mention, bool) {
	lineStart, _ := d.LineBounds(end)
	start := max(earliest, lineStart, end-longestPath)
	before := string(d.Text[start:end])
	after := d.after(end)
	rangeOf := func(written string) markdown.Range { return markdown.Range{Start: end - len(written), End: end} }

	// CommonMark sees no link in "[a.pen](my b.pen)", because of the space, but it is meant as one.
	if strings.HasPrefix(strings.TrimLeft(after, "`*_"), "](") {
		return mention{}, false // This is its text.
	}
	if region.Kind != markdown.InCodeSpan {
		opening := strings.LastIndex(before, "](")
		if opening >= 0 && strings.HasPrefix(after, ")") && !strings.Contains(before[opening:], ") ") {
			target := before[opening+len("]("):]
			return mention{Range: rangeOf(target), path: refs.FileOf(target), isLink: true}, true
		}
	}

	// A code span that ends with the extension is one path, spaces and all.
	endsCodeSpan := region.Kind == markdown.InCodeSpan && strings.HasPrefix(strings.TrimLeft(after, " "), "`")
	if endsCodeSpan && start <= region.Start {
		code := strings.TrimLeft(before[region.Start-start:], "` ")
		if !isCommand(code) {
			return mention{Range: rangeOf(code), path: code}, true
		}
	}

	word := lastWord(before, after)
	return mention{Range: rangeOf(word), path: unescapeUnderscores(word)}, true
}

// unescapeUnderscores reads `my\_b.pen` as Markdown does, but leaves the Windows path `.\designs\_b.pen`.
func unescapeUnderscores(word string) string {
	onlyEscapes := strings.Count(word, `\`) == strings.Count(word, `\_`)
	if onlyEscapes || strings.Contains(word, "/") {
		return strings.ReplaceAll(word, `\_`, "_")
	}
	return word
}

// isCommand tells `open designs/a.pen` from a path that has a space in it.
func isCommand(code string) bool {
	_, rest, _ := strings.Cut(strings.ReplaceAll(code, `\`, "/"), " ")
	return slices.ContainsFunc(strings.Fields(rest), func(word string) bool {
		return lexicon.StartsWith(word, davincipath.Folder, "./", "designs/")
	})
}

// lastWord returns the bare path at the end of text, without the label or the marks
// before it. What comes after the text tells which marks are closed there.
func lastWord(text, after string) string {
	word := text[wordStart(text):]
	// A label may be glued on, as in "Path:a.pen". A URL or a drive has a colon of its own.
	if !isRemote(word) && !davincipath.IsAbs(davincipath.Clean(word)) {
		word = word[strings.LastIndexAny(word, ":,;=")+1:]
	}
	for _, mark := range []string{"<code>", "<br>", "<td>", "<li>", "->"} {
		i := strings.LastIndex(word, mark)
		if i >= 0 {
			word = word[i+len(mark):]
		}
	}
	// Chinese and Japanese put no space before a path.
	folder := strings.Index(word, path.Clean(davincipath.Folder))
	if folder > 0 && word[folder-1] >= utf8.RuneSelf {
		return word[folder:]
	}
	for _, pair := range []string{"<>", "[]", "__"} {
		if strings.HasPrefix(strings.TrimLeft(after, ".,"), pair[1:]) {
			word = strings.TrimLeft(word, pair[:1])
		}
	}
	// The stars of "**a.pen" and "**.da-vinci/a.pen" are emphasis. Those of "*.pen",
	// "*-old.pen" and "**/a.pen" are a glob, and stay to mark a placeholder.
	starless := strings.TrimLeft(word, "*")
	startsWithFolder := strings.ContainsAny(starless, `/\`) && starless[0] != '/'
	startsWithName := strings.IndexAny(starless, ".-_/") > 0
	if startsWithFolder || startsWithName {
		return starless
	}
	return word
}

// wordStart returns where the last word of text starts. Brackets that are closed
// within it are part of it, as in "a(1).pen".
func wordStart(text string) int {
	start := len(text)
	depth := 0
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		switch r {
		case ')':
			depth++
		case '(':
			depth--
		}
		// An ellipsis stays in the word, to mark a placeholder.
		isWideMark := r >= utf8.RuneSelf && r != '…' && (unicode.IsPunct(r) || unicode.IsSymbol(r))
		if depth < 0 || isWideMark || unicode.IsSpace(r) || strings.ContainsRune("\"'`|", r) {
			break
		}
		start -= size
	}
	return start
}

// isRemote reports whether text is a URL, or a library such as "pencil:kit.pen".
func isRemote(text string) bool {
	text = strings.ToLower(strings.TrimLeft(text, "*_<["))
	if strings.HasPrefix(text, "file:") {
		return false
	}
	return strings.Contains(text, "://") ||
		strings.Contains(text, "pencil:") ||
		lexicon.StartsWith(text, "//", "www.", "data:")
}

// isPlaceholder reports whether a path stands for any file of a sort, as ".lib.pen",
// "[name].pen" and "designs/*.pen" do.
func isPlaceholder(name string) bool {
	base := path.Base(name)
	stem := strings.TrimSuffix(base, path.Ext(base))
	onlyEnding := stem == "" || (base == name && stem[0] == '.')
	bracketed := strings.HasPrefix(stem, "[") && strings.HasSuffix(stem, "]")
	return onlyEnding || bracketed || strings.ContainsAny(name, "<>*{}$…") || strings.Contains(name, "...")
}

func hasExtension(name string, extensions []string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return strings.EqualFold(path.Ext(name), extension)
	})
}
