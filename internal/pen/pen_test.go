package pen_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/pen"
	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func TestParseSaysWhatAFileIs(t *testing.T) {
	for text, want := range map[string]string{
		" \r\n":                               "is empty",
		"\xff\xd8\xff\xe0":                    "image (JPEG)",
		"<?xml version='1.0'?><svg/>":         "image (SVG)",
		"{\n\"version\": \"2\",\n\"chil":      "cut short: its JSON breaks off at line 3",
		"{\"version\": \"2\n":                 "cut short",
		"{\r\n<<<<<<< HEAD\r\n":               "merge conflict at line 2",
		"{\n\"version\": 2,,}":                "not JSON: line 2",
		`{"version": "2", "children": []} {}`: "not JSON",
		`[{"version": "2", "children": []}]`:  "not an object",
		`{"version": 2, "children": []}`:      `no "version"`,
		`{"a": {"version": "2"}}`:             `no "version"`,
		`{"version": "2", "children": {}}`:    `no "children"`,
		strings.Repeat("[", 1<<20):            "nests deeper",

		"version https://git-lfs.github.com/spec/v1\n": "not JSON",
		"{\"a\": \"<<<<<<<\",\n<<<<<<< HEAD\n":         "merge conflict at line 2",
	} {
		if _, err := pen.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestDrawn(t *testing.T) {
	for children, want := range map[string]bool{
		``:                                   false,
		`{"type": "frame", "id": "a"}`:       false,
		`{"children": []}, {"children": []}`: false,
		`{"type": "note", "content": "hi"}, {"type": "text", "content": " "}`: false,
		`{"type": "frame", "fill": {"type": "image", "url": "home.png"}}`:     false,
		`{"id": "a"}, {"children": [{"id": "b"}]}`:                            true,
		`{"content": "Hello", "type": "text"}`:                                true,
		`{"type": "ref", "ref": "kit:card"}`:                                  true,
	} {
		design, err := pen.Parse([]byte(`{"version": "2.8", "children": [` + children + `]}`))
		if err != nil || design.Drawn != want {
			t.Errorf("%s: got %+v, %v", children, design, err)
		}
	}
}

// idsOf returns the ids below a node by walking decoded JSON. The skimmer must find the same.
func idsOf(node map[string]any) (ids []string) {
	children, _ := node["children"].([]any)
	listed, _ := node["descendants"].([]any)
	below := slices.Concat(children, listed)
	if descendants, ok := node["descendants"].(map[string]any); ok {
		for _, value := range descendants {
			below = append(below, value)
		}
	}
	for _, value := range below {
		if child, ok := value.(map[string]any); ok {
			id, _ := child["id"].(string) // A node may have none.
			ids = append(ids, id)
			ids = append(ids, idsOf(child)...)
		}
	}
	return ids
}

// drawValue returns JSON that is often shaped like a node, and often nearly so.
func drawValue(t *rapid.T, depth int) any {
	misleading := rapid.SampledFrom([]string{"id", "children", "descendants", `"`, `\`, "],{"})
	word := rapid.OneOf(misleading, rapid.String())
	kind := rapid.IntRange(0, 5).Draw(t, "kind")
	switch {
	case depth == 0 || kind == 0:
		return word.Draw(t, "word")
	case kind == 1:
		return 1.5
	case kind == 2:
		return []any{drawValue(t, depth-1), drawValue(t, depth-1)}
	}
	return map[string]any{
		"id":                drawValue(t, min(1, depth-1)),
		"children":          []any{drawValue(t, depth-1)},
		word.Draw(t, "key"): drawValue(t, depth-1),
	}
}

func TestIDsAgreeWithADecoder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		document := map[string]any{"version": "2.8", "children": []any{drawValue(t, 4), drawValue(t, 4)}}
		indent := rapid.SampledFrom([]string{"", "  ", "\t"}).Draw(t, "indent")
		text, err := json.MarshalIndent(document, "", indent)
		if err != nil {
			t.Fatal(err)
		}
		design, err := pen.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, node := range design.Nodes {
			got = append(got, node.ID)
		}
		slices.Sort(got)
		want := slices.Sorted(slices.Values(idsOf(document)))
		if !slices.Equal(got, want) {
			t.Fatalf("%s\ngot %q, want %q", text, got, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version":"2","imports":{"k":"k.pen"},` +
		`"children":[{"id":"\u00e9","descendants":{"a":{"id":"b","fill":[{"url":"c"}]}}}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		design, err := pen.Parse(text)
		if err == nil && !design.Pointer && !json.Valid(text) {
			t.Errorf("%q is not JSON, and was taken for a design", text)
		}
		if err != nil {
			return
		}
		for _, node := range design.Nodes {
			design.HasContent(node.ID)
			if node.ID != "" && design.Digest(node.ID) == "" {
				t.Errorf("the node %q of %q has no digest", node.ID, text)
			}
		}
	})
}
