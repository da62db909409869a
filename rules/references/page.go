package references

import (
	"bytes"
	"iter"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A page is what the rule for links needs to know of a document.
type page struct {
	// isForSite says that only a site's generator can show it as it is meant.
	isForSite bool
	// listsAnchors says that it has no anchors but those of anchors.
	listsAnchors bool
	// mayInclude says that a site's generator may put more headings into it.
	mayInclude bool

	anchors, links string // packed

	// These hold the anchors in lower case, and as [lettersOf] gives them. They are made on first use.
	ids, looseIDs map[string]bool
}

// A link is one that may lead into the repository.
type link struct {
	start, end      int
	address, branch string // empty for a relative link
	path, anchor    string
}

func summarizePage(file *rules.File) string {
	isMarkdown := syntax.Detect(file) == syntax.Markdown
	if isMarkdown && hasNestedFence(file) {
		return ""
	}
	var anchors []string
	for _, anchor := range refs.Anchors(file) {
		anchors = append(anchors, anchor.ID)
	}
	return pack(
		strconv.FormatBool(!isMarkdown || isMDX(file.Path) || bytes.HasPrefix(file.Text, []byte("---"))),
		strconv.FormatBool(isMarkdown),
		strconv.FormatBool(mayInclude(file)),
		pack(anchors...),
	) + packLinks(file, refs.Links(file))
}

func isMDX(file string) bool { return strings.EqualFold(path.Ext(file), ".mdx") }

func mayInclude(file *rules.File) bool { return isMDX(file.Path) || hasDirective(file.Text) }

// skimPage returns the answer of [mayInclude], and then the skimmed links.
func skimPage(file *rules.File) string {
	return pack(strconv.FormatBool(mayInclude(file))) + skimLinks(file)
}

func skimLinks(file *rules.File) string { return packLinks(file, refs.SkimLinks(file)) }

func packLinks(file *rules.File, references []refs.Reference) string {
	// The all-contributors bot writes a table whose links to anchors are only there for their titles.
	credits := refs.Range{
		Start: bytes.Index(file.Text, []byte("ALL-CONTRIBUTORS-LIST:START")),
		End:   bytes.Index(file.Text, []byte("ALL-CONTRIBUTORS-LIST:END")),
	}
	var packed strings.Builder
	for _, ref := range references {
		if l, ok := linkOf(file, ref); ok && !credits.Holds(l.start) {
			packed.WriteString(pack(strconv.Itoa(l.start), strconv.Itoa(l.end)))
			packed.WriteString(pack(l.address, l.branch, l.path, l.anchor))
		}
	}
	return packed.String()
}

// hasNestedFence reports whether a block of code opens another with a fence of the same length.
// The inner block's end then closes the outer, and what follows is not what its author meant.
func hasNestedFence(file *rules.File) bool {
	for _, block := range syntax.Document(file).CodeBlocks {
		text := file.Text[block.Start:]
		if !lexicon.StartsWith(text, "```") || lexicon.StartsWith(text, "````") {
			continue
		}
		for _, line := range block.Lines {
			info, isFence := bytes.CutPrefix(file.Text[line.Start:line.End], []byte("```"))
			if isFence && unicode.IsLetter(lexicon.FirstRune(info)) {
				return true
			}
		}
	}
	return false
}

func hasDirective(text []byte) bool {
	for mark := range strings.SplitSeq("\n::: |{{|{%|{!|--8<--|```{|@include", "|") {
		if bytes.Contains(text, []byte(mark)) {
			return true
		}
	}
	return false
}

func linkOf(file *rules.File, ref refs.Reference) (link, bool) {
	l := link{start: ref.Start, end: max(ref.End, ref.Fragment.End), path: ref.Path, anchor: ref.Anchor(file)}
	isImage := ref.Form == refs.Include && syntax.Detect(file) == syntax.RST &&
		lexicon.EndsWith(l.path, ".png", ".jpg", ".jpeg", ".gif", ".svg")
	isLink := ref.Form == refs.Link || isImage
	if !isLink || lexicon.StartsWith(l.path, "/", "@", "~", "'") || isPlaceholder(l.path+l.anchor) {
		return link{}, false
	}
	if !refs.IsRemote(l.path) {
		// A lone word mostly stands for a link to be filled in, as in [text](url), or for an item of code.
		isWord := l.path != "" && ref.IsOneWord() && strings.ContainsFunc(l.path, unicode.IsLower)
		return l, !isWord && !isHostName(l.path)
	}
	hosted, ok := ref.Hosted()
	l.address = hosted.Address
	l.branch = hosted.Branch
	l.path = hosted.Path
	return l, ok
}

func isPlaceholder(target string) bool {
	return strings.ContainsAny(target, "{}<>$*|^\\\"`") || hasPhrase(target, "...,…,path/to,XXX,xxx,NNN,YYYY")
}

// isHostName reports whether a target is a web or mail address that lacks its scheme. It is not about the repository.
func isHostName(target string) bool {
	first, _, _ := strings.Cut(target, "/")
	return lexicon.EndsWith(first, ".com", ".org", ".io", ".net", ".dev")
}

func pageOf(summary string) *page {
	p := &page{
		isForSite:    unpack(&summary) == "true",
		listsAnchors: unpack(&summary) == "true",
		mayInclude:   unpack(&summary) == "true",
		anchors:      unpack(&summary),
	}
	p.links = summary
	return p
}

func unpackLinks(packed string) iter.Seq[link] {
	return func(yield func(link) bool) {
		for packed != "" {
			var l link
			l.start, _ = strconv.Atoi(unpack(&packed))
			l.end, _ = strconv.Atoi(unpack(&packed))
			l.address = unpack(&packed)
			l.branch = unpack(&packed)
			l.path = unpack(&packed)
			l.anchor = unpack(&packed)
			if !yield(l) {
				return
			}
		}
	}
}

// lacks reports whether a page surely has no such anchor.
func (p *page) lacks(anchor string, onSite bool) bool {
	anchor = strings.TrimPrefix(anchor, "user-content-")
	// A browser knows "#top", and a host adds "#readme" and the numbers of lines.
	isLine := strings.HasPrefix(anchor, "L") && unicode.IsDigit(lexicon.FirstRune(anchor[1:]))
	isGiven := isLine || lexicon.Among(anchor, "top readme") || lexicon.StartsWith(anchor, ":~:", "/", "!")
	if !p.listsAnchors || isGiven || (onSite && p.mayInclude) {
		return false
	}
	if p.ids == nil {
		p.ids = map[string]bool{}
		p.looseIDs = map[string]bool{}
		for id := range unpackAll(p.anchors) {
			p.ids[strings.ToLower(id)] = true
			p.looseIDs[lettersOf(id)] = true
		}
	}
	return !p.ids[strings.ToLower(anchor)] && (!onSite || !p.looseIDs[lettersOf(anchor)])
}

// lettersOf returns what is the same in the ids that any generator makes of one heading.
func lettersOf(id string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, id)
}

func (p *page) lacksAnchorOf(other *page) bool {
	for id := range unpackAll(other.anchors) {
		if p.lacks(id, false) {
			return true
		}
	}
	return false
}
