package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// version rises only when an older release would misread the file. A field that
// a release does not know is passed over.
const version = 2

// Marshal returns the baseline's file: sorted, and an entry a line, so that it
// diffs and merges well.
func (b Baseline) Marshal() []byte {
	out := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"entries\": [", version)
	var path, rule []byte // as JSON; neighbouring entries mostly share them
	for i, e := range b.entries {
		if i == 0 || e.path != b.entries[i-1].path {
			path = marshalPath(e.path)
		}
		if i == 0 || e.rule != b.entries[i-1].rule {
			rule = jsonString(e.rule)
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = fmt.Appendf(out, "\n    {\"path\": %s, \"rule\": %s, \"hash\": \"%016x\", \"count\": %d",
			path, rule, e.hash, e.count)
		if e.spaced {
			out = append(out, `, "spaced": true`...)
		}
		if e.aboutPath {
			out = append(out, `, "place": true`...)
		}
		if e.typed {
			out = append(out, `, "typed": true`...)
		}
		out = append(out, '}')
	}
	out = append(out, "\n  ],\n  \"files\": ["...)
	for i, path := range slices.Sorted(maps.Keys(b.samples)) {
		if i > 0 {
			out = append(out, ',')
		}
		out = fmt.Appendf(out, "\n    {\"path\": %s, \"lines\": %q}", marshalPath(path), encodeSample(b.samples[path]))
	}
	return append(out, "\n  ]\n}\n"...)
}

// marshalPath returns the value of "path". JSON cannot hold a path that is not
// UTF-8, so such a one is percent-encoded, and followed by a key that says so.
func marshalPath(path string) []byte {
	if utf8.ValidString(path) {
		return jsonString(path)
	}
	escaped := strings.ReplaceAll(url.PathEscape(path), "%2F", "/")
	return append(jsonString(escaped), `, "escaped": true`...)
}

func jsonString(text string) []byte {
	encoded, _ := json.Marshal(text) // Encoding a string cannot fail.
	return encoded
}

// Parse reads the text of a baseline's file, which name stands for in errors.
func Parse(name string, text []byte) (Baseline, error) {
	damaged := func(offset int, cause error) error {
		line := 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
		return fmt.Errorf("%s:%d: the baseline is damaged: %w; mend it, or delete it and run `driftvet baseline`",
			name, line, cause)
	}
	if !json.Valid(text) {
		return Baseline{}, damaged(syntaxError(text))
	}
	members := gjson.GetManyBytes(text, "version", "entries", "files")
	fileVersion := members[0]
	list := members[1]
	switch {
	case fileVersion.Type == gjson.Number && fileVersion.Num > version:
		return Baseline{}, fmt.Errorf(
			"%s: the baseline has version %.20s, and this driftvet reads up to version %d; upgrade driftvet",
			name, fileVersion.Raw, version)
	case fileVersion.Type != gjson.Number || (fileVersion.Num != 1 && fileVersion.Num != version):
		return Baseline{}, damaged(fileVersion.Index, fmt.Errorf(`it needs "version": %d`, version))
	case !list.IsArray():
		return Baseline{}, damaged(list.Index, errors.New(`it needs a list of "entries"`))
	}
	entries := make([]entry, 0, strings.Count(list.Raw, "}"))
	for _, value := range list.ForEach {
		e, err := parseEntry(value)
		if err != nil {
			return Baseline{}, damaged(value.Index, err)
		}
		e.spaced = e.spaced || (fileVersion.Num == 1 && e.hash != 0)
		entries = append(entries, e)
	}
	// An entry that is there twice comes of a merge, and stands for the same findings.
	parsed := collect(entries, greater)
	parsed.samples = map[string][]lineMark{}
	for _, value := range members[2].ForEach {
		path, pathErr := parsePath(value)
		sample, ok := decodeSample(value.Get("lines").Str)
		if pathErr != nil || !ok || len(sample) == 0 {
			return Baseline{}, damaged(value.Index, errors.New(`each of "files" needs a "path", and "lines" in hex`))
		}
		parsed.samples[path] = sample
	}
	return parsed, nil
}

func parsePath(object gjson.Result) (string, error) {
	path := object.Get("path").Str
	if object.Get("escaped").Type == gjson.True {
		return url.PathUnescape(path)
	}
	return path, nil
}

// syntaxError says where and why a text is not JSON.
func syntaxError(text []byte) (offset int, cause error) {
	// The line feed in front lets a conflict marker on the first line be found too.
	conflict := bytes.Index(append([]byte("\n"), text...), []byte("\n<<<<<<<"))
	if conflict >= 0 {
		return conflict, errors.New("it has a merge conflict (keep the entries of both sides)")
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

func parseEntry(object gjson.Result) (entry, error) {
	var e entry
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
			e.aboutPath = value.Type == gjson.True
		case "spaced":
			e.spaced = value.Type == gjson.True
		case "typed":
			e.typed = value.Type == gjson.True
		case "escaped":
			escaped = value.Type == gjson.True
		}
	}
	if e.path == "" || e.rule == "" {
		return e, errors.New(`an entry needs a "path" and a "rule"`)
	}
	var err error
	e.hash, err = strconv.ParseUint(hash, 16, 64)
	if err != nil || len(hash) != 16 {
		return e, fmt.Errorf(`"hash" is %.40q, not 16 hex digits`, hash)
	}
	number, err := strconv.ParseInt(count, 10, 32)
	if err != nil || number < 1 {
		return e, fmt.Errorf(`"count" is %.40q, not a whole number from 1 up`, count)
	}
	e.count = int(number)
	if escaped {
		e.path, err = parsePath(object)
	}
	return e, err
}
