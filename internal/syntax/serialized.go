package syntax

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/prefilter"
	"github.com/driftvet/driftvet/rules"
)

// serializers holds, by language, the words that mark a class whose fields are saved under their own
// names, in its header or in the annotations before that. Go has tags in their place.
var serializers = map[Language]string{
	Python: "BaseModel BaseSettings RootModel SQLModel TypedDict Model Schema Serializer ModelSerializer" +
		" Struct Document DeclarativeBase dataclass_json DataClassJsonMixin",
	Rust:       "Serialize Deserialize FromRow Queryable Insertable",
	Java:       jvmSerializers,
	Kotlin:     jvmSerializers,
	CSharp:     "Serializable DataContract JsonObject Table",
	Swift:      "Codable Decodable Encodable",
	Dart:       "JsonSerializable",
	JavaScript: "Entity Schema ObjectType InputType",
}

const jvmSerializers = "Entity Embeddable MappedSuperclass Document Serializable JsonClass JsonSerialize" +
	" JsonDeserialize JsonIgnoreProperties JsonInclude JsonAutoDetect XmlRootElement ConfigurationProperties"

// fieldMarks are the annotations that have one field saved, under its own name unless they give another.
var fieldMarks = []string{"@JsonProperty", "[JsonProperty", "[DataMember", "@Column", "@Expose", "@XmlElement"}

func hasFieldMark(text []byte) bool { return lexicon.ContainsAny(text, fieldMarks...) }

// mayBeSerialized says that a file has one of its language's serializers.
type mayBeSerialized bool

// isSerializedField reports whether the name at an offset declares a field that is saved under that name.
func isSerializedField(file *rules.File, offset int) bool {
	language := Detect(file).Code()
	switch language {
	case Protobuf, GraphQL: // a schema is there to be known by others
		return true
	case Go:
		return isSerializedGoField(file, offset)
	}
	marks := serializers[language]
	if marks == "" {
		return false
	}
	hasMark := func(text []byte) bool {
		return slices.ContainsFunc(strings.Fields(marks), func(mark string) bool { return lexicon.HasWord(text, mark) })
	}
	inFile := rules.Derive(&file.Memo, func() mayBeSerialized {
		return mayBeSerialized(hasMark(file.Text) || hasFieldMark(file.Text) || bytes.Contains(file.Text, []byte("olumn(")))
	})
	if !inFile {
		return false
	}
	w := windowAt(file, offset)
	i := w.After(offset)
	st := w.statementAt(i)
	isMethod := i == st.name || (w.Is(i+1, "(") && language != Rust)
	isField := !isMethod && w.classDirectlyAround(st, i) != nil && w.declaresMember(st, i)
	switch {
	case !isField:
		return false
	case language == Python:
		start, end := st.Span()
		isColumn := bytes.Contains(w.text[start:end], []byte("olumn(")) // SQLAlchemy's, whatever the base is named
		return isColumn || hasMark(w.textOfTokens(w.decorated(st.Parent), st.Parent.head))
	}
	open := w.Enclosing(i)
	ownText := w.textOfTokens(w.startOfItem(i), i)
	if hasFieldMark(ownText) && !bytes.ContainsAny(ownText, `"'`) {
		return true
	}
	const exemptions = "static transient const skip rename JsonIgnore SerializedName SerialName"
	return !lexicon.AnyAmong(wordsOf(ownText), exemptions) && hasMark(w.textOfTokens(w.startOfItem(open), open))
}

func wordsOf(text []byte) []string {
	return strings.FieldsFunc(string(text), func(r rune) bool { return !lexicon.IsNameRune(r) })
}

// decorated returns the first token of the decorators above a statement of Python, or else its own.
func (w *window) decorated(st *Statement) int {
	first := st.first
	for first > 1 {
		above := w.statementAt(first - 2) // a newlineToken is between them
		if !w.Is(above.first, "@") || above.first >= first {
			break
		}
		first = above.first
	}
	return first
}

// startOfItem returns the first token of the declaration that a token is in, its annotations included.
func (w *window) startOfItem(i int) int {
	inList := w.Language == Rust && !w.Is(i, "{")
	for steps := 0; i > 0 && steps < maxSignature; steps++ {
		if w.Is(i-1, ";", "{", "}") || (inList && w.Is(i-1, ",")) {
			break
		}
		i--
		if w.Is(i, ")", "]") && w.Pair(i) >= 0 {
			i = w.Pair(i)
		}
	}
	return i
}

// goEncoders are the keys of a field's tag that say under which name it is saved.
const goEncoders = "json yaml toml xml bson msgpack mapstructure db gorm form"

// encodesInGo says that a file calls an encoder or a decoder.
type encodesInGo bool

// isSerializedGoField reports whether an offset is at an exported field that no tag names, in a struct
// that has such tags or in a file that encodes something.
func isSerializedGoField(file *rules.File, offset int) bool {
	if !mayDeclareGoField(file, offset) {
		return false
	}
	_, lineEnd := file.LineBounds(offset)
	w := windowAt(file, offset)
	i := w.After(offset)
	open := w.Enclosing(i)
	if !w.Is(open-1, "struct") || !w.declaresMember(w.statementAt(i), i) {
		return false
	}
	isNamedByTag := false
	for encoder, options := range marksAfter(file.Text[offset:lineEnd], goEncoders, `:"`) {
		// A tag of gorm has only options, and any other may leave out the name before those.
		if encoder == "gorm" || lexicon.StartsWith(options, `"`, ",", ";", ":") {
			return true
		}
		isNamedByTag = true
	}
	if isNamedByTag {
		return false
	}
	const nearbyFields = 400 // tokens, which keeps a huge struct linear
	fields := w.textOfTokens(max(open, i-nearbyFields), min(w.Pair(open), i+nearbyFields))
	for range marksAfter(fields, goEncoders, `:"`) {
		return true
	}
	return bool(rules.Derive(&file.Memo, func() encodesInGo {
		calls := []string{".Marshal", ".Unmarshal", ".NewEncoder", ".NewDecoder", ".Decode"}
		for range marksAfter(file.Text, "json yaml toml xml gob", calls...) {
			return true
		}
		return false
	}))
}

// mayDeclareGoField reports whether the name at an offset is exported, and stands where the name of
// a field may: at the start of a line or in a list, and before a type or a comma.
func mayDeclareGoField(file *rules.File, offset int) bool {
	const deepestIndent = 200
	name := At(file, offset)
	lineStart, _ := file.LineBounds(offset)
	lead := file.Text[lineStart:name.Start]
	if len(lead) > deepestIndent || bytes.ContainsAny(lead, ".(=") {
		return false
	}
	lead = trimSpaceRight(lead)
	return (len(lead) == 0 || lexicon.EndsWith(lead, "{", ",", ";", "*/")) &&
		lexicon.StartsUpper(file.Text[name.Start:]) &&
		!lexicon.StartsWith(file.Text[name.End:], ":", ".")
}

// marksAfter finds where a mark follows one of some words, and yields that word and the text after the mark.
func marksAfter(text []byte, words string, marks ...string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, mark := range marks {
			for rest := text; ; {
				at := prefilter.Index(rest, mark)
				if at < 0 {
					break
				}
				word := string(rest[len(bytes.TrimRightFunc(rest[:at], lexicon.IsNameRune)):at])
				rest = rest[at+len(mark):]
				if lexicon.Among(word, words) && !yield(word, rest) {
					return
				}
			}
		}
	}
}
