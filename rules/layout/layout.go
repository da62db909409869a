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

// A clauseForm is one entry of a layout as YAML gives it: a placement or a requirement.
type clauseForm struct {
	Node    rules.Node   `yaml:",self"`
	Files   rules.Globs  `yaml:"files"`
	Allow   rules.Node   `yaml:"allow"`
	Each    *rules.Word  `yaml:"each"`
	Require []rules.Word `yaml:"require"`
	Note    string       `yaml:"note"`
}

// A placement says that a file which matches files must also match allow.
type placement struct {
	files, allow glob.List
	message      string
}

// A requirement says what each folder that matches each must hold.
type requirement struct {
	each    glob.Glob
	require []glob.Glob
	note    string // ends the message; empty, or starting with "; "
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
		isPlacement := clause.Files.List != nil && clause.Each == nil && clause.Require == nil
		isRequirement := clause.Each != nil && len(clause.Require) > 0 &&
			clause.Files.List == nil && !clause.Allow.Given()
		var err error
		switch {
		case isPlacement:
			err = c.addPlacement(clause)
		case isRequirement:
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
	// The same list is read twice: as globs to match, and as it is written, for the message.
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
	c.placements = append(c.placements, placement{
		files:   clause.Files.List,
		allow:   allow.List,
		message: message + clause.Note,
	})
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
	return append(c.misplacedFiles(tree), c.missingFiles(tree)...)
}

// misplacedFiles reports each file of the run for the first placement that forbids it.
func (c *checker) misplacedFiles(tree rules.Tree) []rules.Finding {
	if len(c.placements) == 0 {
		return nil
	}
	var findings []rules.Finding
	for _, path := range tree.Focus() {
		for i := range c.placements {
			clause := &c.placements[i]
			// The focus may hold a path that a change has removed.
			if clause.files.Match(path) && !clause.allow.Match(path) && tree.Has(path) {
				findings = append(findings, rules.OnPlace(path, clause.message))
				break
			}
		}
	}
	return findings
}

// missingFiles reports what is required and absent, in the folders that the run takes in whole.
func (c *checker) missingFiles(tree rules.Tree) []rules.Finding {
	if len(c.requirements) == 0 {
		return nil
	}
	var findings []rules.Finding
	for _, folder := range foldersAbove(tree.Focus()) {
		for _, clause := range c.requirements {
			if clause.appliesTo(folder) && tree.Covers(folder) {
				findings = append(findings, clause.missingIn(tree, folder)...)
			}
		}
	}
	return findings
}

// appliesTo takes the root only if it is named, so that "*" means the folders in it.
func (r *requirement) appliesTo(folder string) bool {
	if folder == "." {
		return r.each.String() == "."
	}
	return r.each.Match(folder)
}

func (r *requirement) missingIn(tree rules.Tree, folder string) []rules.Finding {
	prefix := strings.TrimPrefix(folder+"/", "./")
	files := tree.Under(folder)
	if len(files) == 0 {
		return nil // A change has removed the folder.
	}
	var findings []rules.Finding
	for _, required := range r.require {
		matches := func(path string) bool { return required.Match(path[len(prefix):]) }
		if !slices.ContainsFunc(files, matches) {
			message := fmt.Sprintf("the folder %q must hold %s; add it%s", folder, required, r.note)
			findings = append(findings, rules.OnPlace(prefix+required.String(), message))
		}
	}
	return findings
}

// foldersAbove returns the root and every folder above one of the paths, once each.
// The paths are sorted, so a folder is new unless the previous path was in it too.
func foldersAbove(paths []string) []string {
	folders := []string{"."}
	previous := ""
	for _, path := range paths {
		for i := range len(path) {
			if path[i] == '/' && !strings.HasPrefix(previous, path[:i+1]) {
				folders = append(folders, path[:i])
			}
		}
		previous = path
	}
	return folders
}
