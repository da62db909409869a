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
	f, known := &File{path: "/a.json"}, parents{}
	for _, o := range s.offers(s.records(text)) {
		known.add(f.path, o)
	}
	return string(textfile.Spliced([]byte(text), 0, len(text), s.upgrade(f, text, known))), f
}

func TestRecords(t *testing.T) {
	s := shopSchema(t)
	for _, c := range []struct{ before, after, warning string }{
		{`{"ship":" POST ","order_id":1}`, `{"delivery":"mail","order_id":1}`, ""},
		{`{"sh\u0069p": "van", "order_id": 1}`, `{"delivery": "courier", "order_id": 1}`, ""},
		{`{"order_id": 1, "ship": "van", "ship": "post"}`, `{"order_id": 1, "delivery": "mail"}`, ""},
		{`{"order_id": 1, "ship": 7}`, `{"order_id": 1, "delivery": "pickup"}`, "unknown ship 7"},
		{`{"order_id": 1, "ship": null}`, `{"order_id": 1, "delivery": "pickup"}`, ""},
		{`{"order_id": 1, "legacy": true, "x": 2}`, `{"order_id": 1, "delivery": "pickup", "x": 2}`, ""},
		{`{ "legacy": 1, "ship": "van", "delivery": null, "order_id": 1 }`, `{ "delivery": "courier", "order_id": 1 }`, ""},
		{`{"order_id": 1, "delivery": "m\u0061il", "ship": "post"}`, `{"order_id": 1, "delivery": "m\u0061il"}`, ""},
		{`{"order_id": 1, "delivery": "mail", "ship": "van"}`, `{"order_id": 1, "delivery": "mail"}`, `ship "van" disagrees`},
		{`{"shop_id": 1, "address": "", "addr": "a\/b"}`, `{"shop_id": 1, "address": "a\/b", "delivery": "pickup"}`, ""},
		{"{\r\n\t\"addr\" : \"\",\r\n\t\"shop_id\" : 1\r\n}", "{\r\n\t\"delivery\" : \"pickup\",\r\n\t\"address\" : \"\",\r\n\t\"shop_id\" : 1\r\n}", ""},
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
		{`{"orders": {"a": {"order_id": 1, "ship": "van"}}}`, `{"orders": {"a": {"order_id": 1, "ship": "van"}}}`, ""},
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

// The test writes each record twice, with the old keys and with the new, in the same random spacing.
func TestEveryOtherByteStays(t *testing.T) {
	s, path := shopSchema(t), filepath.Join(t.TempDir(), "a.json")
	space := rapid.SampledFrom([]string{"", " ", "\n", "\r\n\t", "  "})
	others := rapid.SampledFrom([]string{`1.50`, `1e3`, `"ship"`, `"\"ship\": \"van\", }"`, `"caf\u00e9 é"`, `[ ]`, `{"order_id":1,"ship":"van"}`, `null`})
	rapid.Check(t, func(t *rapid.T) {
		var before, after []string
		for range rapid.IntRange(1, 4).Draw(t, "records") {
			other := func() string { return others.Draw(t, "value") }
			note, address := other(), other()
			members := [][4]string{
				{"order_id", `"o"`, "order_id", `"o"`},
				{"ship", `"Van"`, "delivery", `"courier"`},
				{"addr", address, "address", address},
				{"note", note, "note", note},
				{"legacy", other(), "", ""},
			}
			var old, mended string
			for i, m := range rapid.Permutation(members).Draw(t, "order") {
				colon, comma := space.Draw(t, "")+":"+space.Draw(t, ""), space.Draw(t, "")+","+space.Draw(t, "")
				if i > 0 {
					old += comma
				}
				if mended != "" && m[2] != "" {
					mended += comma
				}
				if old += `"` + m[0] + `"` + colon + m[1]; m[2] != "" {
					mended += `"` + m[2] + `"` + colon + m[3]
				}
			}
			open, end := space.Draw(t, "")+"{"+space.Draw(t, ""), space.Draw(t, "")+"}"
			before, after = append(before, open+old+end), append(after, open+mended+end)
		}
		lead, tail := space.Draw(t, ""), space.Draw(t, "")
		mark := rapid.SampledFrom([]string{"", "\xef\xbb\xbf", "\xff\xfe"}).Draw(t, "mark")
		frame := rapid.SampledFrom([][2]string{{"[", "]"}, {`{"version":1.0,"orders":[`, "]}"}}).Draw(t, "frame")
		encode := func(records []string) []byte {
			raw, _ := textfile.Encode([]byte(lead+frame[0]+strings.Join(records, ",")+frame[1]+tail), []byte(mark))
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
		if _, err := load(strings.Replace(shop, c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.complaint) {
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
		if twice, _ := s.migrated(once); !json.Valid([]byte(once)) || twice != once {
			t.Fatalf("%q became %q and then %q", text, once, twice)
		}
	})
}
