package fix

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

// A folder is the content of some files, by path.
type folder map[string]string

type fataler interface{ Fatal(...any) }

func must(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func (files folder) write(t fataler, base string) string {
	for name, content := range files {
		path := filepath.Join(base, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
	return base
}

// expect fails unless the folder holds these files and no other.
func (files folder) expect(t fataler, base string) {
	got := folder{}
	must(t, fs.WalkDir(os.DirFS(base), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(base, name))
			got[name] = string(content)
		}
		return err
	}))
	if !maps.Equal(got, files) {
		t.Fatal("got", got, "want", files)
	}
}

func (files folder) edit(name string, start, end int, text string) rules.Edit {
	file := rules.File{Path: name, Text: textfile.Decode([]byte(files[name]))}
	return file.Edit(start, end, text)
}

// rename returns a finding for each use of old.
func (files folder) rename(old, name string) []rules.Finding {
	var findings []rules.Finding
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if at := strings.Index(files[path], old); at >= 0 {
			finding := fixedBy(files.edit(path, at, at+len(old), name))
			finding.Rename = &rules.Rename{Old: old, New: name}
			findings = append(findings, finding)
		}
	}
	return findings
}

func fixedBy(edits ...rules.Edit) rules.Finding { return rules.Finding{Fix: &rules.Fix{Edits: edits}} }

func moving(from, to string, edits ...rules.Edit) rules.Finding {
	return rules.Finding{Fix: &rules.Fix{Edits: edits, Moves: []rules.Move{{From: from, To: to}}}}
}

func planOf(base string, findings []rules.Finding, unsafe bool) *Plan {
	plan := NewPlan(base, unsafe)
	plan.Add(findings)
	return plan
}

func gitApply(t fataler, base string, plan *Plan) {
	var patch bytes.Buffer
	must(t, plan.Diff(&patch))
	if patch.Len() == 0 {
		return
	}
	git := exec.Command("git", "apply", "--whitespace=nowarn")
	git.Dir = base
	git.Stdin = bytes.NewReader(patch.Bytes())
	git.Env = append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(base), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatal("git apply:", string(out), strconv.Quote(patch.String()))
	}
}

func expectApply(t *testing.T, plan *Plan, want int, complaint string) {
	t.Helper()
	fixed, err := plan.Apply(t.Context())
	if fixed != want || (err == nil) != (complaint == "") || err != nil && !strings.Contains(err.Error(), complaint) {
		t.Fatalf("fixed %d with error %v, want %d with %q", fixed, err, want, complaint)
	}
}

func TestApplyAndPatchChangeOnlyTheirOwnBytes(t *testing.T) {
	names := []string{"a.txt", "sub/with space.md", "é\"\\.txt", "tab\there", "new\nline", "-dash ", "x/y/z"}
	pieces := rapid.SampledFrom([]string{"\n", "\n", "\n\n\n\n", "\r\n", "\r", "word", " ", "é😀", "\u010a", "--- a", "\\", "\x00"})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 8), func(s []string) string { return strings.Join(s, "") })
	scratch := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		before, after := folder{}, folder{}
		var findings []rules.Finding
		for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 1, 4, rapid.ID).Draw(t, "names") {
			var old, mended string
			var splices []textfile.Splice
			for range rapid.IntRange(0, 6).Draw(t, "edits") {
				kept, from, to := text.Draw(t, "kept"), text.Draw(t, "from"), text.Draw(t, "to")
				if kept+from == "" && len(splices) > 0 {
					continue // a second insertion at one place would collide
				}
				splices = append(splices, textfile.Splice{Start: len(old + kept), End: len(old + kept + from), Text: to})
				old, mended = old+kept+from, mended+kept+to
			}
			tail := text.Draw(t, "tail")
			mark := rapid.SampledFrom([]string{"", "", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}).Draw(t, "mark")
			encode := func(s string) string {
				raw, err := textfile.Encode([]byte(s+tail), []byte(mark))
				must(t, err)
				return string(raw)
			}
			before[name] = encode(old)
			for _, s := range splices {
				findings = append(findings, fixedBy(before.edit(name, s.Start, s.End, s.Text)))
			}
			if rapid.Bool().Draw(t, "move") {
				findings = append(findings, moving(name, "moved to/"+name))
				name = "moved to/" + name
			}
			after[name] = encode(mended)
		}
		findings = rapid.Permutation(findings).Draw(t, "order")

		newFolder := func() string {
			base, err := os.MkdirTemp(scratch, "")
			must(t, err)
			return before.write(t, base)
		}
		base := newFolder()
		must(t, planOf(base, findings, true).Diff(io.Discard))
		before.expect(t, base)
		gitApply(t, base, planOf(base, findings, true))
		after.expect(t, base)

		base = newFolder()
		fixed, err := planOf(base, findings, true).Apply(t.Context())
		if must(t, err); fixed != len(findings) {
			t.Fatalf("fixed %d of %d", fixed, len(findings))
		}
		after.expect(t, base)
	})
}

