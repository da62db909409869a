// Package layout is the kind of rule that says what lives where: which files a
// folder may hold, and which it must.
package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the layout kind, whose checker is a [rules.TreeChecker].
func Kind() rules.Kind { return rules.Kind{Key: "layout", Build: build} }

type clauseForm struct {
	Node    rules.Node   `yaml:",self"`
	Files   rules.Globs  `yaml:"files"`
	Allow   rules.Node   `yaml:"allow"`
	Each    *rules.Word  `yaml:"each"`
	Require []rules.Word `yaml:"require"`
	Note    string       `yaml:"note"`
}

// A placement limits the files that match to those that are also allowed.
type placement struct {
	files, allow glob.List
	message      string
}

// A requirement names what each folder that matches must hold.
type requirement struct {
	each    glob.Glob
	require []glob.Glob
	note    string
}

type checker struct {
	placements   []placement
	requirements []requirement
}

func build(spec rules.Spec) (rules.Checker, error) {
	var clauses []clauseForm
	if err := spec.Body.Decode(&clauses); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{}
	for _, clause := range clauses {
		if clause.Note != "" {
			clause.Note = "; " + strings.TrimSpace(clause.Note)
		}
		var err error
		switch {
		case clause.Files.List != nil && clause.Each == nil && clause.Require == nil:
			err = c.addPlacement(clause)
		case clause.Each != nil && len(clause.Require) > 0 && clause.Files.List == nil && !clause.Allow.Given():
			err = c.addRequirement(clause)
		default:
			err = clause.Node.Errorf(`give either "files", perhaps with "allow", or "each" with "require"`)
		}
		if err != nil {
			return rules.Checker{}, err
		}
	}
	return rules.Checker{Tree: c}, nil
}

func (c *checker) addPlacement(clause clauseForm) error {
	var allow rules.Globs
	var patterns []string
	if err := clause.Allow.Decode(&allow); err != nil {
		return err
	}
	if err := clause.Allow.Decode(&patterns); err != nil {
		return err
	}
	message := "no file belongs here"
	if len(patterns) > 0 {
		message = "only files that match " + strings.Join(patterns, " or ") + " belong here"
	}
	if clause.Note == "" {
		clause.Note = "; move or delete this one"
	}
	c.placements = append(c.placements, placement{clause.Files.List, allow.List, message + clause.Note})
	return nil
}

func (c *checker) addRequirement(clause clauseForm) error {
	each, err := glob.Compile(strings.TrimSuffix(clause.Each.Value, "/"))
	if err != nil {
		return clause.Each.Errorf("%w", err)
	}
	r := requirement{each: each, note: clause.Note}
	for _, pattern := range clause.Require {
		required, err := glob.Compile(pattern.Value)
		if err != nil {
			return pattern.Errorf("%w", err)
		}
		r.require = append(r.require, required)
	}
	c.requirements = append(c.requirements, r)
	return nil
}

func (c *checker) CheckTree(tree rules.Tree) []rules.Finding {
	var findings []rules.Finding
	if len(c.placements) > 0 {
		for _, path := range tree.Focus() {
			for i := range c.placements {
				if p := &c.placements[i]; p.files.Match(path) && !p.allow.Match(path) && tree.Has(path) {
					findings = append(findings, rules.OnPlace(path, p.message))
					break
				}
			}
		}
	}
	if len(c.requirements) > 0 {
		for _, folder := range folders(tree.Focus()) {
			for _, r := range c.requirements {
				if r.applies(folder) && tree.Covers(folder) {
					findings = append(findings, r.missing(tree, folder)...)
				}
			}
		}
	}
	return findings
}

func (r *requirement) applies(folder string) bool {
	if folder == "." {
		return r.each.String() == "."
	}
	return r.each.Match(folder)
}

func (r *requirement) missing(tree rules.Tree, folder string) []rules.Finding {
	prefix := strings.TrimPrefix(folder+"/", "./")
	files := tree.Under(folder)
	if len(files) == 0 {
		return nil // a change has removed the folder
	}
	var findings []rules.Finding
	for _, required := range r.require {
		if !slices.ContainsFunc(files, func(path string) bool { return required.Match(path[len(prefix):]) }) {
			message := fmt.Sprintf("the folder %q must hold %s; add it%s", folder, required, r.note)
			findings = append(findings, rules.OnPlace(prefix+required.String(), message))
		}
	}
	return findings
}

// folders returns the root and every folder above one of the sorted paths, once each.
func folders(paths []string) []string {
	all, previous := []string{"."}, ""
	for _, path := range paths {
		for i := range len(path) {
			if path[i] == '/' && !strings.HasPrefix(previous, path[:i+1]) {
				all = append(all, path[:i])
			}
		}
		previous = path
	}
	return all
}
