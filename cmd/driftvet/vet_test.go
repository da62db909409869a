package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// places FILE PROGRAM ARG...: the program must exit 1, and FILE gets the location
// and the rule of each error that it prints, in the format of check or of go vet.
func places(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, append([]string{"1"}, args[1:]...))
	findingLine := regexp.MustCompile(`(?m)^(?:\./)?(\S+:\d+:\d+): (.*) \[(\S+)\]$`)
	var found []string
	output := ts.ReadFile("stdout") + ts.ReadFile("stderr")
	for _, match := range findingLine.FindAllStringSubmatch(output, -1) {
		location, message, rule := match[1], match[2], match[3]
		if !strings.HasPrefix(message, "warning: ") {
			found = append(found, filepath.ToSlash(location)+" "+rule+"\n")
		}
	}
	slices.Sort(found)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Join(found, "")), 0o666))
}

// documented STATUS PROGRAM ARG...: as exits, for a command that is a line of docs/go-vet.md.
func documented(ts *testscript.TestScript, _ bool, args []string) {
	line := strings.Join(args[1:], " ")
	line = strings.ReplaceAll(line, ts.Getenv("DRIFTVET"), `"$(command -v driftvet)"`)
	page := ts.ReadFile(filepath.Join(ts.Getenv("REPO"), "docs", "go-vet.md"))
	lines := strings.Split(page, "\n")
	if !slices.Contains(lines, line) && !slices.Contains(lines, "$ "+line) {
		ts.Fatalf("the manual lacks: %s", line)
	}
	exits(ts, false, args)
}

// toolchainHas is the condition [toolchain:go1.N]: the go command on the path is that release or a later one.
// The built-in [go1.N] says so of the Go that built driftvet, which may be another.
func toolchainHas(condition string) (bool, error) {
	release, ok := strings.CutPrefix(condition, "toolchain:")
	if !ok {
		return false, fmt.Errorf("unknown condition %q", condition)
	}
	tags, err := exec.Command("go", "list", "-f", `{{join context.ReleaseTags " "}}`, "runtime").Output()
	return slices.Contains(strings.Fields(string(tags)), release), err
}
