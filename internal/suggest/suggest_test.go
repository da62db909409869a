package suggest

import (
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
