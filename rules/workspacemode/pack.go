// Package workspacemode is the reference engine for a workspace that a user
// and an agent share, and the pack that holds other code to it.
//
// [State.Step] is the engine: a pure function from a state and an event to the
// next state and a reply. A [Session] wraps it for concurrent use and tells
// subscribers when the mode changes. [Replay] runs a recorded trace through it,
// and [WriteVectors] writes the trace that a port is tested against.
//
// Which mode may follow which is declared once, in pack.yaml. The engine reads
// that declaration on first use, as do the checks of documents and code.
package workspacemode

import (
	"bytes"
	_ "embed" // for YAML
	"strings"

	"github.com/driftvet/driftvet/rules"
)

// YAML is the pack workspace-mode.
//
//go:embed pack.yaml
var YAML []byte

// Kind returns the kind "trace", which replays the files whose names end in its value.
func Kind() rules.Kind {
	return rules.Kind{Key: "trace", Build: func(spec rules.Spec) (rules.Checker, error) {
		var checker traceChecker
		err := spec.Body.Decode(&checker.suffix)
		return rules.Checker{File: checker}, err
	}}
}

type traceChecker struct{ suffix string }

func (traceChecker) Cues() []string { return nil }

func (c traceChecker) Reads(path string) bool {
	return strings.EqualFold(path[max(0, len(path)-len(c.suffix)):], c.suffix)
}

func (traceChecker) CheckFile(file *rules.File) []rules.Finding {
	var findings []rules.Finding
	var replay player
	start := 0
	for text := range bytes.Lines(file.Text) {
		line, _ := replay.play(text)
		message := line.Mismatch
		if line.Err != nil {
			message = line.Err.Error()
		}
		if message != "" {
			end := start + len(bytes.TrimRight(text, "\r\n"))
			findings = append(findings, file.At(start, end, message))
		}
		start += len(text)
	}
	return findings
}
