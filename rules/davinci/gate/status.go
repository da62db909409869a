// Package gate is the Da Vinci runtime gate. [Evaluate] compares a [Snapshot] of
// the live Pencil editor with the saved files of a [Project], and gives its
// verdict as a [Record]. The package does no I/O.
package gate

// A Status is the result of a layer, or of the whole gate.
type Status uint8

// The statuses, from Pass as the best to Block as the worst. Unknown stands for
// one that is missing or cannot be read.
const (
	Unknown Status = iota
	Pass
	Skip
	Warn
	Block
)

// String returns the status in upper case.
func (s Status) String() string {
	return [...]string{"UNKNOWN", "PASS", "SKIP", "WARN", "BLOCK"}[s]
}

// MarshalText returns the status in upper case.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// skipAsWarn is the status as it counts towards the final one: a check that did not run has not passed.
func (s Status) skipAsWarn() Status {
	if s == Skip {
		return Warn
	}
	return s
}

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
	return [...]string{
		"Source convergence", "Screen presence", "Review execution", "Final runtime gate status",
	}[l]
}

// Statuses holds a status for each [Layer].
type Statuses [Final + 1]Status

// Worst returns the worst status that is known, with SKIP as WARN.
func (s Statuses) Worst() Status {
	return max(s[SourceConvergence], s[ScreenPresence], s[ReviewExecution], s[Final]).skipAsWarn()
}
