package rules

// A Rename ties a finding to an identifier, which is renamed everywhere under
// its root or nowhere.
type Rename struct {
	Old, New string
	// InCode says that the program depends on this use, so that leaving it
	// while others are renamed would break the program.
	InCode bool
	// Obstacle says why this use forbids the rename everywhere, if it does.
	Obstacle string
}
