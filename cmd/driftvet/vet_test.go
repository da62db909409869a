package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// places FILE PROGRAM ARG...: the program must exit 1, and FILE gets the place
// and the rule of each error that it prints, in the format of check or of go vet.
func places(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, append([]string{"1"}, args[1:]...))
	line := regexp.MustCompile(`(?m)^(?:\./)?(\S+:\d+:\d+): (.*) \[(\S+)\]$`)
	var found []string
	for _, m := range line.FindAllStringSubmatch(ts.ReadFile("stdout")+ts.ReadFile("stderr"), -1) {
		if !strings.HasPrefix(m[2], "warning: ") {
			found = append(found, filepath.ToSlash(m[1])+" "+m[3]+"\n")
		}
	}
	slices.Sort(found)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Join(found, "")), 0o666))
}

// documented STATUS PROGRAM ARG...: as exits, for a command that is a line of docs/go-vet.md.
func documented(ts *testscript.TestScript, _ bool, args []string) {
	line := strings.ReplaceAll(strings.Join(args[1:], " "), ts.Getenv("DRIFTVET"), `"$(command -v driftvet)"`)
	if !slices.Contains(strings.Split(ts.ReadFile(filepath.Join(ts.Getenv("REPO"), "docs", "go-vet.md")), "\n"), line) {
		ts.Fatalf("the manual lacks: %s", line)
	}
	exits(ts, false, args)
}
