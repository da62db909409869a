package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// version rises only when an older release would misread the file. A field that
// a release does not know is passed over.
const version = 1

// Marshal returns the baseline's file: sorted, and an entry a line, so that it
// diffs and merges well.
func (b Baseline) Marshal() []byte {
	out := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"entries\": [", version)
	var path, rule []byte
	for i, e := range b.entries {
		if i == 0 || e.path != b.entries[i-1].path {
			path = marshalPath(e.path)
		}
		if i == 0 || e.rule != b.entries[i-1].rule {
			rule = quote(e.rule)
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = fmt.Appendf(out, "\n    {\"path\": %s, \"rule\": %s, \"hash\": \"%016x\", \"count\": %d", path, rule, e.hash, e.count)
		if e.place {
			out = append(out, `, "place": true`...)
		}
		if e.typed {
			out = append(out, `, "typed": true`...)
		}
		out = append(out, '}')
	}
	return append(out, "\n  ]\n}\n"...)
}

// marshalPath percent-encodes a path that JSON cannot hold, and says so.
func marshalPath(path string) []byte {
	if utf8.ValidString(path) {
		return quote(path)
	}
	return append(quote(strings.ReplaceAll(url.PathEscape(path), "%2F", "/")), `, "escaped": true`...)
}

func quote(s string) []byte {
	quoted, _ := json.Marshal(s) // a string always can be
	return quoted
}

// Parse reads the text of a baseline's file, which name stands for in errors.
func Parse(name string, text []byte) (Baseline, error) {
	damaged := func(offset int, cause error) error {
		line := 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
		return fmt.Errorf("%s:%d: the baseline is damaged: %w; mend it, or delete it and run `driftvet baseline`", name, line, cause)
	}
	if !json.Valid(text) {
		return Baseline{}, damaged(syntaxError(text))
	}
	top := gjson.GetManyBytes(text, "version", "entries")
	switch v := top[0]; {
	case v.Type == gjson.Number && v.Num > version:
		return Baseline{}, fmt.Errorf("%s: the baseline has version %.20s, and this driftvet reads version %d; upgrade driftvet", name, v.Raw, version)
	case v.Type != gjson.Number || v.Num != version:
		return Baseline{}, damaged(v.Index, fmt.Errorf(`it needs "version": %d`, version))
	case !top[1].IsArray():
		return Baseline{}, damaged(top[1].Index, errors.New(`it needs a list of "entries"`))
	}
	entries := make([]entry, 0, strings.Count(top[1].Raw, "}"))
	for _, value := range top[1].ForEach {
		e, err := parseEntry(value)
		if err != nil {
			return Baseline{}, damaged(value.Index, err)
		}
		entries = append(entries, e)
	}
	// An entry that is there twice comes of a merge, and stands for the same findings.
	return collect(entries, greater), nil
}

func syntaxError(text []byte) (offset int, cause error) {
	if at := bytes.Index(append([]byte("\n"), text...), []byte("\n<<<<<<<")); at >= 0 {
		return at, errors.New("it has a merge conflict (keep the entries of both sides)")
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return 0, errors.New("it is empty")
	}
	err := json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset) - 1
	}
	return offset, err
}

func parseEntry(object gjson.Result) (e entry, err error) {
	var hash, count string
	escaped := false
	for key, value := range object.ForEach {
		switch key.Str {
		case "path":
			e.path = value.Str
		case "rule":
			e.rule = value.Str
		case "hash":
			hash = value.Str
		case "count":
			count = value.Raw
		case "place":
			e.place = value.Type == gjson.True
		case "typed":
			e.typed = value.Type == gjson.True
		case "escaped":
			escaped = value.Type == gjson.True
		}
	}
	if e.path == "" || e.rule == "" {
		return e, errors.New(`an entry needs a "path" and a "rule"`)
	}
	if e.hash, err = strconv.ParseUint(hash, 16, 64); err != nil || len(hash) != 16 {
		return e, fmt.Errorf(`"hash" is %.40q, not 16 hex digits`, hash)
	}
	n, err := strconv.ParseInt(count, 10, 32)
	if e.count = int(n); err != nil || n < 1 {
		return e, fmt.Errorf(`"count" is %.40q, not a whole number from 1 up`, count)
	}
	if escaped {
		e.path, err = url.PathUnescape(e.path)
	}
	return e, err
}
