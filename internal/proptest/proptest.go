// Package proptest makes property tests repeatable.
package proptest

import (
	"flag"
	"os"
	"testing"
)

// Main runs a package's tests with a fixed seed, unless -rapid.seed gives another.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
