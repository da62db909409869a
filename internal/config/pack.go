package config

import "github.com/driftvet/driftvet/rules"

// Pack returns the one pack that --pack would name so, whatever any config says.
func Pack(name string) (*rules.Pack, error) {
	s, err := Select(Flags{Packs: []string{name}})
	if err != nil {
		return nil, err
	}
	return s.chosen[0].Pack, nil
}
