// Package gate is the Da Vinci runtime gate. It judges a snapshot of the live
// Pencil editor, writes the verdict as a record, reads records back, and says
// where a record claims more than its facts allow. It does no I/O.
package gate

import (
	"regexp"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/markdown"
)

// A Status is the result of a layer, or of the whole gate.
type Status uint8

// The statuses. The zero value stands for one that is missing or cannot be read.
const (
	Unknown Status = iota
	Pass
	Skip
	Warn
	Block
)

func (s Status) String() string {
	return [...]string{"UNKNOWN", "PASS", "SKIP", "WARN", "BLOCK"}[s]
}

// MarshalText returns the status in upper case.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// weight ranks SKIP as WARN: a check that did not run has not passed.
func (s Status) weight() Status {
	if s == Skip {
		return Warn
	}
	return s
}

// ReadStatus returns the status that a field gives. Its error is that of [markdown.Field.Choice].
func ReadStatus(field markdown.Field) (Status, error) {
	i, err := field.Choice("pass", "warn", "block", "skip", "skipped", "not run", "n/a")
	if err != nil {
		return Unknown, err
	}
	status := [...]Status{Pass, Warn, Block, Skip}[min(i, 3)]
	for _, part := range field.Parts {
		if !strings.Contains(part.Plain, " ") {
			continue
		}
		for _, later := range secondStatus().FindAllStringSubmatch(part.Plain, -1) {
			status = max(status, map[string]Status{"WARN": Warn, "BLOCK": Block}[later[1]+later[2]])
		}
	}
	return status, nil
}

// secondStatus finds what is no remark: "PASS for a1, BLOCK for a2", and "PASS at first, now BLOCK".
// It passes over what stands in brackets.
var secondStatus = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\([^()]*\)|(?:^|[,;] )(BLOCK|WARN) for\b|\b(?:but|now) (BLOCK|WARN)(?:$|[.,;:]| (?:for|on|after|since|because)\b| [(—-])`)
})

// A Layer is one of the gate's three questions, or its final answer.
type Layer uint8

// The layers, in the order of a record.
const (
	SourceConvergence Layer = iota // is the editor on the saved, registered file?
	ScreenPresence                 // are the claimed screens in that editor?
	ReviewExecution                // were they reviewed there?
	Final
)

// String returns the layer's label in a record.
func (l Layer) String() string {
	return [...]string{"Source convergence", "Screen presence", "Review execution", "Final runtime gate status"}[l]
}

// Statuses holds a status for each [Layer].
type Statuses [Final + 1]Status

// Worst returns the worst status that is known, with SKIP as WARN.
func (s Statuses) Worst() Status {
	return max(s[SourceConvergence], s[ScreenPresence], s[ReviewExecution], s[Final]).weight()
}
