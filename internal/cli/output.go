package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/report"
)

// output holds the flags that say how findings are reported.
type output struct {
	format, file, failOn, color string
	statistics, quiet, verbose  bool
}

func (o *output) addFlags(cmd *cobra.Command) {
	addChoiceFlag(cmd, &o.format, "format", "the report's format", report.Formats()...)
	addFailOnFlag(cmd, &o.failOn, "the lightest severity that makes the exit status 1")
	addColorFlag(cmd, &o.color)
	cmd.PreRunE = func(*cobra.Command, []string) error { return o.settle() }
	flags := cmd.Flags()
	flags.StringVarP(&o.file, "output", "o", "", "save the report in `FILE`, as --format says; stdout still gets text")
	flags.BoolVar(&o.statistics, "statistics", false, "print how many findings each rule, term and folder has, not the findings")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print findings and errors only")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "name each skipped file, and why it was skipped")
}

// settle refuses flags that do not go together before any work is done, or any file fixed.
func (o *output) settle() error {
	if o.file == "-" {
		o.file = ""
	}
	if o.statistics && o.file == "" && o.format != "text" && o.format != "json" {
		return fmt.Errorf("--format %s has no --statistics; add --output FILE to get both", o.format)
	}
	return nil
}

// report writes the findings, and returns errFindings if they fail the run.
func (c *Command) report(o *output, r *report.Report) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	// Paths are joined as text, so both folders must be spelled the same way.
	if resolved, err := filepath.EvalSymlinks(r.Base); dir != r.Base && err == nil && resolved == r.Base {
		if dir, err = filepath.EvalSymlinks(dir); err != nil {
			return err
		}
	}
	options := report.Options{Dir: dir, Notef: c.notef}
	format := o.format
	if o.file != "" {
		if err := writeFile(o.file, func(w io.Writer) error { return r.Write(w, o.format, options) }); err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
		format = "text"
	}
	options.Color = c.colored(o.color)
	options.Source = !o.quiet && (o.color == "always" || isTerminal(c.Stdout))
	options.Quiet, options.Statistics = o.quiet, o.statistics
	if err := r.Write(c.Stdout, format, options); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	errors, warnings := r.Count()
	return judge(o.failOn, errors > 0, warnings > 0)
}

// writeFile writes in place, as a shell's ">" does, so that name may be a pipe or a device.
func writeFile(name string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(write(file), file.Close())
}
