package syntax

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// What shows that something outside the code knows a name.
const (
	// SavedKey is the evidence for any key of data.
	SavedKey = "data is saved under this key"

	environmentVariable = "it is an environment variable"
	serializedField     = "it is a field that is saved under its own name"
	databaseName        = "a database knows this name"
	deployedName        = "what is deployed goes by this name"
)

// KnownOutside returns the evidence that something outside the code knows the name from start
// to end, as in "it is an environment variable", or "". It does not look at quoted
// keys in the languages of the table, which [Node.KeyUse] tells.
func KnownOutside(file *rules.File, start, end int) string {
	const reach = 200
	lineStart, lineEnd := file.LineBounds(start)
	at := nameInLine{
		file:   file,
		start:  start,
		before: file.Text[max(lineStart, start-reach):start],
		name:   file.Text[start:end],
		after:  file.Text[end:max(end, min(lineEnd, end+reach))],
		here:   At(file, start),
	}
	switch {
	case at.here.Class == InComment, Detect(file).IsProse():
		return ""
	case at.isEnvironmentVariable():
		return environmentVariable
	case at.here.Class == InString:
		return at.evidenceInString()
	case at.here.Class == InUnknown && at.isKeyInUnknownLanguage():
		return SavedKey
	case at.here.Class != InCode:
		return ""
	case lexicon.EndsWith(at.before, "params[:", "session[:", "cookies[:"): // a request's, in Ruby
		return SavedKey
	case Detect(file) == SQL:
		return databaseName
	case isSerializedField(file, start):
		return serializedField
	}
	return ""
}

// A nameInLine is a name with the rest of its line.
type nameInLine struct {
	file                *rules.File
	start               int
	before, name, after []byte
	here                Stretch
}

func (at *nameInLine) isEnvironmentVariable() bool {
	if lexicon.EndsWith(at.before, "process.env.", "process.env?.", "meta.env.", "Bun.env.", "$env:") {
		return true
	}
	if bytes.ContainsFunc(at.name, unicode.IsLower) {
		return false
	}
	language := Detect(at.file)
	isExpanded := lexicon.EndsWith(at.before, "$", "${")
	_, afterPattern, _ := bytes.Cut(at.after, []byte("}"))
	switch {
	case lexicon.EndsWith(at.before, "env.", "secrets.", "vars."),
		lexicon.StartsWith(afterPattern, " = process.env", " = import.meta.env"):
		return true
	case language == Dockerfile:
		return lexicon.StartsWith(at.before, "ENV ", "ARG ")
	case language == YAML:
		return isExpanded || (lexicon.EndsWith(at.before, "- ") && lexicon.StartsWith(at.after, "="))
	case language == Shell:
		isGiven := lexicon.StartsWith(at.after, ":-", ":=", ":?") || !shellAssignments(at.file)[string(at.name)]
		return lexicon.EndsWith(at.before, "export ") || (isExpanded && isGiven)
	case at.here.Class == InCode || !lexicon.EndsWith(at.before, `"`, "'"):
		return false
	}
	// The name is quoted, as in env::var("NAME") and in a field's env = "NAME".
	const callee = 30
	return bytes.Contains(bytes.ToLower(at.before[max(0, len(at.before)-callee):]), []byte("env"))
}

type assignedNames map[string]bool

// shellAssignments returns the variables that a script gives a value itself.
func shellAssignments(file *rules.File) assignedNames {
	return rules.Derive(&file.Memo, func() assignedNames {
		names := assignedNames{}
		for start, end := range lexicon.Names(file.Text) {
			isRead := lexicon.EndsWith(file.Text[:start], "for ", "read ", "read -r ")
			if isRead || lexicon.StartsWith(file.Text[end:], "=") {
				names[string(file.Text[start:end])] = true
			}
		}
		return names
	})
}

func (at *nameInLine) evidenceInString() string {
	// Terraform destroys and makes anew what gets another name.
	if Detect(at.file) == Terraform && !bytes.Contains(at.file.Text[at.here.Start:at.here.End], []byte(" ")) {
		return deployedName
	}
	if !Detect(at.file).IsCode() {
		return ""
	}
	const opening = 100
	content := at.file.Text[at.here.ContentStart:min(at.here.ContentEnd, at.here.ContentStart+opening)]
	isQuery := lexicon.StartsWith(bytes.TrimSpace(content),
		"SELECT ", "SELECT\n", "INSERT INTO ", "UPDATE ", "DELETE FROM ", "CREATE TABLE ", "ALTER TABLE ")
	if isQuery && lexicon.IsName(string(at.name)) && !lexicon.EndsWith(at.before, ":", "@", "$", "{", "%(") {
		return databaseName
	}
	if at.start != at.here.ContentStart {
		return ""
	}
	lead := bytes.TrimRight(at.before, `"' =:`)
	isColumn := lexicon.EndsWith(lead, "Column(name", "Table(name", "Column(", "db_column", "db_table", "__tablename__")
	switch {
	case isColumn:
		return databaseName
	case lexicon.EndsWith(lead, "alias", "data_key", "JsonProperty(value", "JsonAlias(", "Json(name", "JsonKey(name"):
		return SavedKey
	}
	return ""
}

// isKeyInUnknownLanguage knows a quoted subscript, the left side of a setting and the head of a column.
func (at *nameInLine) isKeyInUnknownLanguage() bool {
	if lexicon.EndsWith(at.before, `["`, `['`) && lexicon.StartsWith(at.after, `"]`, `']`) {
		return true
	}
	name := strings.ToLower(path.Base(at.file.Path))
	switch {
	case lexicon.EndsWith(name, ".prisma", ".thrift"): // a schema is there to be known by others
		return !LooksCommented(at.file, at.start)
	case lexicon.EndsWith(name, ".csv", ".tsv"):
		return at.file.Line(at.start) == 1
	case lexicon.EndsWith(name, ".env", ".ini", ".cfg", ".conf", ".properties"), strings.HasPrefix(name, ".env."):
		isSection := lexicon.StartsWith(at.before, "[")
		return !bytes.ContainsAny(at.before, "=:#;") && (isSection || bytes.ContainsAny(at.after, "=:"))
	}
	return false
}
