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

Without --write, print what would change, and exit 1 if anything would.`,
		Example: "  driftvet migrate data\n  driftvet migrate --write data\n  driftvet migrate --pack ./house.yaml --write orders.json",
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("migrate needs a PATH: a JSON file, or a folder of them")
			}
			return c.migrate(pack, paths, write)
		},
	}
	cmd.Flags().BoolVar(&write, "write", false, "replace the files, and keep each original as NAME.bak")
	cmd.Flags().StringVar(&pack, "pack", "workspace-type", "take the keys and values from this pack, by its built-in `NAME` or its file")
	return cmd
}

func (c *Command) migrate(packName string, paths []string, write bool) error {
	pack, err := config.Pack(packName)
	if err != nil {
		return err
	}
	if !pack.Migrate.Given() {
		return fmt.Errorf("the pack %s has no migrate section, so it does not say what to upgrade", pack.Name)
	}
	schema, err := migrate.Load(pack.Migrate)
	if err != nil {
		return err
	}
	plan, err := schema.Run(paths, write)
	if plan == nil {
		return err
	}
	records, files, printErr := c.printMigration(plan, write)
	if err := cmp.Or(err, printErr); err != nil {
		return err
	}
	switch counts := report.Plural(records, "record") + " in " + report.Plural(files, "file"); {
	case files == 0:
		c.notef("nothing to migrate in %s", report.Plural(plan.Read, "JSON file"))
	case write:
		c.notef("migrated %s", counts)
	default:
		c.notef("would migrate %s; add --write to do it", counts)
		return errFindings
	}
	return nil
}

// printMigration lists and counts what would change or, with write, what did.
func (c *Command) printMigration(plan *migrate.Plan, write bool) (records, files int, err error) {
	for _, name := range plan.Skipped {
		c.notef("warning: %s was skipped: it is a symbolic link or not a regular file", name)
	}
	out := bufio.NewWriter(c.Stdout)
	printf := func(format string, args ...any) {
		out.WriteString(oneLine(fmt.Sprintf(format, args...)) + "\n")
	}
	for _, f := range plan.Files {
		if write && f.Backup == "" {
			continue
		}
		records, files = records+len(f.Records), files+1
		for _, r := range f.Records {
			printf("%s:%d: %s: %s", f.Name, r.Line, r.Name, strings.Join(r.Changes, "; "))
		}
		if write {
			printf("%s: the original is now %s", f.Name, f.Backup)
		}
	}
	err = out.Flush()
	// Warnings come last, where a long list cannot push them out of sight.
	for _, f := range plan.Files {
		for _, r := range f.Records {
			for _, warning := range r.Warnings {
				c.notef("warning: %s:%d: %s: %s", f.Name, r.Line, r.Name, warning)
			}
		}
	}
	return records, files, err
}
