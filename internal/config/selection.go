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
	Config string   // --config
	Packs  []string // --pack
	Retire []string // --retire
	Keep   []string // --keep
}

// A Selection is the flags, checked, with the packs that all roots of a run share. It
// reads the files that the flags name once, so it does not see later changes to them.
type Selection struct {
	configFile     string                 // of --config; absolute
	configIsLinked bool                   // a link in a repository led to it
	configText     func() ([]byte, error) // reads it once, as a pipe has nothing to give a second time
	flagPacks      []*pack                // of --pack
	adHoc          *rules.Rule            // of --retire
	countedAsNamed []string               // see WithNamedPacks
	digest         string                 // differs whenever the flags do

	// loaded holds a function that returns each pack, by built-in name, or by file and content.
	loaded sync.Map
}

// A pack is a [rules.Pack] and its origin.
type pack struct {
	*rules.Pack
	file   string // absolute; empty for a built-in one
	digest uint64 // of the file's content
}

// Select checks the flags, and reads the packs that they name.
func Select(flags Flags) (*Selection, error) {
	s := &Selection{digest: fmt.Sprintf("%q", flags)}
	if flags.Config != "" {
		file, err := absolute(flags.Config)
		if err != nil {
			return nil, err
		}
		s.configFile = file
		s.configIsLinked = tree.LinkOutOfRepository(flags.Config) != ""
		s.configText = sync.OnceValues(func() ([]byte, error) { return readDisk(file) })
	}
	for _, name := range flags.Packs {
		p, err := s.findPack(name, absolute, readDisk)
		if err != nil && tree.LinkOutOfRepository(name) != "" {
			file, _ := absolute(name) // If that fails, nothing was read.
			err = withoutTextOf(file, err)
		}
		if err != nil {
			return nil, err
		}
		s.flagPacks, err = addPack(s.flagPacks, p)
		if err != nil {
			return nil, err
		}
	}
	if len(flags.Retire) > 0 {
		adHoc, err := terms.AdHoc(flags.Retire, flags.Keep)
		if err != nil {
			return nil, err
		}
		s.adHoc = adHoc
	} else if len(flags.Keep) > 0 {
		return nil, errors.New("--keep needs --retire; in a config, use a term's `except`")
	}
	return s, nil
}

// Pack returns the pack that `--pack name` would run, whatever any config says.
func Pack(name string) (*rules.Pack, error) {
	s, err := Select(Flags{Packs: []string{name}})
	if err != nil {
		return nil, err
	}
	return s.flagPacks[0].Pack, nil
}

// WithNamedPacks returns the selection with these packs counted as named, which drops their auto-when.
func (s *Selection) WithNamedPacks(packs []string) *Selection {
	return &Selection{
		configFile:     s.configFile,
		configIsLinked: s.configIsLinked,
		configText:     s.configText,
		flagPacks:      s.flagPacks,
		adHoc:          s.adHoc,
		countedAsNamed: packs,
		digest:         s.digest + strings.Join(packs, ","),
	}
}

// String returns a text that differs between selections with different flags.
func (s *Selection) String() string { return s.digest }

// Preload loads the built-in packs ahead of need, unless the flags have put others in their
// place. It starts with the last, so that it shares the work with a caller that needs them meanwhile.
func (s *Selection) Preload() {
	if len(s.flagPacks) > 0 || s.adHoc != nil {
		return
	}
	for _, source := range slices.Backward(builtin.Sources()) {
		if !source.OnlyNamed {
			_, _ = s.loadOnce(source.Name, pack{}, source.Load)
		}
	}
}

// builtins returns the packs that run where none is named.
func (s *Selection) builtins() ([]*pack, error) {
	var packs []*pack
	for _, source := range builtin.Sources() {
		if source.OnlyNamed {
			continue
		}
		p, err := s.loadOnce(source.Name, pack{}, source.Load)
		if err != nil {
			return nil, err
		}
		packs = append(packs, p)
	}
	return packs, nil
}

// findPack returns the built-in pack with a name, or else the pack in the file whose
// absolute path locate makes of the name.
func (s *Selection) findPack(name string, locate func(string) (string, error), read reader) (*pack, error) {
	var names []string
	for _, source := range builtin.Sources() {
		if strings.EqualFold(source.Name, name) {
			return s.loadOnce(source.Name, pack{}, source.Load)
		}
		names = append(names, source.Name)
	}
	if !strings.ContainsAny(name, `/\`) && filepath.Ext(name) == "" {
		unknown := suggest.Unknown("pack", name, names)
		return nil, fmt.Errorf("%s (a pack file is given by its path, such as ./house.yaml)", unknown)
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
	return s.loadOnce(fmt.Sprint(file, digest), pack{file: file, digest: digest}, func() (*rules.Pack, error) {
		return parsePack(tree.Shown(file), data)
	})
}

// parsePack compiles a user's pack. It checks the migrate section too, so that a
// mistake there shows now and not on the day that it is needed.
func parsePack(name string, data []byte) (*rules.Pack, error) {
	p, err := rules.LoadPack(name, data, builtin.Kinds())
	if err == nil && p.Migrate.Given() {
		_, err = migrate.Load(p.Migrate)
	}
	return p, err
}

// loadOnce returns the pack under a key. The first time, it loads it and gives it an origin.
func (s *Selection) loadOnce(key string, origin pack, load func() (*rules.Pack, error)) (*pack, error) {
	loading, _ := s.loaded.LoadOrStore(key, sync.OnceValues(func() (*pack, error) {
		content, err := load()
		if err != nil {
			return nil, err
		}
		return &pack{Pack: content, file: origin.file, digest: origin.digest}, nil
	}))
	return loading.(func() (*pack, error))()
}

// addPack appends a pack, unless it is there already. It refuses one whose rules could
// not be told from others by their ids.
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
