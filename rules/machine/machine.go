// Package machine is the kind of rule that declares states and transitions
// once, and holds the documents and the code that restate them to that
// declaration.
package machine

import (
	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the kind "machine".
func Kind() rules.Kind { return rules.Kind{Key: "machine", Build: machine.Build} }
