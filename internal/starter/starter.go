// Package starter writes a repository's first config.
package starter

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/builtin"
)

// signs is a pack whose findings show that a built-in pack has work in a repository.
//
//go:embed signs.yaml
var signs []byte

// Write creates a config in a folder of a place, given as a path below its top.
// It returns the new file, and the built-in packs that the file names.
func Write(place *tree.Location, folder string) (file string, packs []string, err error) {
	packs, err = usefulPacks(place, folder)
	if err != nil {
		return "", nil, err
	}
	file = filepath.Join(place.Top, folder, config.FileName)
	return file, packs, create(file, configText(packs))
}

// create writes a file that must not exist yet, and leaves none behind if it fails.
func create(file, text string) error {
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; edit it, or delete it first", tree.Shown(file))
	}
	if err != nil {
		return err
	}
	_, writeErr := out.WriteString(text)
	closeErr := out.Close()
	if err := cmp.Or(writeErr, closeErr); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	return nil
}

// usefulPacks returns the built-in packs that have a finding under a folder, or a sign there.
func usefulPacks(place *tree.Location, folder string) ([]string, error) {
	signsPack, err := rules.LoadPack("signs.yaml", signs, builtin.Kinds())
	if err != nil {
		return nil, err
	}
	builtIns, err := builtin.Packs()
	if err != nil {
		return nil, err
	}
	running := signsPack.Rules
	for _, builtIn := range builtIns {
		running = append(running, builtIn.Rules...)
	}
	result, err := check.Snapshot(context.Background(), check.Request{Request: engine.Request{
		Tree:  place.Disk(),
		Roots: config.Alone(place.Top, running),
		Scope: engine.Scope{Paths: []string{folder}},
	}})
	if err != nil {
		return nil, err
	}
	var useful []string
	for _, builtIn := range builtIns {
		// Both "da-vinci/RULE" and "signs/da-vinci" speak for the pack da-vinci.
		speaksForPack := func(f rules.Finding) bool {
			return strings.HasPrefix(strings.TrimPrefix(f.Rule, "signs/"), builtIn.Name)
		}
		if slices.ContainsFunc(result.Findings, speaksForPack) {
			useful = append(useful, builtIn.Name)
		}
	}
	return useful, nil
}

// configText returns a config that names the packs.
func configText(packs []string) string {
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
