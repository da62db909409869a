package rules

import (
	"cmp"
	"slices"
	"strings"
)

// A Position is a place in a file's text. All but Offset start at 1.
type Position struct {
	Offset     int // in bytes of [File.Text]
	Line       int
	Column     int // in code points
	ByteColumn int
}

// A Span is the text from Start up to, and not including, End.
type Span struct{ Start, End Position }

// A Finding is one thing that is wrong. A checker starts one with [File.At],
// [OnFile] or [OnPlace]; its driver fills in the rule and the severity.
type Finding struct {
	Rule string
	Path string
	Span // zero for a finding about a whole file or its name

	Text        string // what the span holds, clipped when long
	Term        string // the retired term that it is about, if any, as the rule spells it
	Message     string // what is wrong here, and what to do
	Replacement string // the new name, if there is one, even with no fix

	Fix    *Fix
	Rename *Rename // set where the finding is an identifier or a mention of one
	Hold   *Hold   // set where a retired term has a new name and no fix

	// Place is the file or folder whose name or place the finding is about. It
	// identifies the finding in a baseline, and never follows a rename.
	Place string
	// NeededBy is the file that asks for a missing one. A directive for all of it suppresses the finding.
	NeededBy string

	// LineHash stands for the content of the first line, however it is indented or
	// ended. It identifies the finding to a CI host, and in a baseline of version 1.
	LineHash uint64
	// UnspacedHash is the same however the line is spaced. It identifies the finding in a baseline.
	UnspacedHash uint64

	Excerpt Excerpt

	// Premise, if set, is what some file under the root must show for the finding to
	// stand; see [Checker.Witness]. The driver adds that file's place to the message.
	Premise string

	Severity Severity
}

// An Excerpt is a finding's first line, clipped around it when long.
type Excerpt struct {
	Line       string
	Start, End int // the bytes of Line that the finding spans
}

// OnFile returns a finding about the whole content of a file.
func OnFile(path, message string) Finding { return Finding{Path: path, Message: message} }

// OnPlace returns a finding about a file's name or place, or its absence.
func OnPlace(path, message string) Finding {
	return Finding{Path: path, Place: path, Message: message}
}

// Sort puts findings in the order of every report.
func Sort(findings []Finding) {
	// Findings are large, so their indexes are sorted, and each is moved at most once.
	order := make([]int32, len(findings))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(i, j int32) int { return cmp.Or(compareFindings(&findings[i], &findings[j]), int(i-j)) })
	for start := range int32(len(order)) {
		if order[start] == start {
			continue
		}
		// Each finding of one cycle moves into the gap that the one before it left.
		displaced := findings[start]
		gap := start
		for from := order[gap]; from != start; from = order[gap] {
			findings[gap] = findings[from]
			order[gap] = gap
			gap = from
		}
		findings[gap] = displaced
		order[gap] = gap
	}
}

// compareFindings does not use cmp.Or, which would compare all the texts each time.
func compareFindings(a, b *Finding) int {
	switch {
	case a.Path != b.Path:
		return strings.Compare(a.Path, b.Path)
	case a.Start.Line != b.Start.Line:
		return cmp.Compare(a.Start.Line, b.Start.Line)
	case a.Start.Column != b.Start.Column:
		return cmp.Compare(a.Start.Column, b.Start.Column)
	case a.Rule != b.Rule:
		return strings.Compare(a.Rule, b.Rule)
	}
	return strings.Compare(a.Message, b.Message)
}

// Relocate passes every path that the finding holds through move.
func (f *Finding) Relocate(move func(path string) string) {
	f.Path = move(f.Path)
	if f.Place != "" {
		f.Place = move(f.Place)
	}
	if f.NeededBy != "" {
		f.NeededBy = move(f.NeededBy)
	}
	if f.Fix == nil || len(f.Fix.Edits)+len(f.Fix.Moves) == 0 {
		return
	}
	fix := Fix{Safe: f.Fix.Safe, Edits: slices.Clone(f.Fix.Edits), Moves: slices.Clone(f.Fix.Moves)}
	for i := range fix.Edits {
		fix.Edits[i].Path = move(fix.Edits[i].Path)
	}
	for i, m := range fix.Moves {
		fix.Moves[i] = Move{From: move(m.From), To: move(m.To)}
	}
	f.Fix = &fix
}

// A Fix mends one finding. It is applied whole or not at all.
type Fix struct {
	Safe  bool // it cannot change what a program does
	Edits []Edit
	Moves []Move
}

// An Edit replaces a span of a file's text; see [File.Edit].
type Edit struct {
	Path string
	Span
	New    string
	Digest uint64 // of the text that was checked, so that a changed file is left alone
}

// A Move gives a file a new path.
type Move struct{ From, To string }

// A Rename ties a finding to a name, which is renamed everywhere under its root
// or nowhere.
type Rename struct {
	Old, New string
	Role     Role
	// OrFile says that this use stands for a file or folder, if one has that name.
	OrFile bool
	// Borrowed says that this use only reads a member, which something else must define.
	Borrowed bool

	// Obstacle says why this use has no fix, if it has none. A use in code or as a
	// key then forbids the rename everywhere. Release is the step that would lift it.
	Obstacle, Release string
	// Key is the evidence that something outside the code knows the name, as in
	// "it is an environment variable". It is set for the roles of keys.
	Key string

	// Within is the whole string of which the name is a part. Such a string may be
	// looked up, so it changes only together with a key that equals it.
	Within string
	// Ties are names that change together with this one, if some code has them.
	Ties []string
	// Group is the same for all the findings whose fixes are one change. The driver sets it.
	Group string
}

// A Hold says why a retired name stays, and what would release it.
type Hold struct {
	Place   string // a path, with a line if there is one
	Reason  string // a clause, as in "it is a keyword"
	Release string // an instruction, as in "choose another new name"
	// Everywhere says that the name stays in all code, and not only in this use.
	Everywhere bool
	// Foreign says that the use is not the project's to change, so a rename is finished without it.
	Foreign bool
}

func (h *Hold) String() string {
	if h.Foreign { // Nothing is left to do, so there is no step to name.
		return h.Place + ": " + h.Reason
	}
	return h.Place + ": " + h.Reason + "; " + h.Release
}

// A Role says how one use of a name is bound to the other uses.
type Role uint8

// The roles.
const (
	// AsWords is ordinary language, which is mended whatever becomes of the name.
	AsWords Role = iota
	// AsWordOrName is a word in a string. It is taken for a mention if some code has the name.
	AsWordOrName
	// AsMention follows the name, but nothing depends on it, as in a comment.
	AsMention
	// AsCode is a use that the program depends on. To leave it while the others
	// are renamed would break the program.
	AsCode
	// AsKey is a key under which data is saved.
	AsKey
	// AsKeptKey is a key that is meant to stay while the identifier of that name is renamed.
	AsKeptKey
	// AsFileName is the name of a file or folder, or a part of that name.
	AsFileName
)
