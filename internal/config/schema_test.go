package config

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/builtin"
)

const (
	repository = "../.."
	schemaFile = repository + "/driftvet.schema.json"
)

func mustRead(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheSchemaHasExactlyTheKeysThatTheCodeReads(t *testing.T) {
	read := map[string]bool{}
	for _, kind := range builtin.Kinds() {
		for _, key := range append(kind.Options, kind.Key) {
			read[key] = true
		}
	}
	// A field's tag ends its line, or a comment follows it.
	tag := regexp.MustCompile("`yaml:\"([a-z-]+)[^`]*`(?:\n| +//)")
	err := filepath.WalkDir(repository, func(path string, _ fs.DirEntry, err error) error {
		isProduct := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
		// The Da Vinci kind is for its own pack only.
		if isProduct && !strings.Contains(path, "davinci") {
			for _, match := range tag.FindAllStringSubmatch(mustRead(t, path), -1) {
				read[match[1]] = true
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	described := map[string]bool{}
	for _, properties := range gjson.Get(mustRead(t, schemaFile), "@dig:properties").Array() {
		for key := range properties.Map() {
			described[key] = true
		}
	}
	if !maps.Equal(read, described) {
		t.Errorf("the code reads\n%v\nand the schema has\n%v",
			slices.Sorted(maps.Keys(read)), slices.Sorted(maps.Keys(described)))
	}
}

// load reads a pack, which has a name, or else a config.
func load(document map[string]any) error {
	text, err := yaml.Marshal(document)
	if err != nil {
		return err
	}
	if _, ok := document["name"]; ok {
		_, err = parsePack("pack.yaml", text)
		return err
	}
	source := tree.NewMemory(map[string]string{
		FileName:          string(text),
		"lint/house.yaml": "name: house\nrules: {id: a, layout: {files: a}}",
		"src/ticket.ts":   `const NEXT = {open: ["review"], review: ["open", "merged"], merged: []}`,
	})
	selection, _ := Select(Flags{})
	_, err = NewRoots(filepath.Join(os.TempDir(), "example"), source, selection).Of(".").Config()
	return err
}

// withEachKeyLeftOut calls try with each key of each mapping left out in turn.
func withEachKeyLeftOut(value any, try func(key string)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			withEachKeyLeftOut(item, try)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			inner := value[key]
			delete(value, key)
			try(key)
			value[key] = inner
			withEachKeyLeftOut(inner, try)
		}
	}
}

func TestTheSchemaAndTheLoaderAcceptTheExamplesOfTheDocs(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	yamlBlock := regexp.MustCompile("(?s)```yaml\n(.*?)```")
	hasRules := regexp.MustCompile("(?m)^rules:")
	// Each example's text, and where it comes from.
	examples := map[string]string{mustRead(t, repository+"/rules/workspacetype/pack.yaml"): "workspace-type"}
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	for _, page := range append(pages, repository+"/README.md") {
		for _, match := range yamlBlock.FindAllStringSubmatch(mustRead(t, page), -1) {
			if hasRules.MatchString(match[1]) {
				examples[match[1]] = page
			}
		}
	}
	if len(examples) < len(builtin.Kinds()) {
		t.Fatalf("found only %d examples", len(examples))
	}
	for text, from := range examples {
		var document map[string]any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatalf("%s: %v", from, err)
		}
		schemaErr := schema.Validate(document)
		loadErr := load(document)
		if schemaErr != nil || loadErr != nil {
			t.Errorf("%s: the schema says %v, and the loader %v", from, schemaErr, loadErr)
		}
		withEachKeyLeftOut(document, func(key string) {
			if schema.Validate(document) != nil && load(document) == nil {
				t.Errorf("%s: only the schema wants the key %q", from, key)
			}
		})
		document["unheard-of"] = 1
		if schema.Validate(document) == nil || load(document) == nil {
			t.Errorf("%s: an unknown key was accepted", from)
		}
	}
}

func FuzzConfigsAndPacks(f *testing.F) {
	for _, source := range builtin.Sources() {
		f.Add(source.YAML)
	}
	f.Add([]byte("packs: []\nexclude: [a, '!b/']\nseverity: {local/*: off}\nignore: {rule: local/a}\n" +
		"rules: [&a {id: a, layout: {each: a, require: b}}, {<<: *a, id: b}]"))
	f.Add([]byte("rules: [{id: a, sections: {heading: A, fields: {B: {one-of: [c], pattern: d}}}}, " +
		"{id: b, machine: {states: [A, B], transitions: {from: A, to: B}}}]"))
	f.Fuzz(func(t *testing.T, text []byte) {
		_, err := rules.LoadPack("pack.yaml", text, builtin.Kinds())
		if err != nil && !strings.HasPrefix(err.Error(), "pack.yaml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
		selection, _ := Select(Flags{})
		source := tree.NewMemory(map[string]string{FileName: string(text)})
		_, err = NewRoots(os.DevNull, source, selection).Of(".").Config()
		if err != nil && !strings.Contains(err.Error(), FileName+":") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
