package cli

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/internal/vet"
	"github.com/driftvet/driftvet/rules"
)

func (c *Command) vetCommand() *cobra.Command {
	run := &checkRun{Command: c}
	var tags string
	cmd := &cobra.Command{
		Use:   "vet [PACKAGES]",
		Short: "Check Go packages, with their types",
		Long: "Check Go packages and their tests, by default the one in the current folder, with the\n" +
			"terms, values and machine rules. Types show more than check can see: named constants,\n" +
			"and transitions that the control flow proves.\n\n" +
			"It exits as check does, and with 2 if the packages cannot be built.",
		Example: "  driftvet vet ./...\n  go vet -vettool=\"$(command -v driftvet)\" ./...",
		RunE: func(_ *cobra.Command, patterns []string) error {
			return run.vet(vet.Query{Patterns: patterns, Tags: tags})
		},
	}
	addSelectionFlags(cmd, &run.flags)
	addRetireFlags(cmd, &run.flags)
	addTagsFlag(cmd, &tags)
	addNoBaselineFlag(cmd, &run.noBaseline)
	run.output.addFlags(cmd)
	cmd.Flags().SortFlags = false
	return cmd
}

func (r *checkRun) vet(query vet.Query) error {
	selection, err := config.Select(r.flags)
	if err != nil {
		return err
	}
	stop := r.progress(r.output.quiet, func() string { return "building packages" })
	loaded, err := vet.Load(selection, query)
	stop()
	if err != nil {
		return err
	}
	if len(loaded.Files) == 0 {
		return fmt.Errorf("no Go package matches %s", strings.Join(query.Patterns, " "))
	}
	if r.places, err = config.Locate(loaded.Files...); err != nil {
		return err
	}
	r.base = commonTop(r.places)
	r.narrow = func(request *check.Request) {
		request.Extra = loaded.Extra[request.Roots.Top]
		request.Only = func(rule *rules.Rule) bool { return vet.AnalyzerOf(rule) != "" }
	}
	result, err := r.check(selection)
	if err != nil {
		return err
	}
	result.Findings = slices.DeleteFunc(result.Findings, vet.AboutAName)
	r.remark(result, true)
	return r.report(&r.output, reportOf(r.base, result))
}

// typedFindings returns what only types show in the Go modules of a root.
func typedFindings(h *here, tags string) ([]rules.Finding, error) {
	folders, err := goModules(h.roots, h.root)
	if err != nil {
		return nil, err
	}
	var findings []rules.Finding
	for _, folder := range folders {
		loaded, err := vet.Load(h.selection, vet.Query{Dir: filepath.Join(h.roots.Top, folder), Patterns: []string{"./..."}, Tags: tags})
		if err != nil {
			return nil, err
		}
		findings = append(findings, loaded.Extra[h.roots.Top]...)
	}
	return findings, nil
}

// goModules returns the folders below which the go command finds all the packages of a root.
func goModules(roots *config.Roots, root *config.Root) ([]string, error) {
	passedByGo := func(folder string) bool {
		name := path.Base(folder)
		return name == "testdata" || name == "vendor" || name[0] == '.' || name[0] == '_'
	}
	listing, err := roots.Source.List(tree.Walk{Folder: root.Folder, Named: true, Enter: func(folder string) bool {
		return !passedByGo(folder) && !roots.Prunes(folder, root)
	}})
	if err != nil {
		return nil, err
	}
	folders := map[string]bool{}
	for _, file := range listing.Files {
		if path.Ext(file) != ".go" {
			continue
		}
		module := path.Dir(file)
		for module != "." && roots.Source.Kind(path.Join(module, "go.mod")) == tree.Missing {
			module = path.Dir(module)
		}
		switch {
		case roots.Source.Kind(path.Join(module, "go.mod")) == tree.Missing:
		case tree.Within(module, root.Folder):
			folders[module] = true
		default:
			folders[root.Folder] = true
		}
	}
	if len(folders) == 0 {
		return nil, fmt.Errorf("--vet needs a Go module, and there is none in %s", filepath.Join(roots.Top, root.Folder))
	}
	return slices.Sorted(maps.Keys(folders)), nil
}
