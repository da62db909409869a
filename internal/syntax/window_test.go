package syntax

import (
	"fmt"
	goscanner "go/scanner"
	gotoken "go/token"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/rules"
)

// scannedPaths returns a file name for each language of code or data.
func scannedPaths() []string {
	var paths []string
	for _, language := range languages {
		if language.purpose == forCode || language.purpose == forData {
			paths = append(paths, "a"+strings.Fields(language.extensions)[0])
		}
	}
	return paths
}

// textOf draws a text that is made of the fragments of a list, which are separated by "¦".
func textOf(t *rapid.T, fragments string) string {
	fragment := rapid.SampledFrom(strings.Split(fragments, "¦"))
	return strings.Join(rapid.SliceOfN(fragment, 0, 80).Draw(t, "text"), "")
}

const anyFragments = "\n¦\n  ¦ ¦\r\n¦\r¦\"¦'¦`¦\"\"\"¦\\¦{¦}¦(¦)¦[¦]¦${¦#{¦$(¦#¦//¦/*¦*/¦/¦<<¦<a¦>¦</a>¦E¦f¦r¦R¦" +
	"%w¦:¦: ¦|¦- ¦;¦=¦=>¦,¦?¦$¦if¦else¦def¦func¦case¦a¦1"

// withSmallWindows returns a file that is cut as if it were thousands of times larger.
func withSmallWindows(path, text string, largest int) *rules.File {
	file := fileOf(path, text)
	scannerOf(file).cutter.smallest = 1
	scannerOf(file).cutter.largest = largest
	return file
}

func allWindows(file *rules.File) []*window {
	all := []*window{windowAt(file, 0)}
	for all[len(all)-1].End < len(file.Text) {
		all = append(all, windowAt(file, all[len(all)-1].End))
	}
	return all
}

// checkWindow returns the first way in which a window breaks what callers rely on.
func checkWindow(w *window) error {
	previousEnd := 0
	for i, token := range w.Tokens {
		start, end := token.Content()
		if int(token.Start) < previousEnd || start > end || int(token.End) > len(w.text) {
			return fmt.Errorf("token %d is out of order or of bounds: %+v", i, token)
		}
		previousEnd = int(token.End)
		if (w.Pair(i) >= 0 && w.Pair(w.Pair(i)) != i) || w.Enclosing(i) >= i {
			return fmt.Errorf("the brackets at token %d do not pair", i)
		}
		st := w.statementAt(i)
		if i < st.first || i >= st.end || st.head < st.first || st.head > st.end || st.end > len(w.Tokens) {
			return fmt.Errorf("token %d is outside its statement %+v", i, st)
		}
	}
	return nil
}

// checkText also requires that the answers do not depend on how far the file had been scanned, and
// that its windows have each of its strings once.
func checkText(path, text string) error {
	whole := fileOf(path, text)
	if err := checkWindow(wideWindowAt(whole, 0)); err != nil {
		return err
	}
	stepwise := withSmallWindows(path, text, 16)
	for offset := range len(text) {
		if At(stepwise, offset) != At(whole, offset) {
			return fmt.Errorf("at %d is %+v, but after a whole scan %+v", offset, At(stepwise, offset), At(whole, offset))
		}
	}
	var got []int32
	for _, w := range allWindows(stepwise) {
		if err := checkWindow(w); err != nil {
			return fmt.Errorf("in the window at %d: %w", w.Start, err)
		}
		got = append(got, quotedStarts(stepwise, w)...)
	}
	want := quotedStarts(whole, wideWindowAt(whole, 0))
	if !slices.Equal(got, want) {
		return fmt.Errorf("the windows have strings at %v, want %v", got, want)
	}
	return nil
}

// quotedStarts returns where a window's own strings start. A bare key is none.
func quotedStarts(file *rules.File, w *window) []int32 {
	var starts []int32
	for _, token := range w.Tokens {
		isOwn := int(token.Start) >= w.Start && token.Start < token.End
		if isOwn && token.Kind == stringToken && At(file, int(token.Start)).Class == InString {
			starts = append(starts, token.Start)
		}
	}
	return starts
}

func TestAnyTextIsWellFormed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The padding moves the end of the first step of the scan into the text.
		text := strings.Repeat(" ", maxRun) + "\n" + textOf(t, anyFragments)
		for _, path := range scannedPaths() {
			if err := checkText(path, text); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
		}
	})
}

