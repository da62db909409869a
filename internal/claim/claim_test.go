package claim_test

import (
	"os"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/claim"
	"github.com/driftvet/driftvet/internal/markdown"
)

// Each line of a file in testdata is one document, with \n for its line ends.
// The wordings were written and labelled by a model.
func TestWordings(t *testing.T) {
	for file, want := range map[string]bool{"testdata/claims.txt": true, "testdata/others.txt": false} {
		wordings, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(wordings)) {
			wording := strings.TrimRight(line, "\r\n")
			for _, lineEnd := range []string{"\n", "\r\n"} {
				text := []byte(strings.ReplaceAll(wording+`\n`, `\n`, lineEnd))
				_, got := claim.Find(markdown.Parse(text), text, "home")
				if got != want {
					t.Errorf("%s: claim is %v, with the line end %q", wording, got, lineEnd)
					break
				}
			}
		}
	}
}
