package syntax

// Conventions are what a language's own tools make of names, comments and files.
// They decide what a change of words may break.
type Conventions struct {
	// FileNamesUnused says that a program never refers to one of these files by its bare name.
	FileNamesUnused bool
	// ImportsText says that an import pastes a file in, so that its path gives the program no name.
	ImportsText bool
	// BareText says that a word outside quotes may be text or a path, as in "cat notes.txt",
	// and that "$name" is a variable inside quotes too.
	BareText bool
	// HyphenNames says that a name may hold hyphens, as the pay-gate of a style sheet does.
	HyphenNames bool
	// Emphasis says that underscores around words emphasise them.
	Emphasis bool
	// Unmarked says that nothing in such a document tells prose from data.
	Unmarked bool

	docstrings bool // a string that is a whole statement is documentation
	fieldTags  bool // a string in a struct is a tag, which holds keys

	// standardLibrary lists the first parts of the import paths that belong to the language.
	standardLibrary string

	// The rest is about comments that tools read.
	outputMarks   []string // what starts the expected output of an example
	pathDirective string   // a comment whose words are all paths
	preambleOf    string   // the import that turns the comment above it into code
}

// Conventions returns those of the language.
func (l Language) Conventions() *Conventions { return &l.entry().conventions }

// HasAccessors reports whether tools of the language make getDayPass of a field dayPass, or the other way round.
func (l Language) HasAccessors() bool { return l == Java || l == Kotlin || l == Scala || l == Groovy }
