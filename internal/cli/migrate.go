package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/migrate"
	"github.com/driftvet/driftvet/internal/report"
)

func (c *Command) migrateCommand() *cobra.Command {
	var pack string
	var write bool
	cmd := &cobra.Command{
		Use:   "migrate [flags] PATH...",
		Short: "Upgrade saved JSON data to renamed keys and values",
		Long: `Upgrade the records in JSON files as the migrate section of a pack describes, and
keep every other byte. A folder stands for every .json file below it.

A record is an object with one of the pack's id keys. It stands at the top of a
file, in a list at the top, or in one of the top-level lists that the pack names.

Without --write, print what would change, and exit 1 if anything would.`,
		Example: "  driftvet migrate data\n" +
			"  driftvet migrate --write data\n" +
			"  driftvet migrate --pack ./house.yaml --write orders.json",
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("migrate needs a PATH: a JSON file, or a folder of them")
			}
			return c.migrate(pack, paths, write)
		},
	}
	cmd.Flags().BoolVar(&write, "write", false, "replace the files, and keep each original as NAME.bak")
	cmd.Flags().StringVar(&pack, "pack", "workspace-type",
		"take the keys and values from this pack, by its built-in `NAME` or its file")
	return cmd
}

func (c *Command) migrate(packName string, paths []string, write bool) error {
	pack, err := config.Pack(packName)
	if err != nil {
		return err
	}
	schema, err := migrate.SchemaOf(pack)
	if err != nil {
		return err
	}
	if write {
		unlock, err := c.lock(paths...)
		if err != nil {
			return err
		}
		defer unlock()
	}
	plan, runErr := schema.Run(paths, write)
	if plan == nil {
		return runErr
	}
	// If only some files could be replaced, the user must still learn which.
	printErr := c.printMigration(plan, write)
	if err := cmp.Or(runErr, printErr); err != nil {
		return err
	}
	counts := report.Plural(plan.CountRecords(), "record") + " in " + report.Plural(len(plan.Files), "file")
	if len(plan.Leftovers) > 0 {
		defer c.notef("old keys remain that migrate cannot upgrade; edit those by hand, " +
			"or move their objects to where it looks for records (see `driftvet help migrate`)")
	}
	switch {
	case len(plan.Files) == 0 && len(plan.Leftovers) > 0:
		c.notef("no outdated record was found in %s", report.Plural(plan.Read, "JSON file"))
	case len(plan.Files) == 0:
		c.notef("nothing to migrate in %s", report.Plural(plan.Read, "JSON file"))
	case write:
		c.notef("migrated %s", counts)
	default:
		c.notef("would migrate %s; add --write to do it", counts)
		return errFindings
	}
	return nil
}

// printMigration lists what would change or, with write, what did.
func (c *Command) printMigration(plan *migrate.Plan, write bool) error {
	for _, name := range plan.Skipped {
		c.notef("warning: %s was skipped: it is a symbolic link or not a regular file", name)
	}
	out := bufio.NewWriter(c.Stdout)
	printLine := func(format string, args ...any) {
		out.WriteString(report.OneLine(fmt.Sprintf(format, args...)) + "\n")
	}
	for _, file := range plan.Files {
		if write && file.Backup == "" {
			continue // It could not be replaced.
		}
		for _, record := range file.Records {
			printLine("%s:%d: %s: %s", file.Name, record.Line, record.Name, strings.Join(record.Changes, "; "))
		}
		if write {
			printLine("%s: the original is now %s", file.Name, file.Backup)
		}
	}
	err := out.Flush()
	// Warnings come last, where a long list cannot push them out of sight.
	for _, file := range plan.Files {
		for _, record := range file.Records {
			for _, warning := range record.Warnings {
				c.notef("warning: %s:%d: %s: %s", file.Name, record.Line, record.Name, warning)
			}
		}
	}
	for _, left := range plan.Leftovers {
		c.notef("warning: %s:%d: %s is left as it is, since it stands in no record (%s in this file)",
			left.File, left.Line, left.Key, report.Plural(left.Count, "place"))
	}
	return err
}
