// Package builtin holds every kind of rule, and the packs that ship with driftvet.
package builtin

import (
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/agree"
	"github.com/driftvet/driftvet/rules/change"
	"github.com/driftvet/driftvet/rules/davinci"
	"github.com/driftvet/driftvet/rules/guard"
	"github.com/driftvet/driftvet/rules/layout"
	"github.com/driftvet/driftvet/rules/machine"
	"github.com/driftvet/driftvet/rules/references"
	"github.com/driftvet/driftvet/rules/sections"
	"github.com/driftvet/driftvet/rules/terms"
	"github.com/driftvet/driftvet/rules/text"
	"github.com/driftvet/driftvet/rules/values"
	"github.com/driftvet/driftvet/rules/workspacemode"
	"github.com/driftvet/driftvet/rules/workspacetype"
)

// Kinds returns the kinds that any pack may use.
func Kinds() []rules.Kind {
	return []rules.Kind{
		terms.Kind(),
		text.Kind(),
		agree.Kind(),
		values.Kind(),
		guard.Kind(),
		layout.Kind(),
		change.Kind(),
		sections.Kind(),
		machine.Kind(),
	}
}

// A Source is a built-in pack before it is read.
type Source struct {
	Name string
	YAML []byte
	// OnlyNamed says that it runs only where a flag or a config names it.
	OnlyNamed bool

	// ownKinds are for checks that no general kind can express. Only this pack may use them.
	ownKinds []rules.Kind
}

// Sources returns the built-in packs unread, so that a run pays only for those that it loads.
func Sources() []Source {
	return []Source{
		{Name: "workspace-type", YAML: workspacetype.YAML},
		{Name: "da-vinci", YAML: davinci.YAML, ownKinds: []rules.Kind{davinci.Kind()}},
		{Name: "workspace-mode", YAML: workspacemode.YAML, ownKinds: []rules.Kind{workspacemode.Kind()}},
		{Name: "references", YAML: references.YAML, OnlyNamed: true, ownKinds: []rules.Kind{references.Kind()}},
	}
}

// Load reads the pack, with the loader that reads any other.
func (s Source) Load() (*rules.Pack, error) {
	return rules.LoadPack(s.Name+"/pack.yaml", s.YAML, append(Kinds(), s.ownKinds...))
}

// Packs reads every built-in pack.
func Packs() ([]*rules.Pack, error) {
	var packs []*rules.Pack
	for _, source := range Sources() {
		pack, err := source.Load()
		if err != nil {
			return nil, err
		}
		packs = append(packs, pack)
	}
	return packs, nil
}