func TestRoundsOfEditsAndMovesAddUp(t *testing.T) {
	scratch := t.TempDir()
	text := rapid.StringOfN(rapid.SampledFrom([]rune("ab\n")), 0, 12, -1)
	rapid.Check(t, func(t *rapid.T) {
		name := "start"
		content := text.Draw(t, "content")
		before := folder{name: content}
		var rounds [][]rules.Finding
		for round := range rapid.IntRange(2, 4).Draw(t, "rounds") {
			var findings []rules.Finding
			var splices []textfile.Splice
			for at := rapid.IntRange(0, 3).Draw(t, "gap"); at <= len(content); at += rapid.IntRange(1, 4).Draw(t, "gap") {
				end := min(len(content), at+rapid.IntRange(0, 4).Draw(t, "length"))
				splice := textfile.Splice{Start: at, End: end, Text: text.Draw(t, "new")}
				splices = append(splices, splice)
				findings = append(findings, fixedBy(folder{name: content}.edit(name, at, end, splice.Text)))
				at = end
			}
			content = string(textfile.Spliced([]byte(content), 0, len(content), splices))
			if rapid.Bool().Draw(t, "move") {
				to := strconv.Itoa(round) + "/moved"
				findings = append(findings, moving(name, to))
				name = to
			}
			rounds = append(rounds, findings)
		}
		newPlan := func() (*Plan, string) {
			base, err := os.MkdirTemp(scratch, "")
			must(t, err)
			plan := NewPlan(before.write(t, base), true)
			for _, findings := range rounds {
				plan.Add(findings)
			}
			return plan, base
		}
		plan, base := newPlan()
		gitApply(t, base, plan)
		folder{name: content}.expect(t, base)

		plan, base = newPlan()
		_, err := plan.Apply(t.Context())
		must(t, err)
		folder{name: content}.expect(t, base)
	})
}

func TestCollisions(t *testing.T) {
	files := folder{"a": "0123456789", "b": "other", "c": "c"}
	base := files.write(t, t.TempDir())
	findings := []rules.Finding{
		fixedBy(files.edit("a", 2, 5, "x")),
		fixedBy(files.edit("a", 2, 5, "x")),                             // identical
		fixedBy(files.edit("b", 0, 5, "no"), files.edit("a", 4, 6, "")), // overlaps, so b is freed
		fixedBy(files.edit("a", 3, 3, "no")),                            // inside
		fixedBy(files.edit("a", 5, 6, "y")),                             // adjacent
		fixedBy(files.edit("b", 0, 1, "O")),
		moving("b", "d"),
		moving("c", "d"),
		moving("b", "e"),
	}
	plan := planOf(base, findings, true)
	want := []*rules.Finding{&findings[0], &findings[1], &findings[4], &findings[5], &findings[6]}
	if got := plan.Findings(); !slices.Equal(got, want) {
		t.Fatalf("mends %v, want %v", got, want)
	}
	expectApply(t, plan, 5, "")
	folder{"a": "01xy6789", "d": "Other", "c": "c"}.expect(t, base)
}

