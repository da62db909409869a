// Package workspacetype is the built-in pack that enforces the move from one
// "locked" flag to a workspace type: its words, its values, its logic and its
// saved data. All of it is said in pack.yaml.
package workspacetype

import _ "embed"

// YAML is the pack.
//
//go:embed pack.yaml
var YAML []byte
