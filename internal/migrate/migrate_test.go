package migrate

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

const shop = `
lists: [orders]
records:
  - {name: order, id: order_id, drop: legacy, parent: {record: shop, key: shop}}
  - {name: shop, id: shop_id}
keys:
  - {old: ship, new: delivery, values: {Post: mail, van: courier}, default: pickup}
  - {old: addr, new: address}
`

func load(text string) (*Schema, error) {
	node, err := rules.ParseYAML("pack.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return Load(node)
}

func shopSchema(t testing.TB) *Schema {
	s, err := load(shop)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// migrated returns what a run makes of a text on its own.
func (s *Schema) migrated(text string) (string, *File) {
	f := &File{path: "/a.json"}
	parents := parentValues{}
	for r := range s.records(text) {
		for _, o := range s.offers(r) {
			parents.add(f.path, o)
		}
	}
	splices := s.upgrade(f, text, parents)
	return string(textfile.Spliced([]byte(text), 0, len(text), splices)), f
}

func TestRecords(t *testing.T) {
	s := shopSchema(t)
	for _, c := range []struct{ before, after, warning string }{
		{`{"ship":" POST ","order_id":1}`, `{"delivery":"mail","order_id":1}`, ""},
		{`{"sh\u0069p": "van", "order_id": 1}`, `{"delivery": "courier", "order_id": 1}`, ""},
		{`{"order_id": 1, "ship": "van", "ship": "post"}`, `{"order_id": 1, "delivery": "mail"}`, ""},
		{`{"order_id": 1, "ship": 7}`, `{"order_id": 1, "delivery": "pickup"}`, "unknown ship 7"},
		{`{"order_id": 1, "ship": null}`, `{"order_id": 1, "delivery": "pickup"}`, "no shop"},
		{`{"order_id": 1, "legacy": true, "x": 2}`, `{"order_id": 1, "delivery": "pickup", "x": 2}`, "no shop"},
		{
			`{ "legacy": 1, "ship": "van", "delivery": null, "order_id": 1 }`,
			`{ "delivery": "courier", "order_id": 1 }`,
			"",
		},
		{
			`{"order_id": 1, "delivery": "m\u0061il", "ship": "post"}`,
			`{"order_id": 1, "delivery": "m\u0061il"}`,
			"",
		},
		{
			`{"order_id": 1, "delivery": "mail", "ship": "van"}`,
			`{"order_id": 1, "delivery": "mail"}`,
			`ship "van" disagrees`,
		},
		{
			`{"shop_id": 1, "address": "", "addr": "a\/b"}`,
			`{"shop_id": 1, "address": "a\/b", "delivery": "pickup"}`,
			"",
		},
		{
			"{\r\n\t\"addr\" : \"\",\r\n\t\"shop_id\" : 1\r\n}",
			"{\r\n\t\"delivery\" : \"pickup\",\r\n\t\"address\" : \"\",\r\n\t\"shop_id\" : 1\r\n}",
			"",
		},
		{`{"shop_id": 1, "legacy": true}`, `{"shop_id": 1, "legacy": true}`, ""},
		{
			`{"orders": [3, {"order_id": 2, "shop": 1, "legacy": 0}], "shop_id": 1, "ship": "van"}`,
			`{"orders": [3, {"order_id": 2, "shop": 1, "delivery": "courier"}], "shop_id": 1, "delivery": "courier"}`, "",
		},
		{
			`[{"shop_id": 1, "delivery": "a"}, {"shop_id": 1, "delivery": "b"}, {"order_id": 2, "shop": 1, "ship": ""}]`,
			`[{"shop_id": 1, "delivery": "a"}, {"shop_id": 1, "delivery": "b"}, {"order_id": 2, "shop": 1, "delivery": "pickup"}]`, "more than once",
		},
		{`[[{"order_id": 1, "ship": "van"}]]`, `[[{"order_id": 1, "ship": "van"}]]`, ""},
		{
			`{"orders": {"a": {"order_id": 1, "ship": "van"}}}`,
			`{"orders": {"a": {"order_id": 1, "ship": "van"}}}`,
			"",
		},
	} {
		got, f := s.migrated(c.before)
		var all []string
		for _, r := range f.Records {
			all = append(all, r.Warnings...)
		}
		warnings := strings.Join(all, "\n")
		if got != c.after || (warnings == "") != (c.warning == "") || !strings.Contains(warnings, c.warning) {
			t.Errorf("%s\n got %s with warnings %q\nwant %s with %q", c.before, got, warnings, c.after, c.warning)
		}
	}
}

var (
	anySpace = rapid.SampledFrom([]string{"", " ", "\n", "\r\n\t", "  "})

	// anyValue gives values that a JSON encoder would rewrite, or that look like an old key.
	anyValue = rapid.SampledFrom([]string{
		`1.50`, `1e3`, `"ship"`, `"\"ship\": \"van\", }"`, `"caf\u00e9 é"`, `[ ]`, `null`,
		`{"order_id":1,"ship":"van"}`,
	})
)

// spaced returns a punctuation mark with random spacing around it.
func spaced(t *rapid.T, mark string) string {
	return anySpace.Draw(t, "space") + mark + anySpace.Draw(t, "space")
}

// drawOrder returns one record twice, with the old keys and with the new, in the same random spacing.
func drawOrder(t *rapid.T) (before, after string) {
	note := anyValue.Draw(t, "note")
	address := anyValue.Draw(t, "address")
	members := []struct{ oldKey, oldValue, newKey, newValue string }{
		{"order_id", `"o"`, "order_id", `"o"`},
		{"ship", `"Van"`, "delivery", `"courier"`},
		{"addr", address, "address", address},
		{"note", note, "note", note},
		{"legacy", anyValue.Draw(t, "legacy"), "", ""},
	}
	for _, m := range rapid.Permutation(members).Draw(t, "order") {
		colon := spaced(t, ":")
		comma := spaced(t, ",")
		if before != "" {
			before += comma
		}
		before += `"` + m.oldKey + `"` + colon + m.oldValue
		if m.newKey == "" {
			continue
		}
		if after != "" {
			after += comma
		}
		after += `"` + m.newKey + `"` + colon + m.newValue
	}
	opening := spaced(t, "{")
	closing := spaced(t, "}")
	return opening + before + closing, opening + after + closing
}

func TestEveryOtherByteStays(t *testing.T) {
	s := shopSchema(t)
	path := filepath.Join(t.TempDir(), "a.json")
	rapid.Check(t, func(t *rapid.T) {
		var before, after []string
		for range rapid.IntRange(1, 4).Draw(t, "records") {
			old, upgraded := drawOrder(t)
			before = append(before, old)
			after = append(after, upgraded)
		}
		opening := spaced(t, "[")
		closing := spaced(t, "]")
		if rapid.Bool().Draw(t, "in an object") {
			opening = spaced(t, "{") + `"version":1.0,"orders":` + opening
			closing += spaced(t, "}")
		}
		byteOrderMark := rapid.SampledFrom([]string{"", "\xef\xbb\xbf", "\xff\xfe"}).Draw(t, "mark")
		encode := func(records []string) []byte {
			raw, _ := textfile.Encode([]byte(opening+strings.Join(records, ",")+closing), []byte(byteOrderMark))
			return raw
		}
		if err := os.WriteFile(path, encode(before), 0o600); err != nil {
			t.Fatal(err)
		}
		plan, err := s.Run([]string{path}, true)
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string][]byte{path: encode(after), plan.Files[0].Backup: encode(before)} {
			if got, err := os.ReadFile(name); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s holds %q (%v), want %q", name, got, err, want)
			}
		}
		if plan, err := s.Run([]string{path}, true); err != nil || len(plan.Files) > 0 {
			t.Fatalf("a second run gives %+v, %v", plan, err)
		}
	})
}

