package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/vet"
)

// asVetTool answers the go command, and reports whether the arguments came from it.
//
// `go vet -vettool` calls its tool in three ways: with -V=full for an id to cache
// results under, with -flags to learn which flags it takes, and then once a
// package, with flags and a last argument that names a file describing the job.
func (c *Command) asVetTool(args []string) (fromGoCommand bool, err error) {
	switch {
	case slices.Equal(args, []string{"-V=full"}):
		return true, describeToolVersion(c.Stdout)
	case slices.Equal(args, []string{"-flags"}):
		return true, describeToolFlags(c.Stdout)
	case len(args) == 0:
		return false, nil
	case len(args) > 1 && !strings.HasPrefix(args[0], "-"):
		return false, nil // It is a command of ours, such as `driftvet check vet.cfg`.
	}
	job := vet.ReadJob(args[len(args)-1])
	if job == nil && (args[0] == "-json" || args[0] == "-fix") && filepath.Ext(args[len(args)-1]) == ".cfg" {
		return true, errors.New("this go command describes its packages in a way that this driftvet does not know; " +
			"use a newer driftvet, or `driftvet vet`")
	}
	if job == nil {
		return false, nil
	}
	tool := vetTool{Command: c, job: job}
	if err := tool.parse(args); err != nil {
		return true, err
	}
	return true, tool.run()
}

func describeToolVersion(w io.Writer) error {
	id, err := vet.ToolID()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "driftvet version devel buildID=%s\n", id)
	return err
}

func describeToolFlags(w io.Writer) error {
	type description struct {
		Name, Usage string
		Bool        bool
	}
	flags := []description{{Name: "json", Usage: "print diagnostics and their fixes as JSON", Bool: true}}
	for _, name := range vet.Analyzers() {
		flags = append(flags, description{Name: name, Usage: "run the " + name + " analyzer", Bool: true})
	}
	return json.NewEncoder(w).Encode(flags)
}

// A vetTool is one run on behalf of `go vet` or `go fix`.
type vetTool struct {
	*Command
	job             *vet.Job
	analyzers       []string
	json, fix, diff bool
}

// parse reads the flags as every vet tool does: if any analyzer is turned on with
// -NAME, only those run, and otherwise all run but those with -NAME=false.
func (t *vetTool) parse(args []string) error {
	flags := flag.NewFlagSet("driftvet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&t.json, "json", false, "")
	flags.BoolVar(&t.fix, "fix", false, "")
	flags.BoolVar(&t.diff, "diff", false, "")
	enabled := map[string]*bool{}
	for _, name := range vet.Analyzers() {
		enabled[name] = flags.Bool(name, true, "")
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	flags.Visit(func(given *flag.Flag) {
		isOn, isAnalyzer := enabled[given.Name]
		if isAnalyzer && *isOn {
			t.analyzers = append(t.analyzers, given.Name)
		}
	})
	if t.analyzers == nil {
		t.analyzers = slices.DeleteFunc(vet.Analyzers(), func(name string) bool { return !*enabled[name] })
	}
	return nil
}

func (t *vetTool) run() error {
	pkg, diagnostics, err := t.job.Run(t.analyzers)
	switch {
	case err != nil:
		return err // Even in a dependency it is fatal, since its importers would miss its facts.
	case t.job.VetxOnly || len(diagnostics) == 0:
		return nil
	case t.fix:
		return t.writeFixes(pkg, diagnostics)
	case t.json:
		err := t.writeResults(func(w io.Writer) error { return pkg.WriteJSON(w, t.job.ID, diagnostics) })
		if err == nil && t.job.Stdout == "" {
			return errFindings // The go command sets its exit status only by what it finds in that file.
		}
		return err
	}
	for _, d := range diagnostics {
		fmt.Fprintf(t.Stderr, "%s: %s\n", report.Plain(d.Source.Where(d.Start)), d.Line())
	}
	return errFindings
}

// writeFixes hands the fixes to the go command, which is what changes the files.
func (t *vetTool) writeFixes(pkg *vet.Package, diagnostics []vet.Diagnostic) error {
	fixed, err := pkg.Fix(diagnostics)
	switch {
	case err != nil:
		return err
	case t.diff:
		return t.writeResults(func(w io.Writer) error { return vet.WriteDiff(w, fixed) })
	case t.job.FixArchive == "":
		return errors.New("this go command takes no fixes from its tool; use `go fix` of Go 1.26 or later")
	}
	return writeFile(t.job.FixArchive, func(w io.Writer) error { return vet.WriteArchive(w, fixed) })
}

// writeResults writes where the go command asks for results: in a file, or else on stdout.
func (t *vetTool) writeResults(write func(io.Writer) error) error {
	if t.job.Stdout == "" {
		return write(t.Stdout)
	}
	return writeFile(t.job.Stdout, write)
}
