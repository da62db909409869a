package check

import (
	"math"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A plan is a set of rules made ready for one pass over many files.
type plan struct {
	rules   []*planned
	cueless []int // the rules that are shown every file they read

	cues    *phrase.Set // of every rule, and last of a directive
	owners  [][]int     // by cue: its rules; a directive's is len(rules)
	longest int         // the bytes of the longest cue
}

// A planned rule is one with its checker's roles; those it lacks are nil.
type planned struct {
	*rules.Rule
	file   rules.FileChecker
	folder rules.FolderChecker
	tree   rules.TreeChecker

	conditions func() []*phrase.Set
}

func newPlan(running []*rules.Rule) *plan {
	p := &plan{}
	var cues []phrase.Term
	index := map[string]int{}
	add := func(owner int, text string) {
		i, ok := index[text]
		if !ok {
			i, index[text] = len(cues), len(cues)
			cues, p.owners = append(cues, phrase.Parse(text)), append(p.owners, nil)
			p.longest = max(p.longest, len(text))
		}
		p.owners[i] = append(p.owners[i], owner)
	}
	for i, rule := range running {
		r := newPlanned(rule)
		p.rules = append(p.rules, r)
		own := r.cues()
		if len(own) == 0 && (r.file != nil || r.folder != nil) {
			p.cueless = append(p.cueless, i)
		}
		for _, cue := range own {
			add(i, cue)
		}
	}
	add(len(running), suppress.Cue)
	p.cues = phrase.Compile(cues)
	return p
}

func newPlanned(rule *rules.Rule) *planned {
	r := &planned{Rule: rule}
	r.file = rule.Checker.File
	r.folder = rule.Checker.Folder
	r.tree = rule.Checker.Tree
	r.conditions = sync.OnceValue(func() (sets []*phrase.Set) {
		for _, terms := range [][]string{rule.When, rule.AutoWhen} {
			if len(terms) > 0 {
				sets = append(sets, phrase.Of(terms...))
			}
		}
		return sets
	})
	return r
}

// cues returns the terms to search for. A file must hold one of the checker's
// own and one of each condition's, so the rarest of those lists will do.
func (r *planned) cues() []string {
	if r.folder != nil {
		return r.folder.Cues()
	}
	if r.file == nil {
		return nil
	}
	commonest := func(terms []string) int {
		if len(terms) == 0 {
			return -1
		}
		rarity := math.MaxInt
		for _, term := range terms {
			rarity = min(rarity, phrase.Rarity(term))
		}
		return rarity
	}
	if r.When == nil && r.AutoWhen == nil {
		return r.file.Cues()
	}
	return slices.MaxFunc([][]string{r.file.Cues(), r.When, r.AutoWhen}, func(a, b []string) int { return commonest(a) - commonest(b) })
}

// conditional reports whether the rule holds only in files with certain terms.
func (r *planned) conditional() bool { return len(r.When)+len(r.AutoWhen) > 0 }

// holdsIn reports whether a file meets the rule's `when` and `auto-when`.
func (r *planned) holdsIn(file *rules.File) bool {
	return !slices.ContainsFunc(r.conditions(), func(set *phrase.Set) bool { return !syntax.Holds(file, set) })
}
