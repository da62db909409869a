package rules

// A Rename ties a finding to an identifier, which is renamed everywhere under
// its root or nowhere. On a finding about a file's name, it holds only Old.
type Rename struct {
	Old, New string
	// InCode says that the program depends on this use, so that leaving it
	// while others are renamed would break the program.
	InCode bool
	// Plain says that this use may be an ordinary word, which is tied to the
	// identifier only if some other use is in code.
	Plain bool
	// OrFile says that this use stands for a file or folder, if one has that name.
	OrFile bool
	// Obstacle says why this use forbids the rename everywhere, if it does.
	Obstacle string
}
