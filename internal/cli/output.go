package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
)

// output holds the flags that say how findings are reported.
type output struct {
	format, file, failOn, color string
	statistics, quiet, verbose  bool
}

func (o *output) addFlags(cmd *cobra.Command) {
	addChoiceFlag(cmd, &o.format, "format", "the report's format", report.Formats()...)
	addFailOnFlag(cmd, &o.failOn, "the lowest severity that makes the exit status 1")
	addColorFlag(cmd, &o.color)
	cmd.PreRunE = func(*cobra.Command, []string) error { return o.validate() }
	flags := cmd.Flags()
	flags.StringVarP(&o.file, "output", "o", "", "save the report in `FILE`, as --format says; stdout still gets text")
	flags.BoolVar(&o.statistics, "statistics", false,
		"print how many findings each rule, term and folder has, not the findings")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print findings and errors only")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "name each skipped file, and why it was skipped")
}

// validate refuses flags that do not go together before any work is done, or any file fixed.
func (o *output) validate() error {
	if o.file == "-" {
		o.file = "" // "-" is stdout, where the report goes anyway.
	}
	if o.statistics && o.file == "" && o.format != "text" && o.format != "json" {
		return fmt.Errorf("--format %s has no --statistics; add --output FILE to get both", o.format)
	}
	return refuseLinks("--output", o.file)
}

// refuseLinks returns an error if writing to the file that a flag names would change some
// other file. A link may have been committed under that name, to be followed in CI.
func refuseLinks(flag, name string) error {
	link := tree.LinkOutOfRepository(name)
	// The system's own links, such as /dev/stdout, lead to what the caller has opened.
	isStream := slices.Contains([]string{"/dev", "/dev/fd", "/proc/self/fd"}, filepath.Dir(name))
	if info, err := os.Lstat(name); err == nil && info.Mode()&fs.ModeSymlink != 0 && !isStream {
		link = name
	}
	if link == "" {
		return nil
	}
	return fmt.Errorf("%s does not write through a symbolic link, and %s is one; remove it, or give another path",
		flag, link)
}

// report writes the findings, and returns errFindings if they fail the run.
func (c *Command) report(o *output, outcome *report.Report) error {
	dir, err := report.CurrentDir(outcome.Base)
	if err != nil {
		return err
	}
	options := report.Options{Dir: dir, Notef: c.notef}
	stdoutFormat := o.format
	if o.file != "" {
		err := writeFile(o.file, func(w io.Writer) error { return outcome.Write(w, o.format, options) })
		if err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
		stdoutFormat = "text"
	}

	// These options are for the person who reads stdout, so a saved report has none of them.
	options.Color = c.colored(o.color)
	options.Source = c.showsSource(o)
	options.Piped = isPipe(c.Stdout)
	options.Quiet = o.quiet
	options.Statistics = o.statistics
	if err := outcome.Write(c.Stdout, stdoutFormat, options); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	errors, warnings := outcome.Count()
	return applyFailOn(o.failOn, errors > 0, warnings > 0)
}

func (c *Command) showsSource(o *output) bool {
	return !o.quiet && (o.color == "always" || isTerminal(c.Stdout))
}

// isTerse reports whether no report of a run will show a finding's line, its hash or the edits of its fix.
func (c *Command) isTerse(o *output) bool {
	printsText := o.format == "text" || o.file != ""
	printsSource := printsText && c.showsSource(o) && !o.statistics
	return report.IsTerse(o.format) && !printsSource
}

// isPipe reports whether a stream leads to another program. Some shells join the two by a socket.
func isPipe(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0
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
	writeErr := write(file)
	closeErr := file.Close()
	return cmp.Or(writeErr, closeErr)
}
