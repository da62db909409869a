// Package rules says what a rule, a finding, a fix and a pack are, and loads
// packs from YAML.
//
// Rules do no I/O. They get a [File] or a read-only [Tree] and return findings,
// whose fixes are data, so one rule serves the work tree, the git index, an old
// commit and go vet. Each kind of rule is a package below this one, and
// package builtin puts the kinds and the built-in packs together.
package rules

import (
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/prefilter"
)

// Severity is how much a finding weighs.
type Severity uint8

// The severities, lightest first.
const (
	Off Severity = iota
	Warning
	Error
)

var severityNames = []string{Off: "off", Warning: "warning", Error: "error"}

func (s Severity) String() string { return severityNames[s] }

// A Rule is one check with its description, which feeds `rules`, `explain`,
// SARIF and the docs alike.
type Rule struct {
	ID       string // "pack/name"
	Summary  string
	Help     string
	Severity Severity
	Examples Examples
	Origin   string // where it is written, as FILE:LINE

	// When limits the rule to files that also hold one of these terms.
	// AutoWhen does the same until a config or a flag names the pack.
	When, AutoWhen []string

	// NoBaseline keeps the rule's findings out of every baseline.
	NoBaseline bool
	// NoSuppress says that neither a directive nor the config's "ignore" hides the rule's findings.
	NoSuppress bool

	// Kind is the key of the rule's kind, such as "terms".
	Kind string

	// Checker is the code that looks for the rule's findings.
	Checker Checker

	paths, exclude glob.List
}

// Examples are two small trees, each a map from path to content. The rule must
// flag some file of the bad one, and none of the good one.
type Examples struct {
	Bad  map[string]string `yaml:"bad"`
	Good map[string]string `yaml:"good"`
	// Before, if given, is the tree of which each of the two is a change.
	Before map[string]string `yaml:"before"`
}

// Pack returns the name of the rule's pack.
func (r *Rule) Pack() string {
	pack, _, _ := strings.Cut(r.ID, "/")
	return pack
}

// Applies reports whether the rule's paths and excludes take in a path below the root.
func (r *Rule) Applies(path string) bool {
	return (r.paths == nil || r.paths.Match(path)) && !r.exclude.Match(path)
}

// Excludes reports whether the rule's excludes name a path below the root.
func (r *Rule) Excludes(path string) bool { return r.exclude.Match(path) }

// A Checker is the code behind a rule. It has a field for each way of looking
// at a repository, and a kind fills in those that it needs.
type Checker struct {
	File   FileChecker
	Folder FolderChecker
	Tree   TreeChecker

	// Literals, if any, take the place of the cues of File: a file must hold one to have a finding.
	Literals []Literal
	// OpensFolder, if not nil, picks among the files with a cue those that make their
	// folder worth showing to Folder. It is called from several goroutines at once.
	OpensFolder func(*File) bool
	// HeadLines, if not 0, says that File finds nothing in a file unless it
	// finds something in that many of its first lines, when shown only those.
	HeadLines int

	// Witness, if not nil, finds what the findings of File may rest on. Its own findings
	// are never reported: each only marks a place that shows its [Finding.Premise].
	Witness FileChecker

	// Terms are the words that the rule is about, which `{rule: ID}` stands for
	// in a later rule. A kind that is not about words has none.
	Terms []string

	// Typed says that go vet, which knows the types, may find more in a Go file
	// than the checker does. A directive there is therefore never called unused.
	Typed bool

	// Seeks, if set, names what the checker looks for in the files that it reads,
	// such as "table of its states". It then sets [File.Judged] where it meets that,
	// and a rule that never does is said to have had nothing to check.
	Seeks string

	// Account, if not nil, says what the rule judged in a tree that was checked whole.
	// Without it, that is worked out from the rule's paths and the files that it reads.
	Account func(Tree) Account

	// JudgesChange says that the checker finds nothing unless a change is checked.
	// A directive for it is therefore never called unused.
	JudgesChange bool

	// JudgesPast says that what the checker finds depends on how much of the history a run
	// sees. A directive for it is therefore never called unused.
	JudgesPast bool

	// NamesDependencies says that the checker's globs spell out a folder such as
	// node_modules, so it may report the files that [Tree.Dependencies] returns.
	NamesDependencies bool

	// Frozen, if not nil, picks the files that no fix of any rule may edit or move.
	Frozen func(path string) bool

	// Explain, if not nil, describes what the rule's help and examples do not
	// show, such as its terms or its diagram. It returns Markdown that also
	// reads well on a terminal.
	Explain func() string
}

