package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	// fileComment is the first line of a block that stands for a file, as in "# cart.py".
	fileComment = regexp.MustCompile(`^(?:#|//|<!--) (\S*\.\w+)(?: -->)?\n`)
)

// TestTheManualShowsRealOutput follows each page from the top in an empty repository. It saves
// the blocks that name a file, and runs the commands of the console blocks.
func TestTheManualShowsRealOutput(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	pages := []string{
		"config", "packs", "fixes", "output", "hooks", "ci", "go-vet", "migrate",
		"terms", "text", "agree", "layout", "change", "sections", "values", "guard",
		"machine", "moves", "references", "da-vinci", "workspace-mode",
	}
	for _, name := range pages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			followPage(t, read(t, "../../docs/"+name+".md"))
		})
	}
}

func followPage(t *testing.T, page string) {
	repo, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	shell(t, repo, "git init -q")
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		language, text := block[1], block[2]
		if language == "console" {
			compareSession(t, repo, text)
			continue
		}
		comment := fileComment.FindStringSubmatch(text)
		if comment == nil {
			continue
		}
		path := filepath.Join(repo, comment[1])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// compareSession runs the lines that start with "$ ", which must print the other lines.
func compareSession(t *testing.T, repo, want string) {
	var got strings.Builder
	for line := range strings.Lines(want) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			got.WriteString(line)
			got.WriteString(strings.ReplaceAll(shell(t, repo, command), repo, "/src/shop"))
		}
	}
	if got.String() != want {
		t.Errorf("the page shows\n%s\nbut the commands print\n%s", want, got.String())
	}
}

// shell returns what a command prints, whatever its exit status.
func shell(t *testing.T, dir, command string) string {
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(),
		"DRIFTVET_CACHE_DIR="+t.TempDir(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		// One author and one time give each commit the same hash on every run.
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_AUTHOR_DATE=2026-01-01T00:00:00Z",
		"GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com", "GIT_COMMITTER_DATE=2026-01-01T00:00:00Z",
	)
	output, err := cmd.CombinedOutput()
	var failed *exec.ExitError
	if err != nil && !errors.As(err, &failed) {
		t.Fatal(err)
	}
	return string(output)
}
