package syntax

import (
	"bytes"
	"sort"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// Document returns the parse of a Markdown file, which all rules share.
func Document(file *rules.File) *markdown.Document {
	return rules.Derive(&file.Memo, func() *markdown.Document { return markdown.Parse(file.Text) })
}

// Region returns what an offset of a prose file lies in. Plain text is all prose.
func Region(file *rules.File, offset int) markdown.Kind { return regionAt(file, offset).Kind }

func regionAt(file *rules.File, offset int) markdown.Region {
	prose := markdown.Region{Range: markdown.Range{End: len(file.Text)}, Kind: markdown.InProse}
	switch Detect(file) {
	case Markdown:
		return Document(file).At(offset)
	case RST:
		regions := rules.Derive(&file.Memo, func() rstRegions { return readRST(file.Text) })
		next := sort.Search(len(regions), func(i int) bool { return regions[i].End > offset })
		if next < len(regions) {
			if regions[next].Start <= offset {
				return regions[next]
			}
			prose.End = regions[next].Start
		}
		if next > 0 {
			prose.Start = regions[next-1].End
		}
	}
	return prose
}

// rstRegions are the sorted stretches of reStructuredText that are not prose.
type rstRegions []markdown.Region

func (r *rstRegions) add(start, end int, kind markdown.Kind) {
	*r = append(*r, markdown.Region{Range: markdown.Range{Start: start, End: end}, Kind: kind})
}

func readRST(text []byte) rstRegions {
	var regions rstRegions
	blockIndent, block := -1, markdown.InProse // lines indented past blockIndent are of that kind
	inDoctest, inTicks := false, false
	end := 0
	for line := range bytes.Lines(text) {
		start := end
		end += len(line)
		content := bytes.TrimSpace(line)
		indent := len(line) - len(bytes.TrimLeft(line, " \t"))
		if len(content) == 0 {
			inDoctest, inTicks = false, false
			continue
		}
		if blockIndent >= 0 && indent > blockIndent {
			regions.add(start, end, block)
			continue
		}
		blockIndent = -1
		next, _, _ := bytes.Cut(text[end:], []byte("\n"))
		inDoctest = inDoctest || bytes.HasPrefix(content, []byte(">>>"))
		switch {
		case inDoctest:
			regions.add(start, end, markdown.InCodeBlock)
		case bytes.HasPrefix(content, []byte(".. ")) || string(content) == "..":
			own, body := explicitMarkup(content[2:])
			regions.add(start, end, own)
			if body != markdown.InProse {
				blockIndent, block = indent, body
			}
		case isAdornment(bytes.TrimSpace(next)):
			regions.add(start, end, markdown.InHeading)
		default:
			inTicks = regions.addInline(line, start, inTicks)
			if bytes.HasSuffix(content, []byte("::")) {
				blockIndent, block = indent, markdown.InCodeBlock
			}
		}
	}
	return regions
}

// explicitMarkup says what a line that starts with two dots is, and what its indented body is.
func explicitMarkup(rest []byte) (own, body markdown.Kind) {
	rest = bytes.TrimSpace(rest)
	name, _, isDirective := bytes.Cut(rest, []byte("::"))
	switch {
	case bytes.HasPrefix(rest, []byte("_")):
		return markdown.InTarget, markdown.InTarget
	case !isDirective || bytes.ContainsAny(name, " \t") && name[0] != '|':
		return markdown.InComment, markdown.InComment
	}
	switch string(name[bytes.LastIndexByte(name, ' ')+1:]) {
	case "note", "warning", "tip", "hint", "important", "caution", "attention", "danger", "admonition",
		"seealso", "deprecated", "versionadded", "versionchanged":
		return markdown.InProse, markdown.InProse
	case "include", "literalinclude", "image", "toctree":
		return markdown.InTarget, markdown.InTarget
	case "figure":
		return markdown.InTarget, markdown.InProse
	case "function", "method", "class", "attribute", "data", "exception", "option":
		return markdown.InCodeSpan, markdown.InProse
	}
	return markdown.InCodeBlock, markdown.InCodeBlock
}

func isAdornment(line []byte) bool {
	return len(line) >= 3 && bytes.IndexByte([]byte("=-~^\"'`#*+"), line[0]) >= 0 && len(bytes.Trim(line, string(line[:1]))) == 0
}

// addInline adds what stands in backticks, and reports whether they are still open at the end of the line.
func (r *rstRegions) addInline(line []byte, offset int, open bool) bool {
	start := 0
	for at := range line {
		if line[at] != '`' || at > 0 && line[at-1] == '`' {
			continue
		}
		if open = !open; open {
			start = at
			continue
		}
		kind := markdown.InCodeSpan
		if role := line[:start]; line[max(at-1, 0)] == '>' {
			if target := start + bytes.LastIndexByte(line[start:at], '<'); target > start {
				r.add(offset+start, offset+target, kind)
				start, kind = target, markdown.InTarget
			}
		} else if bytes.HasPrefix(line[at:], []byte("`_")) || bytes.HasSuffix(role, []byte(":ref:")) || bytes.HasSuffix(role, []byte(":doc:")) || bytes.HasSuffix(role, []byte(":download:")) {
			kind = markdown.InTarget
		}
		r.add(offset+start, offset+at, kind)
	}
	if open {
		r.add(offset+start, offset+len(line), markdown.InCodeSpan)
	}
	return open
}
