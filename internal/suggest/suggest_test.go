package suggest

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyANearNameIsSuggested(t *testing.T) {
	keys := []string{"id", "old", "new", "paths", "except", "severity"}
	for got, want := range map[string]string{
		"nwe":       `did you mean "new"?`,
		"path":      `did you mean "paths"?`,
		"exception": `did you mean "except"?`,
		"Severety":  `did you mean "severity"?`,
		"to":        "use one of: id, old,",
		"url":       "use one of: id, old,",
	} {
		message := Unknown("key", got, keys)
		if !strings.Contains(message, want) {
			t.Errorf("got %s, want %s", message, want)
		}
	}
	many := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	message := Unknown("key", "owner", many)
	if message != `unknown key "owner"` {
		t.Errorf("got %s", message)
	}
}

func TestNearCountsLettersAndNotBytes(t *testing.T) {
	if got, near := Near("license", slices.Values([]string{"フィロソフィー"})); near {
		t.Errorf("%q is near", got)
	}
	if got, near := Near("licnese", slices.Values([]string{"usage", "License"})); !near || got != "License" {
		t.Errorf("got %q, %v", got, near)
	}
}
