package syntax

// The languages that other code has to name. An entry of the table needs no constant.
const (
	Unknown Language = iota
	Python
	Go
	JavaScript // and TypeScript
	Java
	Kotlin
	C // and C++
	CSharp
	Rust
	Ruby
	Shell
	SQL
	YAML
	TOML
	JSON
	Markdown
	RST
	PlainText
	PHP
	Swift
	Dart
	Scala
	Groovy
	Lua
	PowerShell
	Protobuf
	GraphQL
	Terraform
	Make
	Dockerfile
	CSS
	SCSS // and Less
	HTML
	XML
	Vue
	Svelte
	Astro
	Notebook
	Gettext
	AsciiDoc //nolint:revive // That is how the language spells its name.
	LaTeX
)

// Quotes that several languages share.
var (
	doubleQuote = quote{open: `"`, close: `"`}
	singleQuote = quote{open: `'`, close: `'`}
	tripleQuote = quote{open: `"""`, close: `"""`, lines: true}
)

// Grammars that several languages share, or embed.
var (
	scriptGrammar = grammar{
		lineComment:   "//",
		blockComments: true,
		unicodeLines:  true,
		loneCR:        crEndsLine,
		nameBytes:     "$",
		quotes:        []quote{doubleQuote, singleQuote, {open: "`", close: "`", lines: true, hole: "${"}},
		breaks:        betweenOperands,
		beforePattern: "await case default delete do else in instanceof of return throw typeof void yield",
		withoutJSX:    ".ts .mts .cts",
		special:       (*scanner).javaScript,
		specialBytes:  "/<#",
	}
	styleGrammar = grammar{
		blockComments: true,
		nameBytes:     "-",
		quotes:        []quote{doubleQuote, singleQuote},
		special:       (*scanner).style,
		specialBytes:  `(\`,
	}
	nestedStyleGrammar = grammar{
		lineComment:   "//",
		blockComments: true,
		nameBytes:     "-",
		quotes:        []quote{{open: `"`, close: `"`, hole: "#{"}, {open: `'`, close: `'`, hole: "#{"}},
		special:       (*scanner).style,
		specialBytes:  `(\`,
	}
	// recipeGrammar reads the commands in a build file, where a quote that is left open ends with its line.
	recipeGrammar = grammar{
		lineComment:   "#",
		quotes:        []quote{doubleQuote, singleQuote},
		breaks:        outsideBrackets,
		indents:       true,
		looseBrackets: true,
		special:       (*scanner).shell,
		specialBytes:  `\#<`,
	}
)

// Reserved words that several languages share.
const (
	commonWords = "break continue else for if return "
	curlyWords  = commonWords + "case const default do enum false switch true void while "
	objectWords = curlyWords + "catch class finally interface new null private protected public static this throw try "
	javaWords   = objectWords + "abstract byte char double extends final float implements import int long" +
		" namespace package short super using volatile"
	pythonWords = commonWords + "False None True and as assert async await class def del elif except finally" +
		" from global import in is lambda nonlocal not or pass raise try while with yield"
	scriptWords = objectWords + "await debugger delete export extends function import in instanceof let super" +
		" typeof var with yield"
)

// languages is the table of languages. To teach driftvet another, add an entry.
var languages = [...]entry{
	Unknown: {name: "an unknown language"},
	Python: {
		name:         "Python",
		purpose:      forCode,
		extensions:   ".py .pyi .pyw",
		interpreters: "python pypy uv",
		grammar: grammar{
			lineComment:  "#",
			loneCR:       crEndsLine,
			quotes:       []quote{tripleQuote, {open: `'''`, close: `'''`, lines: true}, doubleQuote, singleQuote},
			breaks:       outsideBrackets,
			indents:      true,
			special:      (*scanner).python,
			specialBytes: `"'`,
		},
		forms: forms{
			showsFlow:     true,
			bareHeaders:   true,
			listsTargets:  true,
			annotates:     true,
			variableKeys:  true,
			namedArgument: "=",
		},
		conventions: Conventions{docstrings: true},
		reserved:    pythonWords,
	},
	Go: {
		name:       "Go",
		purpose:    forCode,
		extensions: ".go",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			quotes:        []quote{doubleQuote, singleQuote, {open: "`", close: "`", raw: true, lines: true}},
			breaks:        afterOperand,
		},
		forms: forms{
			showsFlow:    true,
			bareHeaders:  true,
			listsTargets: true,
			composites:   true,
			characters:   true,
		},
		conventions: Conventions{
			FileNamesUnused: true,
			fieldTags:       true,
			standardLibrary: "archive bufio bytes cmp compress container context crypto database debug embed encoding" +
				" errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect" +
				" regexp runtime slices sort strconv strings structs sync syscall testing text time unicode unique unsafe weak",
			outputMarks:   []string{"Output:", "output:", "Unordered output:"},
			pathDirective: "//go:embed",
			preambleOf:    "C",
		},
		reserved: commonWords + "case chan const default defer fallthrough func go goto import interface map" +
			" package range select struct switch type var",
	},
	JavaScript: {
		name:         "JavaScript",
		purpose:      forCode,
		extensions:   ".js .jsx .mjs .cjs .ts .tsx .mts .cts",
		interpreters: "node nodejs deno bun ts-node tsx",
		grammar:      scriptGrammar,
		forms: forms{
			showsFlow:     true,
			annotates:     true,
			typeArguments: true,
			fallsThrough:  true,
			arrow:         "=>",
		},
		reserved: scriptWords,
	},
	Java: {
		name:       "Java",
		purpose:    forCode,
		extensions: ".java",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			loneCR:        crEndsLine,
			nameBytes:     "$",
			quotes:        []quote{tripleQuote, doubleQuote, singleQuote},
		},
		forms: forms{
			typeArguments: true,
			composites:    true,
			characters:    true,
			fallsThrough:  true,
			arrow:         "->",
			matchKeyword:  "switch",
		},
		reserved: javaWords,
	},
	Kotlin: {
		name:       "Kotlin",
		purpose:    forCode,
		extensions: ".kt .kts",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			nestsComments: true,
			loneCR:        crEndsLine,
			quotes: []quote{
				{open: `"""`, close: `"""`, raw: true, lines: true, greedy: true, hole: "${"},
				{open: `"`, close: `"`, hole: "${"},
				{open: "`", close: "`", raw: true},
				singleQuote,
			},
			breaks: betweenOperands,
		},
		forms: forms{
			annotates:     true,
			typeArguments: true,
			composites:    true,
			characters:    true,
			namedArgument: "=",
			matchKeyword:  "when",
		},
		reserved: commonWords + "as class do false fun in interface is null object package super this throw" +
			" true try val var when while",
	},
	C: {
		name:       "C",
		purpose:    forCode,
		extensions: ".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			splicesLines:  true,
			loneCR:        crEndsLine,
			quotes:        []quote{doubleQuote, singleQuote},
			looseBrackets: true, // each branch of an #if may open the same block
			special:       (*scanner).c,
			specialBytes:  `#"'`,
		},
		forms: forms{
			typeArguments: true,
			composites:    true,
			characters:    true,
			fallsThrough:  true,
			directives:    true,
		},
		conventions: Conventions{FileNamesUnused: true, ImportsText: true},
		reserved: curlyWords + "auto char double extern float goto inline int long register short signed sizeof" +
			" static struct typedef union unsigned volatile",
	},
	CSharp: {
		name:       "C#",
		purpose:    forCode,
		extensions: ".cs",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			unicodeLines:  true,
			loneCR:        crEndsLine,
			quotes:        []quote{doubleQuote, singleQuote},
			looseBrackets: true,
			special:       (*scanner).cSharp,
			specialBytes:  `"`,
		},
		forms: forms{
			typeArguments: true,
			composites:    true,
			characters:    true,
			namedArgument: ":",
			arrow:         "=>",
			directives:    true,
		},
		conventions: Conventions{FileNamesUnused: true},
		reserved:    javaWords,
	},
	Rust: {
		name:       "Rust",
		purpose:    forCode,
		extensions: ".rs",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			nestsComments: true,
			quotes:        []quote{{open: `"`, close: `"`, lines: true}, singleQuote},
			special:       (*scanner).rust,
			specialBytes:  `"'`,
		},
		forms: forms{
			bareHeaders:   true,
			annotates:     true,
			typeArguments: true,
			composites:    true,
			characters:    true,
			matchKeyword:  "match",
		},
		reserved: commonWords + "as async await const crate dyn enum extern false fn impl in let loop match mod" +
			" move mut pub ref self static struct super trait true type unsafe use where while",
	},
	Ruby: {
		name:         "Ruby",
		purpose:      forCode,
		extensions:   ".rb .rake .gemspec",
		fileNames:    "gemfile rakefile podfile vagrantfile",
		interpreters: "ruby",
		grammar: grammar{
			lineComment: "#",
			quotes: []quote{
				{open: `"`, close: `"`, lines: true, hole: "#{"},
				{open: "`", close: "`", lines: true, hole: "#{"},
				{open: `'`, close: `'`, lines: true},
			},
			breaks:        betweenOperands,
			indents:       true,
			beforePattern: "and case else elsif if in not or return then unless until when while yield",
			special:       (*scanner).ruby,
			specialBytes:  "=_$?/<%",
		},
		forms: forms{
			bareHeaders:   true,
			listsTargets:  true,
			namedArgument: ":",
		},
		reserved: "alias and begin break case class def do else elsif end ensure false for if in module next" +
			" nil not or redo rescue retry return self super then true unless until when while yield",
	},
	Shell: {
		name:         "shell",
		purpose:      forCode,
		extensions:   ".sh .bash .zsh .ksh",
		interpreters: "sh bash zsh ksh dash ash",
		grammar: grammar{
			lineComment: "#",
			quotes: []quote{
				{open: `"`, close: `"`, lines: true, hole: "$("},
				{open: `$'`, close: `'`, lines: true},
				{open: `'`, close: `'`, lines: true, raw: true},
			},
			breaks:        outsideBrackets,
			indents:       true,
			looseBrackets: true,
			special:       (*scanner).shell,
			specialBytes:  `\#<`,
		},
		conventions: Conventions{BareText: true},
	},
	SQL: {
		name:       "SQL",
		purpose:    forCode,
		extensions: ".sql",
		grammar: grammar{
			lineComment:   "--",
			blockComments: true,
			loneCR:        crVaries, // it ends a comment in PostgreSQL, but not in SQLite
			quotes: []quote{
				{open: `'`, close: `'`, raw: true, doubled: true, lines: true},
				{open: `"`, close: `"`, raw: true, doubled: true},
				{open: "`", close: "`", raw: true},
			},
			special:      (*scanner).sql,
			specialBytes: "/$'",
		},
	},
	YAML: {
		name:       "YAML",
		purpose:    forData,
		extensions: ".yaml .yml",
		grammar: grammar{
			lineComment: "#",
			loneCR:      crEndsLine,
			breaks:      outsideBrackets,
			indents:     true,
			step:        (*scanner).yamlStep,
		},
	},
	TOML: {
		name:       "TOML",
		purpose:    forData,
		extensions: ".toml",
		grammar: grammar{
			lineComment: "#",
			loneCR:      crVaries, // the format forbids it
			nameBytes:   "-",
			quotes: []quote{
				{open: `"""`, close: `"""`, lines: true, greedy: true},
				{open: `'''`, close: `'''`, raw: true, lines: true, greedy: true},
				doubleQuote,
				{open: `'`, close: `'`, raw: true},
			},
			breaks:  outsideBrackets,
			indents: true,
			keyMark: "=",
		},
	},
	JSON: {
		name:       "JSON",
		purpose:    forData,
		extensions: ".json .jsonc .json5 .jsonl .ndjson .pen",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			loneCR:        crEndsLine,
			quotes:        []quote{doubleQuote, singleQuote},
			keyMark:       ":",
		},
	},
	Markdown: { // package markdown knows its extensions
		name:        "Markdown",
		purpose:     forProse,
		conventions: Conventions{FileNamesUnused: true, Emphasis: true},
	},
	RST: {
		name:        "reStructuredText",
		purpose:     forProse,
		extensions:  ".rst",
		conventions: Conventions{FileNamesUnused: true},
	},
	PlainText: {
		name:        "plain text",
		purpose:     forProse,
		extensions:  ".txt",
		fileNames:   "readme contributing faq",
		notNamed:    "cmakelists.txt requirements",
		conventions: Conventions{FileNamesUnused: true, Unmarked: true},
	},
	PHP: {
		name:         "PHP",
		purpose:      forCode,
		extensions:   ".php .phtml",
		interpreters: "php",
		grammar: grammar{
			lineComment:   "//",
			hashComments:  true,
			blockComments: true,
			codeEnd:       "?>",
			loneCR:        crEndsLine,
			quotes: []quote{
				{open: `"`, close: `"`, lines: true},
				{open: `'`, close: `'`, lines: true},
				{open: "`", close: "`", lines: true},
			},
			begin:        (*scanner).phpText,
			special:      (*scanner).php,
			specialBytes: "?#<",
		},
		forms: forms{fallsThrough: true, namedArgument: ":"},
	},
	Swift: {
		name:       "Swift",
		purpose:    forCode,
		extensions: ".swift",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			nestsComments: true,
			loneCR:        crEndsLine,
			quotes: []quote{
				{open: `"""`, close: `"""`, lines: true, hole: `\(`},
				{open: `"`, close: `"`, hole: `\(`},
			},
			breaks:       betweenOperands,
			special:      (*scanner).swift,
			specialBytes: `"/`,
		},
		forms:       forms{bareHeaders: true, annotates: true, typeArguments: true, namedArgument: ":"},
		conventions: Conventions{FileNamesUnused: true},
		reserved: commonWords + "as case catch class default defer do enum extension false func guard import in" +
			" init is let nil operator private protocol public repeat self static struct super switch throw true" +
			" try var where while",
	},
	Dart: {
		name:       "Dart",
		purpose:    forCode,
		extensions: ".dart",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			nestsComments: true,
			loneCR:        crEndsLine,
			quotes: []quote{
				{open: `"""`, close: `"""`, lines: true, hole: "${"},
				{open: `'''`, close: `'''`, lines: true, hole: "${"},
				{open: `"`, close: `"`, hole: "${"},
				{open: `'`, close: `'`, hole: "${"},
			},
			special:      (*scanner).dart,
			specialBytes: `"'`,
		},
		forms: forms{typeArguments: true, namedArgument: ":", arrow: "=>"},
		reserved: curlyWords + "assert catch class extends final finally in is new null super this throw try var" +
			" with",
	},
	Scala: {
		name:       "Scala",
		purpose:    forCode,
		extensions: ".scala .sbt",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			nestsComments: true,
			loneCR:        crEndsLine,
			quotes: []quote{
				{open: `"""`, close: `"""`, raw: true, lines: true, greedy: true},
				doubleQuote,
				singleQuote,
			},
			breaks:       betweenOperands,
			special:      (*scanner).scala,
			specialBytes: `"'`,
		},
		forms: forms{annotates: true, characters: true, namedArgument: "="},
		reserved: "abstract case catch class def do else enum extends false final finally for given if implicit" +
			" import lazy match new null object override package private protected return sealed super then this" +
			" throw trait true try type val var while with yield",
	},
	Groovy: {
		name:       "Groovy",
		purpose:    forCode,
		extensions: ".groovy .gradle",
		fileNames:  "jenkinsfile",
		grammar: grammar{
			lineComment:   "//",
			blockComments: true,
			loneCR:        crEndsLine,
			quotes: []quote{
				{open: `"""`, close: `"""`, lines: true, hole: "${"},
				{open: `'''`, close: `'''`, lines: true},
				{open: `"`, close: `"`, hole: "${"},
				singleQuote,
			},
			breaks:        betweenOperands,
			beforePattern: "assert case in return",
			special:       (*scanner).javaScript,
			specialBytes:  "/#",
		},
		forms:    forms{typeArguments: true, fallsThrough: true, namedArgument: ":"},
		reserved: javaWords + " as def in",
	},
	Lua: {
		name:         "Lua",
		purpose:      forCode,
		extensions:   ".lua",
		interpreters: "lua luajit",
		grammar: grammar{
			lineComment:  "--",
			loneCR:       crEndsLine,
			quotes:       []quote{doubleQuote, singleQuote},
			breaks:       betweenOperands,
			indents:      true,
			special:      (*scanner).lua,
			specialBytes: "-[",
		},
		forms: forms{bareHeaders: true, listsTargets: true},
		reserved: "and break do else elseif end false for function goto if in local nil not or repeat return then" +
			" true until while",
	},
	PowerShell: {
		name:         "PowerShell",
		purpose:      forCode,
		extensions:   ".ps1 .psm1 .psd1",
		interpreters: "pwsh",
		grammar: grammar{
			lineComment:  "#",
			otherComment: quote{open: "<#", close: "#>"},
			loneCR:       crEndsLine,
			quotes: []quote{
				{open: `@"`, close: "\n\"@", raw: true, lines: true, flags: Block},
				{open: `@'`, close: "\n'@", raw: true, lines: true, flags: Block},
				{open: `"`, close: `"`, raw: true, escape: '`', doubled: true, lines: true, hole: "$("},
				{open: `'`, close: `'`, raw: true, doubled: true, lines: true},
			},
			breaks:       afterOperand,
			special:      (*scanner).powerShell,
			specialBytes: "`#",
		},
		conventions: Conventions{BareText: true},
	},
	Protobuf: {
		name:        "Protobuf",
		purpose:     forCode,
		extensions:  ".proto",
		grammar:     grammar{lineComment: "//", blockComments: true, quotes: []quote{doubleQuote, singleQuote}},
		conventions: Conventions{ImportsText: true},
	},
	GraphQL: {
		name:       "GraphQL",
		purpose:    forCode,
		extensions: ".graphql .graphqls .gql",
		grammar: grammar{
			lineComment: "#",
			loneCR:      crEndsLine,
			quotes:      []quote{tripleQuote, doubleQuote},
			breaks:      afterOperand,
		},
		conventions: Conventions{FileNamesUnused: true},
	},
	Terraform: {
		name:       "Terraform",
		purpose:    forCode,
		extensions: ".tf .tfvars .hcl",
		grammar: grammar{
			lineComment:   "//",
			hashComments:  true,
			blockComments: true,
			nameBytes:     "-",
			quotes:        []quote{{open: `"`, close: `"`, hole: "${"}},
			breaks:        afterOperand,
			special:       (*scanner).terraform,
			specialBytes:  "<",
		},
		conventions: Conventions{FileNamesUnused: true, HyphenNames: true},
	},
	Make: {
		name:        "Make",
		purpose:     forCode,
		extensions:  ".mk .mak",
		fileNames:   "makefile gnumakefile makefile.am makefile.in kbuild",
		statements:  Shell,
		grammar:     recipeGrammar,
		conventions: Conventions{BareText: true},
	},
	Dockerfile: {
		name:        "Dockerfile",
		purpose:     forCode,
		extensions:  ".dockerfile",
		fileNames:   "dockerfile containerfile",
		statements:  Shell,
		grammar:     recipeGrammar,
		conventions: Conventions{BareText: true},
	},
	CSS: {
		name:        "CSS",
		purpose:     forCode,
		extensions:  ".css",
		grammar:     styleGrammar,
		conventions: Conventions{ImportsText: true, HyphenNames: true},
	},
	SCSS: {
		name:        "SCSS",
		purpose:     forCode,
		extensions:  ".scss .less",
		grammar:     nestedStyleGrammar,
		conventions: Conventions{ImportsText: true, HyphenNames: true},
	},
	HTML:   page("HTML", ".html .htm .xhtml", markup{}),
	XML:    page("XML", ".xml .svg .xsd .xsl .xslt .xaml .plist .csproj .resx", markup{isXML: true}),
	Vue:    page("Vue", ".vue", markup{codeAttributes: []string{":", "@", "#", "v-"}}),
	Svelte: page("Svelte", ".svelte", markup{braces: true}),
	Astro:  page("Astro", ".astro", markup{braces: true, frontMatter: true}),
	Notebook: {
		name:       "a notebook",
		purpose:    forCode,
		extensions: ".ipynb",
		statements: Python,
		grammar:    notebookGrammar,
		reserved:   pythonWords,
	},
	Gettext: {
		name:       "gettext",
		purpose:    forData,
		extensions: ".po .pot",
		grammar:    grammar{lineComment: "#", quotes: []quote{doubleQuote}, breaks: outsideBrackets, indents: true},
	},
	AsciiDoc: {
		name:        "AsciiDoc",
		purpose:     forProse,
		extensions:  ".adoc .asciidoc",
		marks:       asciiDocMarks,
		conventions: Conventions{FileNamesUnused: true, Unmarked: true},
	},
	LaTeX: {
		name:        "LaTeX",
		purpose:     forProse,
		extensions:  ".tex",
		marks:       laTeXMarks,
		conventions: Conventions{Unmarked: true},
	},
}

// page returns the entry of a language of tags, whose scripts are JavaScript.
func page(name, extensions string, dialect markup) entry {
	return entry{
		name:        name,
		purpose:     forCode,
		extensions:  extensions,
		statements:  JavaScript,
		grammar:     grammar{nameBytes: "$", breaks: betweenOperands, step: dialect.step},
		conventions: Conventions{HyphenNames: true},
	}
}
