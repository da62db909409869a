package references

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/refs"
)

// brokenByChange returns the broken links that a change adds to some files, and those that it breaks in any.
func (j *linkJudge) brokenByChange(changed []string) []brokenLink {
	before := newLinkJudge(j.tree.Before()[0])
	added := map[string]map[link]int{} // by file: how many more times it has each link than before
	for _, file := range changed {
		added[file] = map[link]int{}
		for _, l := range j.skim(file) {
			added[file][l.withoutPlace()]++
		}
		for _, l := range before.skim(file) {
			added[file][l.withoutPlace()]--
		}
	}
	isAdded := func(file string, l link) bool { return added[file][l.withoutPlace()] > 0 }
	broken := j.brokenIn(changed, isAdded)

	isOld := func(file string, l link) bool { return !isAdded(file, l) }
	for _, b := range j.brokenIn(j.mayLinkToLosses(before), isOld) {
		_, wasBroken := before.follow(b.file, b.link)
		if !wasBroken {
			broken = append(broken, b)
		}
	}
	return broken
}

func (j *linkJudge) skim(path string) []link {
	file := j.tree.Read(path)
	if file == nil {
		return nil
	}
	return linksAmong(file, refs.SkimLinks(file))
}

func (l link) withoutPlace() link {
	l.start = 0
	l.end = 0
	return l
}

// mayLinkToLosses returns the documents that may link to a path or an anchor that a change takes away.
func (j *linkJudge) mayLinkToLosses(before *linkJudge) []string {
	var cues, files []string
	for _, file := range deletedBy(j.tree) {
		cues = append(cues, vanishedNames(j.tree, file)...)
	}
	for _, file := range ownChanges(j.tree) {
		if !isDocument(file) {
			continue
		}
		// A change that removes no line is not worth a parse.
		removed := linesNotIn(textOf(j.tree.Read(file)), textOf(before.tree.Read(file)))
		if len(removed) > 0 && j.page(file).lacksAnchorOf(before.page(file)) {
			cues = append(cues, path.Base(file))
			files = append(files, file)
		}
	}
	if len(cues) == 0 {
		return nil
	}
	for i, name := range cues {
		cues[i] = longestUnescaped(strings.TrimSuffix(name, path.Ext(name)))
	}
	isPassedOver := func(file string) bool { return !hasLinks(file) || !isChecked(j.tree, file) }
	documents := slices.DeleteFunc(slices.Clone(j.tree.Under(".")), isPassedOver)
	files = append(slices.DeleteFunc(files, isPassedOver), j.tree.Holding(documents, cues)...)
	slices.Sort(files)
	return slices.Compact(files)
}

// longestUnescaped returns the longest part of a name that a link has no cause to escape.
// If there is none, it returns a mark that all Markdown links have.
func longestUnescaped(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !lexicon.IsAlphanumeric(r) })
	if len(parts) == 0 {
		return "]"
	}
	return slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) })
}