// A Literal is a cue that is matched byte for byte, where a term is matched by its words.
type Literal = prefilter.Literal

// An Account says what a rule judged.
type Account struct {
	Files int
	// Idle gives the cause if the rule, or an entry of it, had nothing to check,
	// such as "its paths match no file". A rule that forbids files is not idle for finding none.
	Idle []string
}

// IsZero reports whether the checker looks at nothing. That is so for the rules
// whose findings the engine makes itself, such as driftvet/unreadable.
func (c Checker) IsZero() bool { return c.File == nil && c.Folder == nil && c.Tree == nil }

// A FileChecker judges a text file by its path and content alone, which lets
// the result be cached. It is called from several goroutines at once.
type FileChecker interface {
	// Cues returns terms of which a file must hold at least one to have a
	// finding; other files are never shown to the checker. "*term*" also counts
	// inside longer words. With no cues, every file that it reads is shown.
	Cues() []string
	// Reads reports, cheaply, whether the checker has a use for such a file.
	Reads(path string) bool
	// CheckFile must not keep the file or its text, whose memory is reused.
	CheckFile(file *File) []Finding
}

// A FolderChecker judges the files of one folder together, such as a Go package.
type FolderChecker interface {
	// Cues is as for a FileChecker; one file of the folder must hold one.
	Cues() []string
	// ReadsTogether reports, cheaply, whether such a file belongs to its folder's group.
	ReadsTogether(path string) bool
	// CheckFolder gets the whole group, sorted by path, files outside the run included.
	CheckFolder(files []*File) []Finding
}

// A TreeChecker judges names, places, and files against each other. It runs on
// every run, uncached, so it must cost next to nothing where it has no work.
// Findings outside the run, or where the rule does not apply, are dropped for it.
type TreeChecker interface {
	CheckTree(tree Tree) []Finding
}

// A Tree is a read-only view of all that is under one root. Its paths are
// relative to that root, separated by slashes; the root itself is ".".
type Tree interface {
	Repository

	// Focus returns the sorted files that the run is about, none of them
	// excluded. When two trees are compared, it holds the changed paths, those
	// that this tree lacks included. The caller must not change the slice.
	Focus() []string
	// Before returns the trees from before the change that is being checked: the
	// one that it builds on, and then any that it merges in. The focus of each is
	// where it differs from this tree. There are none unless a change is checked,
	// as under --staged and --since.
	Before() []Tree
	// Changed returns the sorted paths at which this tree may differ from the one that
	// it is compared with, those outside the run and the excluded ones too. It is nil
	// unless a change is checked.
	Changed() []string
	// Dependencies returns the sorted paths that Focus leaves out only because they
	// lie in a folder of other people's code, such as node_modules.
	Dependencies() []string
	// Stat returns the size of a file in bytes, and whether it is binary. For a file
	// that Read would not give, the size is 0.
	Stat(path string) (size int64, binary bool)
	// Under returns the sorted files at any depth below a folder, those outside
	// the run and those that the config excludes included.
	Under(folder string) []string
	// Has reports whether the tree has a file at path.
	Has(path string) bool
	// Excluded reports whether the config leaves the file at path unchecked.
	Excluded(path string) bool
	// Covers reports whether the run takes in the whole of a folder.
	Covers(folder string) bool
	// Read returns a file, binary or not, and the same one each time. A file
	// that is missing or is a link gives nil; so does one that is unreadable or
	// past its limit, which is reported for the checker.
	Read(path string) *File
	// Stream shows visit each text file among the paths, which must come from Focus or Under, but
	// for driftvet's own configs, packs and baselines. Unlike Read it suits any number of files:
	// visit is called from several goroutines, and must not keep the file or use the tree.
	Stream(paths []string, visit func(index int, file *File))
	// LeftOut reports whether a path that the tree lacks is on disk all the
	// same, because it is ignored or not staged.
	LeftOut(path string) bool
	// Memo holds what several rules derive from this tree; see [Derive].
	Memo() *Memo
}
