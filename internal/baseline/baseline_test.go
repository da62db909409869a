package baseline

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

// findingsIn returns a finding for each letter of the lines in "path:lines".
func findingsIn(files ...string) []rules.Finding {
	var findings []rules.Finding
	for _, file := range files {
		path, lines, _ := strings.Cut(file, ":")
		for _, line := range lines {
			findings = append(findings, rules.Finding{Rule: "p/r", Path: path, UnspacedHash: uint64(line)})
		}
	}
	return findings
}

func always(string) bool { return true }

// anyPath gives a few paths often, so that findings meet, and else any bytes.
var anyPath = rapid.OneOf(
	rapid.SampledFrom([]string{"a", "b/%41", "b/\xff%41"}),
	rapid.Map(rapid.SliceOfN(rapid.Byte(), 1, 8), func(b []byte) string { return string(b) }),
)

var anyFindings = rapid.SliceOf(rapid.Custom(func(t *rapid.T) rules.Finding {
	f := rules.Finding{
		Rule: rapid.SampledFrom([]string{"p/r", `p/"s"`}).Draw(t, "rule"),
		Path: anyPath.Draw(t, "path"),
	}
	if rapid.Bool().Draw(t, "place") {
		f.Place = anyPath.Draw(t, "place")
	} else {
		f.UnspacedHash = rapid.SampledFrom([]uint64{0, 1, 1 << 63}).Draw(t, "hash")
	}
	return f
}))

func TestFileKeepsEverything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := Of(anyFindings.Draw(t, "plain")).Union(Of(anyFindings.Draw(t, "typed")).AsTyped())
		got, err := Parse("b", want.Marshal())
		if err != nil || !slices.Equal(got.entries, want.entries) {
			t.Fatalf("got %v, %v\nwant %v", got, err, want)
		}
	})
}

func TestHoldsItsOwnFindingsAndNoCopy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		findings := anyFindings.Draw(t, "findings")
		twice := slices.Concat(findings, findings)
		for i, matched := range Of(findings).Match(twice, false, nil) {
			if matched != (i < len(findings)) {
				t.Fatalf("finding %d of twice %d: matched is %t", i, len(findings), matched)
			}
		}
		unique := slices.Compact(slices.Sorted(slices.Values(Fingerprints(twice))))
		if len(unique) != len(twice) {
			t.Fatalf("%d fingerprints for %d findings", len(unique), len(twice))
		}
	})
}

func TestTypedEntriesCountOnlyWithTypes(t *testing.T) {
	b := Of(findingsIn("a:x")).Union(Of(findingsIn("a:x")).AsTyped())
	for typed, want := range map[bool][]bool{false: {true, false, false}, true: {true, true, false}} {
		got := b.Match(findingsIn("a:xxx"), typed, nil)
		if !slices.Equal(got, want) {
			t.Errorf("typed %t: got %v, want %v", typed, got, want)
		}
	}
}

// storedFindings are those that the stored forms below were made from.
func storedFindings() (text []byte, line, folder rules.Finding) {
	file := rules.File{Path: "caf\xe9.md", Text: []byte("  an old  word = 1\r\n")}
	line = file.At(5, 8, "")
	line.Rule = "p/r"
	return file.Text, line, rules.Finding{Rule: "p/r", Path: "old/a", Place: "old"}
}

