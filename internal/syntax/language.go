package syntax

import (
	"bytes"
	"path"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// A Language is a syntax that the lexer knows, or a sort of prose.
type Language uint8

// The languages: code, then data, then prose.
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
)

// IsCode reports whether programs are written in the language.
func (l Language) IsCode() bool { return Python <= l && l <= SQL }

// IsData reports whether the language is JSON, YAML or TOML.
func (l Language) IsData() bool { return YAML <= l && l <= JSON }

// IsProse reports whether the language is Markdown, reStructuredText or plain text.
func (l Language) IsProse() bool { return l >= Markdown }

// ByPath returns the language that a file's name stands for.
func ByPath(file string) Language {
	name := file[strings.LastIndexByte(file, '/')+1:]
	switch strings.ToLower(path.Ext(name)) {
	case ".py", ".pyi", ".pyw":
		return Python
	case ".go":
		return Go
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return JavaScript
	case ".java":
		return Java
	case ".kt", ".kts":
		return Kotlin
	case ".c", ".h", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++":
		return C
	case ".cs":
		return CSharp
	case ".rs":
		return Rust
	case ".rb", ".rake", ".gemspec":
		return Ruby
	case ".sh", ".bash", ".zsh", ".ksh":
		return Shell
	case ".sql":
		return SQL
	case ".yaml", ".yml":
		return YAML
	case ".toml":
		return TOML
	case ".json", ".jsonc", ".json5", ".jsonl", ".ndjson", ".ipynb", ".pen":
		return JSON
	case ".rst":
		return RST
	case ".txt":
		if name = strings.ToLower(name); name != "cmakelists.txt" && !strings.HasPrefix(name, "requirements") {
			return PlainText
		}
	}
	if markdown.Is(name) {
		return Markdown
	}
	return Unknown
}

// Detect returns a file's language by its name or else its #! line, without
// lexing it.
func Detect(file *rules.File) Language {
	language := ByPath(file.Path)
	if language != Unknown || !bytes.HasPrefix(file.Text, []byte("#!")) {
		return language
	}
	line, _, _ := bytes.Cut(file.Text[2:min(len(file.Text), 256)], []byte("\n"))
	// Any word may be the interpreter: "env -S uv run python".
	for word := range strings.FieldsSeq(string(line)) {
		switch strings.TrimRight(path.Base(word), "0123456789.") {
		case "python", "pypy", "uv":
			return Python
		case "node", "nodejs", "deno", "bun", "ts-node", "tsx":
			return JavaScript
		case "ruby":
			return Ruby
		case "sh", "bash", "zsh", "ksh", "dash", "ash":
			return Shell
		}
	}
	return Unknown
}
