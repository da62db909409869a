package config

import (
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A DormantPack runs without having been named, so its findings count only where
// a sign of its project is seen.
type DormantPack struct {
	*rules.Pack
	// Probe is a rule that finds nothing, and judges each file whose text has a sign.
	Probe *rules.Rule

	terms func() *phrase.Set
}

// newDormantPack is for a pack that has signs.
func newDormantPack(pack *rules.Pack) *DormantPack {
	p := &DormantPack{Pack: pack}
	p.terms = sync.OnceValue(func() *phrase.Set { return phrase.Of(pack.Signs.Terms...) })
	p.Probe = &rules.Rule{ID: pack.Name + "/", Checker: rules.Checker{File: signProbe{p}}}
	return p
}

// SignsAmong returns those of some files' paths, below the root, that are signs.
func (p *DormantPack) SignsAmong(paths []string) []string {
	var signs []string
	var joined []byte
	// One search of many paths costs little more than a search of one.
	for some := range slices.Chunk(paths, 256) {
		joined = joined[:0]
		for _, path := range some {
			joined = append(append(joined, path...), 0)
		}
		mayHoldTerm := p.terms().Occurs(joined)
		for _, path := range some {
			if p.Signs.IsFile(path) || (mayHoldTerm && p.terms().Holds([]byte(path))) {
				signs = append(signs, path)
			}
		}
	}
	return signs
}

type signProbe struct{ pack *DormantPack }

func (p signProbe) Cues() []string { return p.pack.Signs.Terms }

func (p signProbe) Reads(string) bool { return len(p.pack.Signs.Terms) > 0 }

func (p signProbe) CheckFile(file *rules.File) []rules.Finding {
	file.Judged = syntax.Holds(file, p.pack.terms())
	return nil
}
