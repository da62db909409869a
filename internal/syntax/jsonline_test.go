package syntax

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLineOfJSONReadsAsInTheWholeFile(t *testing.T) {
	parts := []string{"\n", "\n", "\r\n", "\r", `"`, `"a"`, "'", `\`, "a", " ", ":", "{", "]", "//", "/", "*", "*/"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 40).Draw(t, "text"), "")
		whole := scannedTo(fileOf("a.json", text), len(text))
		for offset := range len(text) {
			got := At(fileOf("a.json", text), offset)
			if want := whole.stretchAt(offset); got != want {
				t.Fatalf("at %d: got %+v, want %+v", offset, got, want)
			}
		}
	})
}
