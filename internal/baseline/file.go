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

	"github.com/driftvet/driftvet/internal/textfile"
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
		startsFile := i == 0 || e.path != b.entries[i-1].path
		if startsFile {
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
		if startsFile && b.samples[e.path] != nil {
			out = fmt.Appendf(out, `, "lines": %q`, encodeSample(b.samples[e.path]))
		}
		out = append(out, '}')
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
		return fmt.Errorf("%s:%d: the baseline is damaged: %w; mend it, or delete it and run `driftvet baseline`",
			name, textfile.LineAt(text, min(offset, len(text))), cause)
	}
	if offset, err := textfile.CheckJSON(text); err != nil {
		if conflict, ok := textfile.MergeConflict(text); ok {
			cause := errors.New("it has a merge conflict (keep the entries of both sides)")
			return Baseline{}, damaged(conflict, cause)
		}
		if len(bytes.TrimSpace(text)) == 0 {
			return Baseline{}, damaged(0, errors.New("it is empty"))
		}
		return Baseline{}, damaged(offset, err)
	}
	members := gjson.GetManyBytes(text, "version", "entries")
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
	samples := map[string][]lineMark{}
	for _, value := range list.ForEach {
		e, sample, err := parseEntry(value)
		if err != nil {
			return Baseline{}, damaged(value.Index, err)
		}
		e.spaced = e.spaced || (fileVersion.Num == 1 && e.hash != 0)
		entries = append(entries, e)
		if sample != nil {
			samples[e.path] = sample
		}
	}
	// An entry that is there twice comes of a merge, and stands for the same findings.
	parsed := collect(entries, greater)
	parsed.samples = samples
	return parsed, nil
}

// parseEntry also returns the sample of the entry's file, which the first entry of each file has.
func parseEntry(object gjson.Result) (entry, []lineMark, error) {
	var e entry
	var hash, count, lines string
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
		case "lines":
			lines = value.Str
		case "spaced":
			e.spaced = value.Type == gjson.True
		case "typed":
			e.typed = value.Type == gjson.True
		case "escaped":
			escaped = value.Type == gjson.True
		}
	}
	if e.path == "" || e.rule == "" {
		return e, nil, errors.New(`an entry needs a "path" and a "rule"`)
	}
	if !utf8.ValidString(e.path) || !utf8.ValidString(e.rule) {
		return e, nil, errors.New("it is not UTF-8")
	}
	var err error
	e.hash, err = strconv.ParseUint(hash, 16, 64)
	if err != nil || len(hash) != 16 {
		return e, nil, fmt.Errorf(`"hash" is %.40q, not 16 hex digits`, hash)
	}
	number, err := strconv.ParseInt(count, 10, 32)
	if err != nil || number < 1 {
		return e, nil, fmt.Errorf(`"count" is %.40q, not a whole number from 1 up`, count)
	}
	e.count = int(number)
	sample, ok := decodeSample(lines)
	if !ok {
		return e, nil, fmt.Errorf(`"lines" is %.40q, not groups of %d hex digits`, lines, 2*markSize)
	}
	if escaped {
		e.path, err = url.PathUnescape(e.path)
	}
	return e, sample, err
}
