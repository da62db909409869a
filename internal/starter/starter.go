// Package starter writes a repository's first config.
package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// A Start is the config that was written.
type Start struct {
	File     string
	Packs    []string // the built-in ones that it names
	Machines []machine.Proposal
}

// Write creates a config in a folder of a place, given as a path below its top.
func Write(place *tree.Location, folder string) (*Start, error) {
	if place.Disk().Kind(folder) != tree.Folder {
		return nil, fmt.Errorf("%s is no folder", tree.Shown(filepath.Join(place.Top, folder)))
	}
	packs, err := usefulPacks(place, folder)
	if err != nil {
		return nil, err
	}
	packs = append(packs, "references") // Any repository has a use for it.
	machines, err := findMachines(place.Disk(), folder)
	if err != nil {
		return nil, err
	}
	start := &Start{File: filepath.Join(place.Top, folder, config.FileName), Packs: packs, Machines: machines}
	return start, create(start.File, start.text())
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

// usefulPacks returns the built-in packs that have work under a folder.
func usefulPacks(place *tree.Location, folder string) ([]string, error) {
	selection, err := config.Select(config.Flags{})
	if err != nil {
		return nil, err
	}
	// With no files to read configs from, the roots have the defaults.
	outcomes, err := engine.Run(context.Background(), engine.Request{
		Tree:  place.Disk(),
		Roots: config.NewRoots(place.Top, tree.NewMemory(nil), selection),
		Scope: engine.Scope{Paths: []string{folder}},
	})
	if err != nil || len(outcomes) == 0 {
		return nil, err
	}
	return outcomes[0].AppliedPacks(), nil
}

// The example of a rule, which stands in a config until `rename --save` writes a real one.
const (
	exampleKey  = "# rules:\n"
	exampleRule = `#   - id: words
#     summary: Words that we retired
#     terms:
#       - {old: old name, new: new name}   # also finds old_name, oldName and "Old Name"
`
)

func (s *Start) text() string {
	ownRules := exampleKey
	if len(s.Machines) > 0 {
		ownRules = machineRules(s.Machines)
	}
	return fmt.Sprintf(`# What driftvet checks in this folder and below. "driftvet rules" lists the result.

# Built-in packs by name, and your own by path (./lint/house.yaml).
packs: [%s]

# Files that no rule sees, besides node_modules, vendor and .venv.
# exclude: ["testdata/**"]

# Rules of your own.
%s`, strings.Join(s.Packs, ", "), ownRules+exampleRule)
}

// withoutExample takes the example out of a config's text, unless the user has edited it.
func withoutExample(text string) string {
	for _, example := range []string{exampleKey + exampleRule, exampleRule} {
		text = strings.Replace(text, strings.ReplaceAll(example, "\n", textfile.LineEnd([]byte(text))), "", 1)
	}
	return text
}
