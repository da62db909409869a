package syntax

// forms is what the parser needs to know of a language, beyond its operators.
type forms struct {
	showsFlow     bool   // see [Language.ShowsFlow]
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

func (w *window) forms() *forms { return &w.Language.entry().forms }

// ShowsFlow reports whether the statements of the language are read well enough
// to follow every path through a function.
func (l Language) ShowsFlow() bool { return l.entry().forms.showsFlow }
