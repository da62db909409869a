package syntax

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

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

func hasFieldMark(text []byte) bool {
	return slices.ContainsFunc(fieldMarks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
}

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

var (
	// goTag matches one encoder's part of a field's tag, and the name that it gives.
	goTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:json|yaml|toml|xml|bson|msgpack|mapstructure|db|gorm|form):"([^",;:]*)`)
	})
	goEncoding = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:json|yaml|toml|xml|gob)\.(?:Marshal|Unmarshal|NewEncoder|NewDecoder|Decode)`)
	})
)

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
	tags := goTag().FindAllSubmatch(file.Text[offset:lineEnd], -1)
	if len(tags) > 0 {
		return slices.ContainsFunc(tags, func(tag [][]byte) bool {
			return len(tag[1]) == 0 || bytes.HasPrefix(tag[0], []byte("gorm"))
		})
	}
	const nearbyFields = 400 // tokens, which keeps a huge struct linear
	fields := w.textOfTokens(max(open, i-nearbyFields), min(w.Pair(open), i+nearbyFields))
	if matchesNear(goTag(), fields, `:"`) {
		return true
	}
	return bool(rules.Derive(&file.Memo, func() encodesInGo {
		calls := []string{".Marshal", ".Unmarshal", ".NewEncoder", ".NewDecoder", ".Decode"}
		return encodesInGo(matchesNear(goEncoding(), file.Text, calls...))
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
		unicode.IsUpper(lexicon.FirstRune(file.Text[name.Start:])) &&
		!lexicon.StartsWith(file.Text[name.End:], ":", ".", "(")
}

// matchesNear reports whether a text has a match of an expression that is one name and then one of
// some marks. It tries the expression only where those stand, since that is far quicker.
func matchesNear(expression *regexp.Regexp, text []byte, marks ...string) bool {
	const reach = 16 // which is more than the longest such name
	for _, mark := range marks {
		for at := 0; ; at += len(mark) {
			distance := prefilter.Index(text[at:], mark)
			if distance < 0 {
				break
			}
			at += distance
			from := max(0, at-reach)
			from += len(bytes.TrimRightFunc(text[from:at], lexicon.IsNameRune))
			if expression.Match(text[from : at+len(mark)]) {
				return true
			}
		}
	}
	return false
}
