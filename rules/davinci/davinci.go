// Package davinci is the built-in pack for the Da Vinci workflow, in which a coding
// agent designs screens in Pencil and records its work under .da-vinci. The pack
// compares those records with the files that are really there.
package davinci

import (
	_ "embed" // for the pack

	"github.com/driftvet/driftvet/internal/davincicheck"
	"github.com/driftvet/driftvet/rules"
)

// YAML is the pack.
//
//go:embed pack.yaml
var YAML []byte

// Kind returns the kind that only this pack may use. A rule of it gives a
// "layout", as for that kind, with the "message" for what that finds; or names a
// "check" written in Go; or both.
func Kind() rules.Kind { return rules.Kind{Key: "da-vinci", Build: davincicheck.Build} }
