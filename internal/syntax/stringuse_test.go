package syntax

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

func TestUseOfStringAgreesWithTheParser(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	values := []string{`"a"`, `"a" "b"`, `LEVEL "a"`, `x`, `k="a"`, `"a": 1`, `"a" in d`, `"a" + x`}
	holders := []string{
		"f(%);", "d.get(%);", "getenv(%);", "m.put(%);", "require(%);", "x = %;", "y = d[%];", "y = {%};",
		"y = [%];", "return (%);", "if (%) {}", "delete(%);", `#include "a"`, `#include <a>`,
	}
	for range 4000 {
		items := []string{values[random.IntN(len(values))], values[random.IntN(len(values))]}
		line := strings.Replace(holders[random.IntN(len(holders))], "%", strings.Join(items[random.IntN(2):], ", "), 1)
		for _, path := range []string{"a.c", "a.go", "a.ts", "a.py", "A.java", "A.cs", "a.json"} {
			file := &rules.File{Path: path, Text: []byte("\n" + line + "\n")}
			for literal := range StretchesAfter(file, 0) {
				if literal.Class != InString {
					continue
				}
				got := UseOfString(file, literal, literal.ContentStart)
				if want := NodeAt(file, literal.ContentStart).stringUse(); got != want {
					t.Fatalf("%s: %s at %d: got %d, want %d", path, bytes.TrimSpace(file.Text), literal.Start, got, want)
				}
			}
		}
	}
}
