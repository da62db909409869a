package refs

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// longestPath bounds the search for either end of a path, so that many questions about one line stay linear.
const longestPath = 512

// PathAt returns the run of text that may be a path or a URL, around the bytes from
// offset to nameEnd. Those may have spaces in them. The run may be just one word.
func PathAt(file *rules.File, offset, nameEnd int) Reference {
	start := offset
	for start > max(0, offset-longestPath) && isInPath(file.Text[start-1]) {
		start--
	}
	end := nameEnd
	for end < min(len(file.Text), offset+longestPath) && isInPath(file.Text[end]) {
		end++
	}
	written := string(file.Text[start:end])
	scheme := strings.Index(written[:offset-start], "://")
	if scheme >= 0 {
		start += strings.LastIndexAny(written[:scheme], ":=#?") + 1
		link := newLink(file, Link, Range{Start: start, End: end})
		if offset < link.End || link.Fragment.Holds(offset) {
			link.trimStop(file)
		}
		return link
	}

	// These marks are part of a URL, but end a path, as in "a.py:12" and "--out=a/b".
	const stops = ":=#?&"
	length := strings.IndexAny(written[offset-start:], stops)
	if length >= 0 {
		end = offset + length
	}
	start += strings.LastIndexAny(written[:offset-start], stops) + 1
	ref := newReference(file, Path, Range{Start: start, End: end}, `/\`)
	ref.trimStop(file)
	return ref
}

func isInPath(c byte) bool {
	return c >= utf8.RuneSelf || lexicon.IsNameRune(rune(c)) || strings.IndexByte(`/\.-+@~*$%:=#?&`, c) >= 0
}

// trimStop takes the full stop of a sentence, and the stars of emphasis, from the end of a path.
func (ref *Reference) trimStop(file *rules.File) {
	if ref.Fragment.End > 0 {
		written := file.Text[ref.Fragment.Start:ref.Fragment.End]
		ref.Fragment.End = ref.Fragment.Start + len(bytes.TrimRight(written, ".:*"))
		return
	}
	if len(ref.parts) == 0 {
		return
	}
	last := &ref.parts[len(ref.parts)-1]
	trimmed := strings.TrimRight(last.text, ".:*")
	if trimmed != "" && last.End == ref.End {
		cut := len(last.text) - len(trimmed)
		last.text = trimmed
		last.End -= cut
		ref.End -= cut
		ref.Path = ref.Path[:len(ref.Path)-cut]
	}
}

// IsOneWord reports whether a path has neither a folder nor an extension, so that it may as well be a name.
func (ref Reference) IsOneWord() bool { return !strings.ContainsAny(ref.Path, `/\.`) }

// StandsAlone reports whether a path is all of the string that it is in, or is in no string.
func (ref Reference) StandsAlone(file *rules.File, in syntax.Stretch) bool {
	isCommand := syntax.Detect(file).IsData() || syntax.Detect(file).Conventions().BareText
	return in.Class != syntax.InString || isCommand || (in.ContentStart == ref.Start && in.ContentEnd == ref.End)
}

// IsAbsolute reports whether a path starts in one of the folders of a machine, and not of a project or a site.
func (ref Reference) IsAbsolute() bool {
	if len(ref.parts) == 0 || !strings.HasPrefix(ref.Path, "/") {
		return strings.HasPrefix(ref.Path, "~/.")
	}
	return lexicon.Among(ref.parts[0].text, "dev etc proc run sys tmp usr var")
}

// resolvePath resolves a path in some text, which does not say where it starts from.
func (ix *Index) resolvePath(from string, ref Reference) Target {
	if len(ref.parts) == 0 {
		return Target{}
	}
	if ref.IsOneWord() && path.Base(from) != "go.mod" {
		return ix.resolveWord(ref.parts[0])
	}
	for folder := range upFrom(path.Dir(from)) {
		target := ix.follow(folder, ref.parts, scriptEndings)
		if target.Leads == Outside || (target.Leads == Tree && !ref.IsAbsolute()) {
			return ix.withNamesakes(target, ref)
		}
	}
	if IsVendored(ref.Path) {
		return Target{Leads: Outside}
	}
	target := ix.inGoModule(ref)
	if target.Leads != Nowhere {
		return target
	}
	// A module or an image is named by its address, with no scheme before it.
	isAddress := len(ref.parts) > 1 && lexicon.Among(path.Ext(ref.parts[0].text), ".com .org .net .io .dev .in")
	if isAddress || path.Base(from) == "go.mod" {
		return Target{Leads: Outside}
	}
	return ix.guess(ref)
}

// withNamesakes adds the other places to which a path leads, if it may start from any folder.
func (ix *Index) withNamesakes(target Target, ref Reference) Target {
	if target.Leads == Tree && !strings.HasPrefix(ref.Path, ".") && len(ref.parts) == 1 {
		target.Steps = ix.search(ref.parts, scriptEndings).Steps
	}
	return target
}

// resolveWord returns the files and folders that a program may find by a name alone,
// as it finds a template or a plug-in. No program looks for a Go or C file in that way.
func (ix *Index) resolveWord(word part) Target {
	step := Step{Range: word.Range}
	for _, entry := range ix.withStem(word.text) {
		name := path.Base(entry)
		language := syntax.ByPath(name)
		isCompiled := language.IsCode() && language.Conventions().FileNamesUnused
		if name == word.text || (withoutExtension(name) == word.text && !isCompiled) {
			step.Entries = append(step.Entries, entry)
		}
	}
	if len(step.Entries) == 0 {
		return Target{}
	}
	return Target{Leads: Likely, Steps: []Step{step}}
}

// guess resolves each part of a path that does not lead anywhere as a whole. It may
// start with a variable, hold a wildcard, or name what is built from a file, as a.o does.
func (ix *Index) guess(ref Reference) Target {
	var target Target
	for i, p := range ref.parts {
		entries, agreement := ix.bestMatches(ref.parts, i)
		if len(entries) > 0 && (agreement > 0 || !ref.IsAbsolute()) {
			shared := p.Range
			if !strings.HasPrefix(path.Base(entries[0]), withoutExtension(p.text)) {
				shared.End = p.Start + len(stemOf(p.text))
			}
			target.Steps = append(target.Steps, Step{Range: shared, Entries: entries})
		}
		target.Steps = append(target.Steps, ix.dottedSteps(p)...)
		target.Steps = append(target.Steps, ix.wildcardSteps(ref.parts[:i], p)...)
	}
	if len(target.Steps) > 0 {
		target.Leads = Likely
	}
	return target
}

// bestMatches returns the entries with the stem of one part that agree best with its neighbours, and how well.
func (ix *Index) bestMatches(parts []part, i int) (entries []string, agreement int) {
	best := -1
	for _, entry := range ix.withStem(parts[i].text) {
		neighbours := 0
		folder := path.Dir(entry)
		for before := i - 1; before >= 0 && path.Base(folder) == parts[before].text; before-- {
			neighbours++
			folder = path.Dir(folder)
		}
		if i+1 < len(parts) && ix.Has(entry+"/"+parts[i+1].text) {
			neighbours++
		}
		score := 3 * neighbours
		switch name := path.Base(entry); {
		case name == parts[i].text:
			score += 2
		case withoutExtension(name) == withoutExtension(parts[i].text):
			score++
		}
		if score > best {
			best = score
			agreement = neighbours
			entries = nil
		}
		if score == best {
			entries = append(entries, entry)
		}
	}
	return entries, agreement
}

// dottedSteps reads a part as the name of a module, as in "app.tasks.send".
func (ix *Index) dottedSteps(p part) []Step {
	const moduleEndings = ".py .pyi .java .kt .lua"
	pieces := split(p.text, p.Start, ".")
	for end := len(pieces); end > 1; end-- {
		target := ix.search(pieces[:end], moduleEndings)
		if target.found() {
			return target.Steps
		}
	}
	return nil
}

// wildcardSteps returns the entries that a part such as "report_*.csv" matches, in the folder that comes before it.
func (ix *Index) wildcardSteps(before []part, p part) []Step {
	if !strings.Contains(p.text, "*") || strings.Trim(withoutExtension(p.text), "*") == "" {
		return nil
	}
	var entries []string
	for _, entry := range ix.matching(p.text) {
		inFolder := len(before) == 0 || strings.ContainsAny(before[len(before)-1].text, "*$.") ||
			path.Base(path.Dir(entry)) == before[len(before)-1].text
		if inFolder {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	return []Step{{Range: p.Range, Entries: entries}}
}

// matching returns the files and folders whose names match a pattern.
func (ix *Index) matching(pattern string) []string {
	// Without a dot it is more often a pointer or emphasis, as "*name" is.
	if !strings.Contains(pattern, ".") && !strings.HasSuffix(pattern, "*") {
		return nil
	}
	return remember(ix, question{method: "matching", about: pattern}, func() []string {
		var found []string
		literal := slices.MaxFunc(strings.Split(pattern, "*"), func(a, b string) int { return len(a) - len(b) })
		for _, file := range ix.files {
			if !strings.Contains(file, literal) || IsVendored(file) {
				continue
			}
			matches, _ := path.Match(pattern, path.Base(file))
			if matches {
				found = append(found, file)
			}
		}
		return found
	})
}