func TestBadSections(t *testing.T) {
	for _, c := range []struct{ old, new, complaint string }{
		{"record: shop", "record: shp", `pack.yaml:4: unknown record "shp"; did you mean "shop"?`},
		{"record: shop", "record: order", "has a parent itself"},
		{"name: shop", "name: order", `pack.yaml:5: there is already a record named "order"`},
		{"old: addr", "old: delivery", `pack.yaml:8: the key "delivery" is named twice`},
		{"drop: legacy", "drop: order_id", `the key "order_id" is named twice`},
		{"van: courier", "post: courier", `the value "post" is mapped twice`},
		{shop, "records: [{name: a, id: b}]", "would migrate nothing"},
	} {
		_, err := load(strings.Replace(shop, c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("with %q: %v, want %q", c.new, err, c.complaint)
		}
	}
}

func FuzzUpgrade(f *testing.F) {
	s := shopSchema(f)
	f.Add(`{"orders": [{"order_id": 2, "shop": 1, "legacy": 0, "addr": "x", "address": ""}], "shop_id": 1, "ship": "van"}`)
	f.Add(` [{"legacy":1,"ship":"x","delivery":null,"ship":"post","order_id":"a"},{"addr":[1],"shop_id":null}]`)
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) {
			return
		}
		once, _ := s.migrated(text)
		twice, _ := s.migrated(once)
		if !json.Valid([]byte(once)) || twice != once {
			t.Fatalf("%q became %q and then %q", text, once, twice)
		}
	})
}
