package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/cache"
	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A checkRun is one `driftvet check`.
type checkRun struct {
	*Command
	output              output
	flags               config.Flags
	fixing              fixing
	comparing           comparing
	noCache, noBaseline bool

	places   []*tree.Place
	base     string // the folder that reported paths are relative to
	counting check.Progress
	narrow   func(*check.Request) // set by vet

	rechecking bool              // the user has been told what is skipped
	unwritten  map[string][]byte // the files as fixed, while a draft is checked
}

func (c *Command) checkCommand() *cobra.Command {
	run := &checkRun{Command: c}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check files and folders; the default command",
		Long: "Check files and folders, by default the current folder.\n\n" +
			"The exit status is 0 if nothing reaches --fail-on, 1 if something does,\nand 2 if the job could not be done.",
		Example: "  driftvet check\n" +
			"  driftvet check --retire 'customer id=account id' src\n" +
			"  driftvet check --diff --unsafe-fixes",
		Args: cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, paths []string) error { return run.run(paths) },
	}
	addSelectionFlags(cmd, &run.flags)
	addRetireFlags(cmd, &run.flags)
	flags := cmd.Flags()
	run.fixing.addFlags(cmd)
	run.comparing.addFlags(cmd)
	addNoBaselineFlag(cmd, &run.noBaseline)
	flags.BoolVar(&run.noCache, "no-cache", false, "read every file, even those that were clean and have not changed")
	run.output.addFlags(cmd)
	flags.SortFlags = false
	return cmd
}

func (r *checkRun) run(paths []string) error {
	prepareHeap()
	if err := r.comparing.validate(r.fixing); err != nil {
		return err
	}
	if r.fixing.diff && r.output.file != "" {
		return errors.New("--diff prints a patch in place of the report, so --output would stay unwritten; redirect the patch with >")
	}
	named := len(paths) > 0
	if !named && r.comparing.staged {
		defer r.comparing.openEarly()()
	}
	selection, err := config.Select(r.flags)
	if err != nil {
		return err
	}
	if !named {
		paths = []string{"."}
	}
	go selection.Preload()
	locate := config.Locate
	if r.comparing.staged {
		locate = config.LocateStaged
	}
	if r.places, err = locate(paths...); err != nil {
		return err
	}
	if !named && r.comparing.active() {
		r.places[0].Paths = []string{"."} // a change is to the whole repository
	}
	r.base = commonTop(r.places)
	result, err := r.check(selection)
	if err != nil {
		return err
	}
	r.remark(result, named)
	if r.fixing.diff {
		return r.diff(selection, result)
	}
	fixed := 0
	if r.fixing.fix {
		if result, fixed, err = r.fix(selection, result); err != nil {
			return err
		}
	}
	outcome := reportOf(r.base, result)
	outcome.Fixed = fixed
	return r.report(&r.output, outcome)
}

// check runs the engine on every place, and gives all paths from the base.
func (r *checkRun) check(selection *config.Selection) (*check.Result, error) {
	r.counting.Done.Store(0)
	r.counting.Total.Store(0)
	defer r.progress(r.output.quiet || r.output.verbose, filesDone(&r.counting))()
	all := &check.Result{}
	for _, place := range r.places {
		result, err := r.checkPlace(place, selection)
		if err != nil {
			return nil, err
		}
		if folder, _ := tree.Relative(r.base, place.Top); folder != "." {
			for i := range result.Findings {
				result.Findings[i].Relocate(func(path string) string { return folder + "/" + path })
			}
		}
		all.Add(result)
	}
	if len(r.places) > 1 { // each result comes sorted
		rules.Sort(all.Findings)
	}
	return all, nil
}

func (r *checkRun) checkPlace(place *tree.Place, selection *config.Selection) (*check.Result, error) {
	source := place.Source()
	request := check.Request{
		Tree: r.drafted(place, source), Roots: config.NewRoots(place.Top, source, selection), Paths: place.Paths,
		Renaming: r.fixing.fix || r.fixing.diff, Progress: &r.counting, NoBaseline: r.noBaseline,
	}
	if !r.rechecking {
		request.Skipped = r.skipped(&r.output, place.Top)
	}
	if r.narrow != nil {
		r.narrow(&request)
	}
	if r.comparing.active() {
		return r.checkChange(place, selection, request)
	}
	// Named files are few and differ from run to run, and --verbose must see each file to name it.
	folders := slices.DeleteFunc(slices.Clone(place.Paths), func(path string) bool { return source.Kind(path) != tree.Folder })
	if len(folders) > 0 && !r.noCache && !r.output.verbose {
		request.Cache = cache.Open(fmt.Sprintf("%q %q", place.Top, folders), selection.String())
		source.UseCache(request.Cache)
	}
	if len(folders) > 0 {
		source.Prefetch()
	}
	return check.Run(request)
}

// skipped returns what names skipped files under --verbose, or nil.
func (c *Command) skipped(o *output, top string) func(path, reason string) {
	if !o.verbose {
		return nil
	}
	cwd, _ := tree.Resolve(".") // Locate has already failed without one.
	var mu sync.Mutex
	return func(path, reason string) {
		mu.Lock()
		defer mu.Unlock()
		shown, _ := tree.Relative(cwd, filepath.Join(top, path))
		c.notef("skipped %s: %s", shown, reason)
	}
}

// remark says what the findings alone would hide.
func (r *checkRun) remark(result *check.Result, named bool) {
	if r.output.quiet {
		return
	}
	switch {
	case len(result.Findings) > 0:
	case result.Files == 0 && r.comparing.active():
		if named { // else the change may well touch no file that is checked
			r.notef("nothing was checked: no file here has changed, or those that have are excluded")
		}
	case result.Files == 0:
		r.notef("nothing was checked: there is no file here that is not excluded or ignored (--verbose names the excluded ones)")
	case !slices.ContainsFunc(result.Rules, func(rule *rules.Rule) bool { return !rule.Checker.IsZero() }):
		r.notef("no rule is active; add packs or rules to %s", config.FileName)
	}
	if result.NearMisses > 0 {
		r.notef("longer words that hold a term were left alone: %d (write '*OLD*=NEW' to take them in, and --keep NAME to spare one)", result.NearMisses)
	}
	if r.fixing.unsafe && !r.fixing.fix && !r.fixing.diff {
		r.notef("--unsafe-fixes changes nothing without --fix or --diff")
	}
}

func reportOf(base string, result *check.Result) *report.Report {
	return &report.Report{
		Base: base, Findings: result.Findings, Rules: result.Rules,
		Files: result.Files, Suppressed: result.Suppressed, Baselined: result.Baselined, Version: currentVersion(),
	}
}

// commonTop returns the innermost folder that holds all the places.
func commonTop(places []*tree.Place) string {
	top := places[0].Top
	for _, place := range places[1:] {
		for ; top != filepath.Dir(top); top = filepath.Dir(top) {
			if _, inside := tree.Relative(top, place.Top); inside {
				break
			}
		}
	}
	return top
}
