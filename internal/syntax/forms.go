package syntax

// forms is what the parser needs to know of a language, beyond its operators.
type forms struct {
	showsFlow     bool   // see [Language.ShowsFlow]
	indented      bool   // indentation, and no brace, shows which statements belong together
	bareHeaders   bool   // a condition has no parentheses around it
	listsTargets  bool   // "a, b = x, y" is one assignment, and not a list with an assignment in it
	annotates     bool   // "name: Type" declares a type
	typeArguments bool   // a name may have types after it, as in "Map<K, V>"
	composites    bool   // a name may have a literal after it, as in "T{a: 1}"
	variableKeys  bool   // the key of "{name: 1}" is the value of that variable, and not the word
	characters    bool   // 'x' is a character and no string
	fallsThrough  bool   // a case runs on into the next one unless it breaks
	namedArgument string // what stands between the name and the value of an argument
	arrow         string // what stands between the parameters and the result of a function literal
	matchKeyword  string // starts a switch that is an expression
	directives    bool   // a line that starts with # is for the preprocessor
}

var formsByLanguage = [...]forms{
	Python:     {showsFlow: true, indented: true, bareHeaders: true, listsTargets: true, annotates: true, variableKeys: true, namedArgument: "="},
	Go:         {showsFlow: true, bareHeaders: true, listsTargets: true, composites: true, characters: true},
	JavaScript: {showsFlow: true, annotates: true, typeArguments: true, fallsThrough: true, arrow: "=>"},
	Java:       {typeArguments: true, composites: true, characters: true, fallsThrough: true, arrow: "->", matchKeyword: "switch"},
	Kotlin:     {annotates: true, typeArguments: true, composites: true, characters: true, namedArgument: "=", matchKeyword: "when"},
	C:          {typeArguments: true, composites: true, characters: true, fallsThrough: true, directives: true},
	CSharp:     {typeArguments: true, composites: true, characters: true, namedArgument: ":", arrow: "=>", directives: true},
	Rust:       {bareHeaders: true, annotates: true, typeArguments: true, composites: true, characters: true, matchKeyword: "match"},
	Ruby:       {indented: true, bareHeaders: true, listsTargets: true, namedArgument: ":"},
	Shell:      {indented: true},
	TOML:       {indented: true},
	PlainText:  {},
}

func (w *Window) forms() *forms { return &formsByLanguage[w.Language] }

// ShowsFlow reports whether the statements of the language are read well enough
// to follow every path through a function.
func (l Language) ShowsFlow() bool { return formsByLanguage[l].showsFlow }
