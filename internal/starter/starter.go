// Package starter writes a repository's first config.
package starter

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/builtin"
)

//go:embed signs.yaml
var signs []byte

// Packs returns the built-in packs for which the files under a folder have a use.
func Packs(top string, source tree.Source, folder string) ([]string, error) {
	pack, err := rules.LoadPack("signs.yaml", signs, builtin.Kinds())
	if err != nil {
		return nil, err
	}
	builtIns, err := builtin.Packs()
	if err != nil {
		return nil, err
	}
	running := pack.Rules
	for _, builtIn := range builtIns {
		running = append(running, builtIn.Rules...)
	}
	result, err := check.Run(check.Request{Tree: source, Roots: config.Alone(top, running), Paths: []string{folder}})
	if err != nil {
		return nil, err
	}
	var used []string
	for _, builtIn := range builtIns {
		if slices.ContainsFunc(result.Findings, func(f rules.Finding) bool {
			return strings.HasPrefix(strings.TrimPrefix(f.Rule, "signs/"), builtIn.Name)
		}) {
			used = append(used, builtIn.Name)
		}
	}
	return used, nil
}

// Config returns the text of a config that names the packs.
func Config(packs []string) string {
	return fmt.Sprintf(`# What driftvet checks in this folder and below. "driftvet rules" lists the result.

# Built-in packs by name, and your own by path (./lint/house.yaml).
packs: [%s]

# Files that no rule sees, besides node_modules, vendor and .venv.
# exclude: ["testdata/**"]

# Rules of your own. This one finds old_name, oldName, "Old Name" and the rest.
# rules:
#   - id: words
#     summary: Words that we retired
#     terms:
#       - {old: old name, new: new name}
`, strings.Join(packs, ", "))
}
