package rules

import (
	"regexp"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
)

// Patterns are [Globs] that keep the words in which they were written, for messages.
type Patterns struct {
	Globs
	Written []string
	Node    Node
}

func (p *Patterns) decodeFrom(n Node) error {
	p.Node = n
	if err := p.Globs.decodeFrom(n); err != nil {
		return err
	}
	return n.Decode(&p.Written)
}

// Present reports whether the key was there, even with no value.
func (p *Patterns) Present() bool { return p.Node.yaml != nil }

// String lists the globs, as in "src/** or lib/** (but not **/*.md)".
func (p *Patterns) String() string {
	var taken, left []string
	for _, pattern := range p.Written {
		if rest, ok := strings.CutPrefix(pattern, "!"); ok {
			left = append(left, rest)
		} else {
			taken = append(taken, pattern)
		}
	}
	text := strings.Join(taken, " or ")
	if len(left) > 0 {
		text += " (but not " + strings.Join(left, " or ") + ")"
	}
	return text
}

// Regexp compiles the word as a regular expression.
func (w *Word) Regexp() (*regexp.Regexp, error) {
	pattern, err := regexp.Compile(w.Value)
	if err != nil {
		return nil, w.Errorf("bad pattern %s: %w", quote.Text(w.Value), err)
	}
	return pattern, nil
}
