package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/cli"
	"github.com/driftvet/driftvet/internal/markdown"
)

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func run(args ...string) (output string, status int) {
	var out strings.Builder
	command := cli.Command{Stdout: &out, Stderr: &out}
	status = command.Main(args)
	return out.String(), status
}

func TestTheDemoOfTheReadmeHasFindings(t *testing.T) {
	t.Chdir("../..")
	output, status := run("check", "--no-cache", "fixtures/demo")
	for _, rule := range []string{"workspace-type/retired-term", "workspace-type/stale-value", "workspace-mode/transitions"} {
		if status != 1 || !strings.Contains(output, rule) {
			t.Errorf("want status 1 and a finding of %s, got status %d and\n%s", rule, status, output)
		}
	}
}

func TestTheLinksOfTheManualLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		for _, link := range markdown.Parse([]byte(read(t, page))).Links {
			file, anchor, _ := strings.Cut(link.Target, "#")
			if strings.Contains(file, "://") {
				continue
			}
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(anchor, "-", `\W+`) + `$`)
			text := strings.ReplaceAll(read(t, target), "`", "")
			if anchor != "" && !heading.MatchString(text) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}
