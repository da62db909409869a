package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/vet"
)

// asVetTool answers the go command, and reports whether the arguments were its.
func (c *Command) asVetTool(args []string) (ours bool, err error) {
	switch {
	case slices.Equal(args, []string{"-V=full"}):
		id, err := vet.ToolID()
		if err == nil {
			_, err = fmt.Fprintf(c.Stdout, "driftvet version devel buildID=%s\n", id)
		}
		return true, err
	case slices.Equal(args, []string{"-flags"}):
		return true, describeToolFlags(c.Stdout)
	case len(args) == 0 || len(args) > 1 && !strings.HasPrefix(args[0], "-"):
		return false, nil
	}
	job := vet.ReadJob(args[len(args)-1])
	if job == nil {
		return false, nil
	}
	tool := vetTool{Command: c, job: job}
	if err := tool.parse(args); err != nil {
		return true, err
	}
	return true, tool.run()
}

func describeToolFlags(w io.Writer) error {
	type description struct {
		Name, Usage string
		Bool        bool
	}
	flags := []description{{"json", "print diagnostics and their fixes as JSON", true}}
	for _, name := range vet.Analyzers() {
		flags = append(flags, description{name, "run the " + name + " analyzer", true})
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

// parse reads the flags as every vet tool does: naming analyzers runs only those.
func (t *vetTool) parse(args []string) error {
	flags := flag.NewFlagSet("driftvet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&t.json, "json", false, "")
	flags.BoolVar(&t.fix, "fix", false, "")
	flags.BoolVar(&t.diff, "diff", false, "")
	on := map[string]*bool{}
	for _, name := range vet.Analyzers() {
		on[name] = flags.Bool(name, true, "")
	}
	err := flags.Parse(args)
	flags.Visit(func(f *flag.Flag) {
		if on[f.Name] != nil && *on[f.Name] {
			t.analyzers = append(t.analyzers, f.Name)
		}
	})
	if t.analyzers == nil {
		t.analyzers = slices.DeleteFunc(vet.Analyzers(), func(name string) bool { return !*on[name] })
	}
	return err
}

func (t *vetTool) run() error {
	pkg, diagnostics, err := t.job.Run(t.analyzers)
	switch {
	case t.job.VetxOnly: // its troubles are reported if it is named
		return nil
	case err != nil || len(diagnostics) == 0:
		return err
	case t.fix:
		return t.mend(pkg, diagnostics)
	case t.json:
		return t.results(func(w io.Writer) error { return pkg.WriteJSON(w, t.job.ID, diagnostics) })
	}
	for _, d := range diagnostics {
		fmt.Fprintf(t.Stderr, "%s: %s\n", report.Plain(d.Source.Where(d.Start)), d.Line())
	}
	return errFindings
}

func (t *vetTool) mend(pkg *vet.Package, diagnostics []vet.Diagnostic) error {
	fixed, err := pkg.Fix(diagnostics)
	switch {
	case err != nil:
		return err
	case t.diff:
		return t.results(func(w io.Writer) error { return vet.WriteDiff(w, fixed) })
	case t.job.FixArchive == "":
		return errors.New("this go command takes no fixes from its tool; use `go fix` of Go 1.26 or later")
	}
	return writeFile(t.job.FixArchive, func(w io.Writer) error { return vet.WriteArchive(w, fixed) })
}

func (t *vetTool) results(write func(io.Writer) error) error {
	if t.job.Stdout == "" {
		return write(t.Stdout)
	}
	return writeFile(t.job.Stdout, write)
}
