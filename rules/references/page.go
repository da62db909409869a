package references

import (
	"bytes"
	"iter"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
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

	anchors string // packed

	// These hold the anchors in lower case, and as [lettersOf] gives them. They are made on first use.
	ids, looseIDs  map[string]bool
	mayGainAnchors *bool // nil until it is asked
}

// A link is one that may lead into the repository.
type link struct {
	start, end      int
	address, branch string // empty for a relative link
	path, anchor    string
}

func summarizePage(file *rules.File) string {
	isMarkdown := syntax.Detect(file) == syntax.Markdown
	if hasNestedFence(file) {
		return ""
	}
	var anchors []string
	for _, anchor := range refs.Anchors(file) {
		anchors = append(anchors, anchor.ID)
	}
	return pack(
		strconv.FormatBool(!isMarkdown || isMDX(file.Path) || bytes.HasPrefix(file.Text, []byte("---"))),
		strconv.FormatBool(isMarkdown),
		pack(anchors...),
	)
}

func isMDX(file string) bool { return strings.EqualFold(path.Ext(file), ".mdx") }

// skimPage returns the skimmed links, packed.
func skimPage(file *rules.File) string {
	var packed []byte
	for _, l := range linksAmong(file, refs.SkimLinks(file)) {
		packed = appendPacked(packed, strconv.Itoa(l.start), strconv.Itoa(l.end))
		packed = appendPacked(packed, l.address, l.branch, l.path, l.anchor)
	}
	return string(packed)
}

// linksAmong returns those references of a file that are checked.
func linksAmong(file *rules.File, references []refs.Reference) []link {
	// The all-contributors bot writes a table whose links to anchors are only there for their titles.
	credits := refs.Range{Start: bytes.Index(file.Text, []byte("ALL-CONTRIBUTORS-LIST:START"))}
	if credits.Start >= 0 {
		credits.End = bytes.Index(file.Text, []byte("ALL-CONTRIBUTORS-LIST:END"))
	}
	var links []link
	for _, ref := range references {
		if l, ok := linkOf(file, ref); ok && !credits.Holds(l.start) {
			links = append(links, l)
		}
	}
	return links
}

// hasNestedFence reports whether a block of code opens another with a fence of the same length.
// The inner block's end then closes the outer, and what follows is not what its author meant.
func hasNestedFence(file *rules.File) bool {
	if syntax.Detect(file) != syntax.Markdown {
		return false
	}
	const fence = "```"
	opensBlock := func(afterFence []byte) bool { return unicode.IsLetter(lexicon.FirstRune(afterFence)) }
	mayBeNested := false
	excerpt := refs.ExcerptOf(file, func(passage markdown.Passage) bool {
		_, rest, found := bytes.Cut(file.Text[passage.Start:passage.End], []byte(fence))
		for found {
			_, rest, found = bytes.Cut(rest, []byte(fence))
			if opensBlock(rest) {
				mayBeNested = true
				return true
			}
		}
		return false
	})
	if !mayBeNested {
		return false
	}
	for _, block := range syntax.Document(excerpt.File).CodeBlocks {
		text := excerpt.Text[block.Start:]
		if !lexicon.StartsWith(text, fence) || lexicon.StartsWith(text, fence+"`") {
			continue
		}
		for _, line := range block.Lines {
			info, isFence := bytes.CutPrefix(excerpt.Text[line.Start:line.End], []byte(fence))
			if isFence && opensBlock(info) {
				return true
			}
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
	return &page{
		isForSite:    unpack(&summary) == "true",
		listsAnchors: unpack(&summary) == "true",
		anchors:      unpack(&summary),
	}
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
	if !p.listsAnchors || isGiven {
		return false
	}
	return !p.has(anchor, &p.ids, strings.ToLower) && (!onSite || !p.has(anchor, &p.looseIDs, lettersOf))
}

// has reports whether a page has an anchor that is the same in some form. It fills the set of those on first use.
func (p *page) has(anchor string, set *map[string]bool, formOf func(string) string) bool {
	if *set == nil {
		*set = map[string]bool{}
		for id := range unpackAll(p.anchors) {
			(*set)[formOf(id)] = true
		}
	}
	return (*set)[formOf(anchor)]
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
