package rules

// A Repository answers the questions of a [Tree] that are about all of its files at once, or
// about what git knows. None of them costs anything until it is asked.
//
// Some keep their answers in the cache under a subject: any text that tells one use from
// another. Their functions must depend on nothing but what they are given.
type Repository interface {
	// Summaries returns what summarize makes of each text file among the paths, and "" for any
	// other. It calls summarize as [Tree.Stream] does, but not for a file that the cache knows.
	Summaries(subject string, paths []string, summarize func(*File) string) []string
	// Holding returns those of the paths whose files may hold one of some texts, byte for byte.
	Holding(paths, texts []string) []string
	// Ignored reports, for each path, whether git's ignore rules match it as a file or as a folder.
	Ignored(paths []string) []bool
	// Origin returns where the repository is hosted. It is zero if that is unknown, or if the
	// root is not the top of the repository.
	Origin() Origin
	// History returns the commits that led to the work tree, each with what summarize makes of
	// its files, joined. Several goroutines call summarize. The user is told of what is missing.
	// There are no commits for a tree that is not the one on disk.
	History(subject string, summarize func(FileDiff) string) History
}

// An Origin is the repository that a clone was made from.
type Origin struct {
	Address       string // in lower case, as in "github.com/owner/name"
	DefaultBranch string // empty if the clone does not say
}

// A FileDiff is what one commit did to one file. Its memory is reused.
type FileDiff struct {
	// Old is empty for a file that was added, and New for one that was deleted.
	Old, New string
	// Removed and Added are whole lines. They are empty if the clone lacks the file's content,
	// and may be for a file that is not code.
	Removed, Added []byte
}

// A Commit is one step of a [History].
type Commit struct {
	ID, Parent string
	Summary    string
}

// A History is the line of first parents that ends in HEAD.
type History interface {
	// Commits returns them, the newest first.
	Commits() []Commit
	// Read returns a text file as it was in a commit, or nil.
	Read(commit, path string) *File
	// Remember returns what compute gives, or gave for the same question in the last run.
	// It is for an answer that depends only on the question and on what Read returns.
	Remember(question string, compute func() string) string
}
