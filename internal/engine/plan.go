package engine

import (
	"math"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/prefilter"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A plan is a set of rules made ready for one pass over many files.
type plan struct {
	rules       []*plannedRule
	withoutCues []*plannedRule // these are shown every file that they read

	// cues holds those of every rule. It or literals has the word that starts a directive.
	cues *phrase.Set
	// owners gives, for each cue, the indexes of the rules that have it.
	owners [][]int
	// literals holds those that rules have in place of cues, and literalOwners the index of the rule of each.
	literals      *prefilter.Literals
	literalOwners []int
	// longestCue is in bytes, and covers the literals too.
	longestCue int
}

// A plannedRule is a rule with its place in a plan.
type plannedRule struct {
	*rules.Rule
	index     int
	hasNoCues bool
	// hasOwnCues says that the search is for the cues of its FileChecker, so that it need not search again.
	hasOwnCues bool
	waits      bool // for a sign of its pack; see [rootRun.markWaitingRules]
	// conditions are the rule's `when` and `auto-when`, compiled on first use.
	conditions func() []*phrase.Set
}

func newPlan(running []*rules.Rule) *plan {
	p := &plan{}
	var cues []phrase.Term
	var literals []rules.Literal
	indexOfCue := map[string]int{}
	addCue := func(text string, owner int) {
		i, known := indexOfCue[text]
		if !known {
			i = len(cues)
			indexOfCue[text] = i
			cues = append(cues, phrase.Parse(text))
			p.owners = append(p.owners, nil)
			p.longestCue = max(p.longestCue, len(text))
		}
		p.owners[i] = append(p.owners[i], owner)
	}
	addLiteral := func(literal rules.Literal, owner int) {
		literals = append(literals, literal)
		p.literalOwners = append(p.literalOwners, owner)
		p.longestCue = max(p.longestCue, len(literal.Text))
	}
	for i, rule := range running {
		planned := &plannedRule{Rule: rule, index: i, conditions: lazyConditions(rule)}
		p.rules = append(p.rules, planned)
		// Literals cost a second pass over each file, which a rule with a condition can do without.
		if len(rule.Checker.Literals) > 0 && !planned.isConditional() {
			for _, literal := range rule.Checker.Literals {
				addLiteral(literal, i)
			}
			continue
		}
		own := cuesOf(rule)
		planned.hasOwnCues = rule.Checker.File != nil && slices.Equal(own, rule.Checker.File.Cues())
		for _, cue := range own {
			addCue(cue, i)
		}
		if len(own) == 0 && (rule.Checker.File != nil || rule.Checker.Folder != nil) {
			planned.hasNoCues = true
			p.withoutCues = append(p.withoutCues, planned)
		}
	}
	// Terms and literals take a pass each, so the directives' word makes no second one necessary.
	if cues == nil {
		addLiteral(rules.Literal{Text: suppress.Cue}, p.directiveIndex())
	} else {
		addCue(suppress.Cue, p.directiveIndex())
	}
	p.cues = phrase.Compile(cues)
	p.literals = prefilter.NewLiterals(literals)
	return p
}

// directiveIndex stands for directives wherever a rule's index is expected.
func (p *plan) directiveIndex() int { return len(p.rules) }

func (p *plan) hasWaitingRule() bool {
	return slices.ContainsFunc(p.rules, func(rule *plannedRule) bool { return rule.waits })
}

// rule returns the rule with that id, or nil.
func (p *plan) rule(id string) *plannedRule {
	for _, rule := range p.rules {
		if rule.ID == id {
			return rule
		}
	}
	return nil
}

func lazyConditions(rule *rules.Rule) func() []*phrase.Set {
	return sync.OnceValue(func() []*phrase.Set {
		var sets []*phrase.Set
		for _, terms := range [][]string{rule.When, rule.AutoWhen} {
			if len(terms) > 0 {
				sets = append(sets, phrase.Of(terms...))
			}
		}
		return sets
	})
}

// cuesOf returns the terms to search for on a rule's behalf. A file must hold one
// of the checker's cues and one term of each condition, so any one of those lists
// will do, and the one that will be met least often is the best.
func cuesOf(rule *rules.Rule) []string {
	switch {
	case rule.Checker.Folder != nil:
		return rule.Checker.Folder.Cues()
	case rule.Checker.File == nil:
		return nil
	}
	best := rule.Checker.File.Cues()
	for _, condition := range [][]string{rule.When, rule.AutoWhen} {
		if len(condition) > 0 && (len(best) == 0 || rarityOf(condition) > rarityOf(best)) {
			best = condition
		}
	}
	return best
}

// rarityOf returns the rarity of the commonest of the terms.
func rarityOf(terms []string) int {
	rarity := math.MaxInt
	for _, term := range terms {
		rarity = min(rarity, phrase.Rarity(term))
	}
	return rarity
}

// isConditional reports whether the rule applies only in files with certain terms.
func (r *plannedRule) isConditional() bool { return len(r.When)+len(r.AutoWhen) > 0 }

// conditionsHoldIn reports whether a file meets the rule's `when` and `auto-when`.
func (r *plannedRule) conditionsHoldIn(file *rules.File) bool {
	for _, condition := range r.conditions() {
		if !syntax.Holds(file, condition) {
			return false
		}
	}
	return true
}

// reads reports whether the rule looks at such a file on its own.
func (r *plannedRule) reads(path string) bool {
	return r.Checker.File != nil && r.Checker.File.Reads(path)
}

// readsTogether reports whether the rule looks at such a file along with the rest of its folder.
func (r *plannedRule) readsTogether(path string) bool {
	return r.Checker.Folder != nil && r.Checker.Folder.ReadsTogether(path)
}