func TestUnsafeUseHoldsBackItsWholeRename(t *testing.T) {
	files := folder{"a": "old", "b": "old", "c": "prose"}
	base := files.write(t, t.TempDir())
	findings := append(files.rename("old", "new"), fixedBy(files.edit("c", 0, 1, "P")))
	findings[0].Fix.Safe, findings[2].Fix.Safe = true, true
	expectApply(t, planOf(base, findings, false), 1, "")
	folder{"a": "old", "b": "old", "c": "Prose"}.expect(t, base)
}

func TestChangedFileStopsOnlyWhatDependsOnIt(t *testing.T) {
	files := folder{"a": "one two", "b": "one", "c": "two"}
	base := files.write(t, t.TempDir())
	findings := append(files.rename("one", "1"), files.rename("two", "2")...)
	folder{"b": "eno"}.write(t, base)

	var patch bytes.Buffer
	if err := planOf(base, findings, true).Diff(&patch); !errors.Is(err, atomicfile.ErrChanged) || !strings.Contains(patch.String(), "+one 2") {
		t.Fatalf("error %v with the patch\n%s", err, &patch)
	}
	expectApply(t, planOf(base, findings, true), 2, "cannot fix b: it has changed")
	folder{"a": "one 2", "b": "eno", "c": "2"}.expect(t, base)
}

func TestFailureAtTheLastMomentIsTakenBack(t *testing.T) {
	files := folder{"a": "one two three", "b": "one three", "pic": "\x00"}
	base := files.write(t, t.TempDir())
	findings := slices.Concat(files.rename("one", "1"), files.rename("two", "second"), files.rename("three", "3"))
	plan := planOf(base, append(findings, moving("pic", "pic2", files.edit("b", 3, 4, "_"))), true)
	must(t, plan.rounds[0].stageAll(t.Context()))
	folder{"b": "typed meanwhile"}.write(t, base)
	if err := plan.rounds[0].commitAll(); !errors.Is(err, atomicfile.ErrChanged) || len(plan.Findings()) != 1 {
		t.Fatalf("error %v, mends %v", err, plan.Findings())
	}
	folder{"a": "one second three", "b": "typed meanwhile", "pic": "\x00"}.expect(t, base)
}

func TestInterruptLeavesNothingBehind(t *testing.T) {
	files := folder{"a": "one", "b": "one"}
	base := files.write(t, t.TempDir())
	plan := planOf(base, files.rename("one", "1"), true)
	must(t, plan.rounds[0].stage(plan.rounds[0].files[0]))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := plan.rounds[0].stageAll(ctx); !errors.Is(err, atomicfile.ErrInterrupted) || len(plan.Findings()) != 0 {
		t.Fatalf("error %v, mends %v", err, plan.Findings())
	}
	plan.rounds[0].clearUp()
	files.expect(t, base)
}

func TestMoveNeverOverwrites(t *testing.T) {
	files := folder{"x/pic": "mine", "y/pic": "theirs", "doc": "x/pic"}
	base := files.write(t, t.TempDir())
	findings := []rules.Finding{moving("x/pic", "y/pic", files.edit("doc", 0, 1, "y"))}
	expectApply(t, planOf(base, findings, true), 0, "y/pic exists already")
	files.expect(t, base)

	must(t, os.Remove(filepath.Join(base, "y/pic")))
	expectApply(t, planOf(base, findings, true), 1, "")
	folder{"y/pic": "mine", "doc": "y/pic"}.expect(t, base)
	if _, err := os.Stat(filepath.Join(base, "x")); err == nil {
		t.Fatal("the emptied folder is still there")
	}
}

func TestBrokenUTF16IsLeftAlone(t *testing.T) {
	files := folder{"a": "\xff\xfea\x00\x00\xd8b\x00"}
	base := files.write(t, t.TempDir())
	expectApply(t, planOf(base, []rules.Finding{fixedBy(files.edit("a", 0, 1, "x"))}, true), 0, "not valid UTF-16")
	files.expect(t, base)
}
