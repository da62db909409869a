package config

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/migrate"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/textfile"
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
	loaded *sync.Map
}

// A pack is a [rules.Pack] and its origin.
type pack struct {
	*rules.Pack
	file   string // absolute; empty for a built-in one
	digest uint64 // of the file's content
}

// Select checks the flags, and reads the packs that they name.
func Select(flags Flags) (*Selection, error) {
	s := &Selection{digest: fmt.Sprintf("%q", flags), loaded: &sync.Map{}}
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
	other := *s
	other.countedAsNamed = packs
	other.digest += strings.Join(packs, ",")
	return &other
}

// String returns a text that differs between selections with different flags.
func (s *Selection) String() string { return s.digest }

// Preload loads the default packs ahead of need, unless others are likely to take their
// place. It starts with the last, so that it shares the work with a caller that needs them meanwhile.
func (s *Selection) Preload() {
	if len(s.flagPacks) > 0 || s.adHoc != nil || s.configSeemsToListPacks() {
		return
	}
	for _, source := range slices.Backward(builtin.Sources()) {
		if !source.OnlyNamed {
			_, _ = s.builtin(source)
		}
	}
}

// configSeemsToListPacks glances at the config that most runs use: the named one, or else
// that of the current folder. A wrong guess costs only time.
func (s *Selection) configSeemsToListPacks() bool {
	var text []byte
	if s.configFile != "" {
		text, _ = s.configText()
	} else {
		text, _ = tree.ReadFile(tree.NewDisk("."), FileName, textfile.ConfigLimit)
	}
	return bytes.HasPrefix(text, []byte("packs:")) || bytes.Contains(text, []byte("\npacks:"))
}

// builtins returns the packs that run where none is named.
func (s *Selection) builtins() ([]*pack, error) {
	var packs []*pack
	for _, source := range builtin.Sources() {
		if source.OnlyNamed {
			continue
		}
		p, err := s.builtin(source)
		if err != nil {
			return nil, err
		}
		packs = append(packs, p)
	}
	return packs, nil
}

func (s *Selection) builtin(source builtin.Source) (*pack, error) {
	return s.loadOnce(source.Name, func() (*pack, error) {
		content, err := source.Load()
		return &pack{Pack: content}, err
	})
}

// findPack returns the built-in pack with a name, or else the pack in the file whose
// absolute path locate makes of the name.
func (s *Selection) findPack(name string, locate func(string) (string, error), read reader) (*pack, error) {
	var names []string
	for _, source := range builtin.Sources() {
		if strings.EqualFold(source.Name, name) {
			return s.builtin(source)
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
	return s.loadOnce(fmt.Sprint(file, digest), func() (*pack, error) {
		content, err := parsePack(tree.Shown(file), data)
		return &pack{Pack: content, file: file, digest: digest}, err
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

// loadOnce returns the pack under a key, and loads it the first time.
func (s *Selection) loadOnce(key string, load func() (*pack, error)) (*pack, error) {
	loading, _ := s.loaded.LoadOrStore(key, sync.OnceValues(load))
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