func TestDeepNesting(t *testing.T) {
	for _, opener := range []string{"{", "`${", `f"{`, "if(a)", "f(()=>{", `"#{`, "<a>{"} {
		text := strings.Repeat(opener, 3000) + strings.Repeat("})", 3000)
		for _, path := range []string{"a.py", "a.js", "a.rb"} {
			if err := checkWindow(lexed(path, text)); err != nil {
				t.Errorf("%q in %s: %v", opener, path, err)
			}
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("def f(a):\n  return f'{a:{b}}' # c\n")
	f.Add("func f() { if a { b(`c${d}`) } else /e/ }")
	f.Add("x = <a b='c'>d{e}</a>")
	f.Add("a: |\n  b\n- [c, 'd']\ncat <<E \"$(x)\"\nE\n")
	f.Add("T\n===\n.. a:: b\n\n  c `d <e>`_")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range scannedPaths() {
			if err := checkText(path, text); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
		}
		previousEnd := 0
		for _, region := range readRST([]byte(text)) {
			if region.Start < previousEnd || region.End < region.Start {
				t.Fatalf("region %+v is out of order", region)
			}
			previousEnd = region.End
		}
	})
}

func TestWindowsHoldWholeStatements(t *testing.T) {
	for _, c := range []struct {
		path    string
		windows []string
	}{
		{"a.py", []string{"if a:\n  b\nelse:\n  c = (\nd)\n", "e = 1 + \\\nf\n", "g"}},
		{"a.go", []string{"var a = 1 +\nb\n\n", "func f() {\nc()\n}\n", "type T int"}},
		{"a.js", []string{"if(a)b;else c;", "d\n.e()\n", "f"}},
		{"a.c", []string{"int\nf(void)\n{\nout:\na;\n}\n", "int b;"}},
		{"a.yaml", []string{"a:\n- b\n- c: |\n    d\n", "e: f"}},
	} {
		var got []string
		file := withSmallWindows(c.path, strings.Join(c.windows, ""), largestWindow)
		for _, w := range allWindows(file) {
			got = append(got, string(file.Text[w.Start:w.End]))
		}
		if !slices.Equal(got, c.windows) {
			t.Errorf("%s:\n got %q\nwant %q", c.path, got, c.windows)
		}
	}
}

func TestHugeBlockIsCutBetweenItsStatements(t *testing.T) {
	const function = "function f(a){a();if(a){b('c',d)}};"
	text := "(function(x){" + strings.Repeat(function, 4*largestWindow/len(function)) + "})()"
	w := windowAt(fileOf("a.js", text), len(text)/2)
	if !w.Partial || w.End-w.Start > largestWindow {
		t.Fatalf("the window has %d bytes, and Partial is %v", w.End-w.Start, w.Partial)
	}
	if !strings.HasPrefix(text[w.Start:], function) || !strings.HasSuffix(text[:w.End], function) {
		t.Errorf("the window from %d to %d divides a function", w.Start, w.End)
	}
	wrapper := w.Enclosing(w.At(w.Start))
	if !w.Is(wrapper-4, "function") || w.Pair(wrapper) < w.At(w.End-1) {
		t.Errorf("the window does not lie in the function that wraps the file")
	}
}

// goStretches returns the class and start of each comment and string, as Go's own scanner finds them.
func goStretches(text string) (found [][2]int, valid bool) {
	file := gotoken.NewFileSet().AddFile("a.go", -1, len(text))
	var reference goscanner.Scanner
	reference.Init(file, []byte(text), nil, goscanner.ScanComments)
	for {
		position, kind, _ := reference.Scan()
		switch kind {
		case gotoken.EOF:
			return found, reference.ErrorCount == 0
		case gotoken.COMMENT:
			found = append(found, [2]int{int(InComment), file.Offset(position)})
		case gotoken.STRING, gotoken.CHAR:
			found = append(found, [2]int{int(InString), file.Offset(position)})
		}
	}
}

func TestGoAgreesWithItsOwnScanner(t *testing.T) {
	const content = `(a| |//|/\*|\* /|\\\\|\(|'|\r)*`
	element := rapid.OneOf(
		rapid.StringMatching(`"(`+content+"|\\\\\"|`)*\""),
		rapid.StringMatching("`("+content+`|"|\n|\\)*`+"`"),
		rapid.StringMatching(`'(a|"|/|\\'|\\\\)'`),
		rapid.StringMatching(`//(`+content+`|"|\\)*\r?\n`),
		rapid.StringMatching(`/\*(a|"|'|//|\n|/\* |\* )*\*/`),
		rapid.SampledFrom([]string{" ", "\n", "\r", "a", " 1.5 ", " / ", " * ", "(", "}", ";"}),
	)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(element, 0, 30).Draw(t, "text"), "")
		want, valid := goStretches(text)
		if !valid {
			t.Fatalf("the generator made invalid Go")
		}
		var got [][2]int
		for found := range StretchesAfter(fileOf("a.go", text), 0) {
			got = append(got, [2]int{int(found.Class), found.Start})
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
