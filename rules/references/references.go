// Package references is the built-in pack that finds what a move, a rename or a removal has left
// behind. It needs no list of words, as git has recorded the decisions.
//
// It would rather miss a mention than accuse a right one. So it looks only in places that are
// known to describe the present, and reports a path or a name only with a proof: a commit took it
// away, and the line was there, word for word, before that commit.
package references

import (
	_ "embed" // for the pack

	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// YAML is the pack.
//
//go:embed pack.yaml
var YAML []byte

// Kind returns the kind that only this pack may use. A rule of it names what it checks.
func Kind() rules.Kind { return rules.Kind{Key: "references", Build: build} }

type checker func(rules.Tree) []rules.Finding

func (c checker) CheckTree(tree rules.Tree) []rules.Finding { return c(tree) }

func build(spec rules.Spec) (rules.Checker, error) {
	var subject rules.Word
	if err := spec.Body.Decode(&subject); err != nil {
		return rules.Checker{}, err
	}
	switch subject.Value {
	case "links":
		return rules.Checker{Tree: checker(brokenLinks), JudgesPast: true}, nil
	case "paths":
		return rules.Checker{Tree: checker(stalePaths), JudgesPast: true}, nil
	case "names":
		return rules.Checker{Tree: checker(staleNames), JudgesPast: true}, nil
	}
	choices := []string{"links", "paths", "names"}
	return rules.Checker{}, subject.Errorf("%s", suggest.Unknown("check", subject.Value, choices))
}