// What this test holds is stored in users' repositories and on CI hosts.
func TestStoredFormsNeverChange(t *testing.T) {
	text, line, folder := storedFindings()
	all := Of([]rules.Finding{line, folder}).Union(Of([]rules.Finding{line}).AsTyped())
	got := string(all.Sampled(func(string) []byte { return text }, Baseline{}).Marshal())
	const want = `{
  "version": 2,
  "entries": [
    {"path": "caf%E9.md", "escaped": true, "rule": "p/r", "hash": "d05a4a4814dd90eb", "count": 1, "lines": "dd90eb"},
    {"path": "caf%E9.md", "escaped": true, "rule": "p/r", "hash": "d05a4a4814dd90eb", "count": 1, "typed": true},
    {"path": "old", "rule": "p/r", "hash": "0000000000000000", "count": 1, "place": true}
  ]
}
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}

	line = (&rules.File{Path: "caf\xe9.md", Text: []byte("  an old word\r\n")}).At(5, 8, "")
	line.Rule = "p/r"
	if got := Fingerprints([]rules.Finding{line})[0]; got != "5b0cd6d3de0f320dd02774289eaf82ce" {
		t.Errorf("the fingerprint is %s", got)
	}
}

func TestVersion1HoldsWhatItHeld(t *testing.T) {
	_, line, folder := storedFindings()
	stored, err := Parse("b", fmt.Appendf(nil, `{"version": 1, "entries": [
    {"path": "caf%%E9.md", "escaped": true, "rule": "p/r", "hash": "%016x", "count": 1},
    {"path": "caf%%E9.md", "escaped": true, "rule": "p/r", "hash": "%016[1]x", "count": 1, "typed": true},
    {"path": "old", "rule": "p/r", "hash": "0000000000000000", "count": 1, "place": true}]}`,
		xxh3.HashString("an old  word = 1")))
	if err != nil {
		t.Fatal(err)
	}
	// An entry that a run could not check is written again with the hash of version 1.
	rewritten, err := Parse("b", stored.Marshal())
	if err != nil {
		t.Fatal(err)
	}
	findings := []rules.Finding{line, line, line, folder}
	for _, b := range []Baseline{stored, rewritten} {
		got := b.Upgrade(findings).Match(findings, true, nil)
		if !slices.Equal(got, []bool{true, true, false, true}) {
			t.Errorf("got %v", got)
		}
	}
}

func TestSpacingMakesNoNewLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "bc", "é", "|", "=", "("}), 1, 300).Draw(t, "words")
		hash := func(words []string) uint64 {
			var line []byte
			for _, word := range words {
				line = append(line, rapid.SampledFrom([]string{" ", "\t", "   "}).Draw(t, "gap")+word...)
			}
			return (&rules.File{Text: line}).At(0, 0, "").UnspacedHash
		}
		first := hash(words)
		if hash(words) != first || hash(words[1:]) == first {
			t.Fatal("the hash does not stand for just the words")
		}
	})
}

func TestRenames(t *testing.T) {
	for _, c := range []struct{ name, was, now, want string }{
		{"plain", "a:xy", "b:xy", "a>b"},
		{"copy", "a:xy", "a:xy b:xy", ""},
		{"rename and copy", "a:xy", "b:xy c:xy", "a>b"},
		{"same base name wins", "d/z:x", "a:x e/z:x", "d/z>e/z"},
		{"most in common wins", "a:xyz", "b:x c:yzq", "a>c"},
		{"equal files stay apart", "a:x b:xy", "c:xy d:x", "a>d b>c"},
		{"larger chooses first", "a:x b:xyz", "c:xy", "b>c"},
		{"known file is no successor", "a:x b:y", "b:xy", ""},
		{"nothing in common", "a:x", "b:y", ""},
	} {
		now := Of(findingsIn(strings.Fields(c.now)...))
		was := Of(findingsIn(strings.Fields(c.was)...))
		renames := was.Renames(now, func(path string) bool { return !now.hasFile(path) }, nil)
		var got []string
		for _, from := range slices.Sorted(maps.Keys(renames)) {
			got = append(got, from+">"+renames[from])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestManyFilesWithACommonLineAllFindASuccessor(t *testing.T) {
	var was, now []string
	for i := range 500 {
		was = append(was, fmt.Sprintf("old%d:xy", i))
		now = append(now, fmt.Sprintf("new%d:x", i))
	}
	renames := Of(findingsIn(was...)).Renames(Of(findingsIn(now...)), always, nil)
	if len(renames) != len(was) {
		t.Errorf("%d of %d files were followed", len(renames), len(was))
	}
}

func TestDamageIsNamed(t *testing.T) {
	const head = "{\"version\": 1, \"entries\": [\n"
	const good = `{"path": "a", "rule": "p/r", "hash": "0000000000000001", "count": 1}`
	for text, want := range map[string]string{
		" \n":                       "b:1: the baseline is damaged: it is empty",
		"[]":                        `it needs "version": 2`,
		`{"version": 3}`:            "has version 3",
		`{"version": 1}`:            `a list of "entries"`,
		head + good:                 "b:2: the baseline is damaged: unexpected end",
		head + "<<<<<<< HEAD\n":     "b:2: the baseline is damaged: it has a merge conflict",
		head + good + ",\n7]}":      `b:3: the baseline is damaged: an entry needs a "path"`,
		strings.Repeat("[", 50_000): "max depth",
		head + strings.Replace(good, ": 1}", ": -1}", 1) + "]}": `"count" is "-1"`,
		head + strings.Replace(good, "p/r", "\xe9", 1) + "]}":   "b:2: the baseline is damaged: it is not UTF-8",
		head + strings.Replace(good, "0001", "zz", 1) + "]}":    `"hash" is "000000000000zz"`,
	} {
		if _, err := Parse("b", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestBothSidesOfAMergeCountOnce(t *testing.T) {
	const entry = `{"path": "a", "rule": "p/r", "hash": "0000000000000001", "count": 2, "later": {}}`
	b, err := Parse("b", []byte(`{"version": 1, "entries": [`+entry+","+entry+"]}"))
	if err != nil || b.Count() != 2 {
		t.Errorf("got %d findings, %v", b.Count(), err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Of(findingsIn("a:xx", "\xff:y")).Union(Of(findingsIn("a:x")).AsTyped()).Marshal())
	f.Fuzz(func(t *testing.T, text []byte) {
		b, err := Parse("b", text)
		if err != nil {
			return
		}
		if again, err := Parse("b", b.Marshal()); err != nil || !reflect.DeepEqual(again, b) {
			t.Fatalf("read %v, then %v, %v", b, again, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	findings := make([]rules.Finding, 100_000)
	for i := range findings {
		findings[i] = rules.Finding{
			Rule:     "workspace-type/retired-term",
			Path:     fmt.Sprintf("src/part%d/file.py", i/20),
			LineHash: uint64(i),
		}
	}
	text := Of(findings).Marshal()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Parse("b", text); err != nil {
			b.Fatal(err)
		}
	}
}

func TestSampleIndexAgreesWithTryingEverySample(t *testing.T) {
	lines := rapid.SliceOfN(rapid.StringMatching(`[a-l]\n`), 1, 12)
	texts := rapid.Map(lines, func(lines []string) string { return strings.Join(lines, "") })
	rapid.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		samples := map[string][]lineMark{}
		want := false
		for _, old := range rapid.SliceOfN(texts, 1, 4).Draw(t, "removed") {
			samples[old] = sampleOf([]byte(old))
			distinct := slices.Compact(slices.Sorted(strings.Lines(old)))
			lost := slices.DeleteFunc(slices.Clone(distinct), func(line string) bool { return strings.Contains(text, line) })
			want = want || 2*len(lost) <= len(distinct)
		}
		index := indexSamples(samples, func(string) bool { return true })
		if got := index.hasHalfIn([]byte(text)); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
