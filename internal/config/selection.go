package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/migrate"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/builtin"
	"github.com/driftvet/driftvet/rules/terms"
)

// Flags are what a command line says about which rules run.
type Flags struct {
	Config       string
	Packs        []string
	Retire, Keep []string
}

// A Selection is the flags, checked, with what all roots of a run share.
type Selection struct {
	configFile string                 // absolute
	configText func() ([]byte, error) // reads it once, as a pipe has nothing to give a second time
	chosen     []*pack
	adHoc      *rules.Rule
	named      []string
	digest     string

	mu    sync.Mutex
	packs map[string]*pack // by built-in name, or by file and content
}

// A pack is one with where it came from.
type pack struct {
	*rules.Pack
	file   string // absolute; empty for a built-in one
	digest uint64
}

// Select checks the flags, and reads the packs that they name.
func Select(flags Flags) (*Selection, error) {
	s := &Selection{packs: map[string]*pack{}, digest: fmt.Sprintf("%q", flags)}
	var err error
	if flags.Config != "" {
		if s.configFile, err = absolute(flags.Config); err != nil {
			return nil, err
		}
		s.configText = sync.OnceValues(func() ([]byte, error) { return readDisk(s.configFile) })
	}
	for _, name := range flags.Packs {
		p, err := s.pack(name, absolute, readDisk)
		if err == nil {
			s.chosen, err = addPack(s.chosen, p)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(flags.Retire) > 0 {
		s.adHoc, err = terms.AdHoc(flags.Retire, flags.Keep)
	} else if len(flags.Keep) > 0 {
		err = errors.New("--keep needs --retire; in a config, use a term's `except`")
	}
	return s, err
}

// Pack returns the one pack that --pack would name so, whatever any config says.
func Pack(name string) (*rules.Pack, error) {
	s, err := Select(Flags{Packs: []string{name}})
	if err != nil {
		return nil, err
	}
	return s.chosen[0].Pack, nil
}

// Naming returns the selection with these packs counted as named, which drops their auto-when.
func (s *Selection) Naming(packs []string) *Selection {
	return &Selection{
		configFile: s.configFile, configText: s.configText, chosen: s.chosen, adHoc: s.adHoc, packs: map[string]*pack{},
		named: packs, digest: s.digest + strings.Join(packs, ","),
	}
}

// String tells selections apart.
func (s *Selection) String() string { return s.digest }

// Preload reads the built-in packs, so that it can be done while waiting for git.
func (s *Selection) Preload() { _, _ = s.builtins() }

func (s *Selection) builtins() ([]*pack, error) {
	var packs []*pack
	for _, source := range builtin.Sources() {
		p, err := s.pack(source.Name, nil, nil)
		if err != nil {
			return nil, err
		}
		packs = append(packs, p)
	}
	return packs, nil
}

// pack returns a built-in pack by its name, or else a pack file.
func (s *Selection) pack(name string, locate func(string) (string, error), read reader) (*pack, error) {
	var names []string
	for _, source := range builtin.Sources() {
		if names = append(names, source.Name); strings.EqualFold(source.Name, name) {
			return s.once(source.Name, pack{}, source.Load)
		}
	}
	if !strings.ContainsAny(name, `/\`) && filepath.Ext(name) == "" {
		return nil, fmt.Errorf("%s (a pack file is given by its path, such as ./house.yaml)", suggest.Unknown("pack", name, names))
	}
	file, err := locate(name)
	if err != nil {
		return nil, err
	}
	data, err := read(file)
	if err != nil {
		return nil, err
	}
	digest := xxh3.Hash(data)
	return s.once(fmt.Sprint(file, digest), pack{file: file, digest: digest}, func() (*rules.Pack, error) {
		return loadFile(tree.Shown(file), data)
	})
}

// loadFile reads a user's pack. Its migrate section is checked now, and not on the day that it is needed.
func loadFile(name string, data []byte) (*rules.Pack, error) {
	p, err := rules.LoadPack(name, data, builtin.Kinds())
	if err == nil && p.Migrate.Given() {
		_, err = migrate.Load(p.Migrate)
	}
	return p, err
}

func (s *Selection) once(key string, p pack, load func() (*rules.Pack, error)) (*pack, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.packs[key] == nil {
		var err error
		if p.Pack, err = load(); err != nil {
			return nil, err
		}
		s.packs[key] = &p
	}
	return s.packs[key], nil
}

// addPack refuses a pack whose rules could not be told from others by their ids.
func addPack(packs []*pack, p *pack) ([]*pack, error) {
	switch {
	case slices.Contains(packs, p):
		return packs, nil
	case p.Name == localPack || p.Name == ownPack:
		return nil, fmt.Errorf("%s: the pack name %q is reserved; choose another", tree.Shown(p.file), p.Name)
	case slices.ContainsFunc(packs, func(other *pack) bool { return other.Name == p.Name }):
		return nil, fmt.Errorf("two packs are named %q; rename one", p.Name)
	}
	return append(packs, p), nil
}
