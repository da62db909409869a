package terms

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

// A fataler is a test of package testing or of package rapid.
type fataler interface {
	Fatalf(format string, args ...any)
}

func retiring(t fataler, retire ...string) *checker {
	rule, err := AdHoc(retire, nil)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return rule.Checker.File.(*checker)
}

// check returns the findings of a run over one file.
func check(c *checker, path, text string) []rules.Finding {
	findings := c.CheckFile(&rules.File{Path: path, Text: []byte(text)})
	uses := rename.UsesOf(findings)
	rename.Decide(uses, nil, rename.Options{}).Attach(uses)
	return findings
}

// fixed applies every fix, each of which must stay clear of the others.
func fixed(t fataler, c *checker, path, text string) string {
	var b strings.Builder
	end := 0
	for _, f := range check(c, path, text) {
		if f.Fix == nil {
			continue
		}
		for _, edit := range f.Fix.Edits {
			if edit.Start.Offset < end {
				t.Fatalf("in %s %q, the edit at %d overlaps another", path, text, edit.Start.Offset)
			}
			b.WriteString(text[end:edit.Start.Offset] + edit.New)
			end = edit.End.Offset
		}
	}
	return b.String() + text[end:]
}

func TestSpelling(t *testing.T) {
	for _, test := range []struct{ retire, path, text, want string }{
		{"pay gate=toll booth", "a.py", "pay_gate, PAY_GATES, _isPayGate2, UIPayGate, paygate", "toll_booth, TOLL_BOOTHS, _isTollBooth2, UITollBooth, tollbooth"},
		{"pay gate=toll booth", "a.md", "Pay gate, Pay-Gate, PAY GATE, _the pay gate_, pay\u00a0gate", "Toll booth, Toll-Booth, TOLL BOOTH, _the toll booth_, toll\u00a0booth"},
		{"payGate=tollBooth", "a.md", "a pay gate, a pay-gate", "a toll booth, a toll-booth"},
		{"pay gate=apply", "a.md", "pay gates, pay gated", "applies, applied"},
		{"old list=stop", "a.md", "old listed, old listing", "stopped, stopping"},
		{"old list=cache", "a.md", "old listed, old listing, old lists", "cached, caching, caches"},
		{"old policy=patch", "a.py", "old_policies", "patches"},
		{"master=main branch", "a.py", "is_master, isMaster, MASTER, Master, master # the master", "is_main_branch, isMainBranch, MAIN_BRANCH, MainBranch, main_branch # the main branch"},
		{"master=mainBranch", "a.js", `master, "master", "x/master" // Master`, `mainBranch, "mainBranch", "x/mainBranch" // Main branch`},
		{"user id=account ID", "a.js", "userID, UserIDs, user_id, userId", "accountID, AccountIDs, account_id, accountId"},
		{"id=key", "a.js", "userID, IDToken, USER_ID", "userKey, KeyToken, USER_KEY"},
		{"k8s=Kubernetes", "a.md", "on k8s, in `k8s_url`", "on Kubernetes, in `kubernetes_url`"},
		{"github=GitHub", "a.md", "on Github, in `github_url`", "on GitHub, in `github_url`"},
		{"github mode=clone type", "a.md", "GitHub mode is the GitHub mode", "Clone type is the clone type"},
		{"user=user account", "a.py", "user, user_account_id", "user_account, user_account_id"},
		{"red team=search group", "a.py", "search_red_team, redTeamGroups", "search_group, searchGroups"},
		{"pay gate=hour", "a.md", "A pay gate, a *pay gate*, plan A pay gate, a\npay gate", "An hour, an *hour*, plan A hour, an\nhour"},
		{"ice gate=unit", "a.py", `print(an "ice gate", "an ice gate")`, `print(an "unit", "a unit")`},
		{"pay gate=toll", "a.go", "// the pay\r\n// gate opens", "// the toll opens"},
		{"old pay gate=toll booth", "a.go", "// old pay\n// gate opens", "// toll\n// booth opens"},
		{"*gate*=door", "a.py", "tollgates, gatekeeper", "tolldoors, doorkeeper"},
		{"белый список=зелёный лист", "a.py", "БЕЛЫЙ_СПИСОК, белыйСписок", "ЗЕЛЁНЫЙ_ЛИСТ, зелёныйЛист"},
	} {
		got := fixed(t, retiring(t, test.retire), test.path, test.text)
		if got != test.want {
			t.Errorf("%s in %q:\n got %q\nwant %q", test.retire, test.text, got, test.want)
		}
	}
}

func TestSiteDecidesTheSortOfFix(t *testing.T) {
	c := retiring(t, "pay gate=toll booth")
	for _, test := range []struct{ path, text, want string }{
		{"a.go", "// the pay gate\nvar payGate = \"a pay gate\"", "safe unsafe unsafe"},
		{"a.go", "func Example() {\n// pay gate\n\n// Output:\n// pay gate\n}", "safe unsafe"},
		{"a.go", "// pay gate\n\n// int paygate;\nimport \"C\"", "safe unsafe"},
		{"a.go", "//go:embed paygate\n//go:generate x paygate", "none unsafe"},
		{"a.go", "package paygate\nvar _ = paygate", "none none"},
		{"a.go", "import \"a.io/paygate\"\nvar _ = paygate.New", "none none"},
		{"a.go", "import \"net/http\"\nvar _ = http.PayGate", "none"},
		{"a.go", "import \"image\"\ntype T struct {\n// An image.\nPayGate int }", "unsafe"},
		{"a.go", "func f(pay Gate)", "none"},
		{"a.go", "// Code generated. DO NOT EDIT.\n// the pay gate", "none"},
		{"a.go", "var s = \"DO NOT EDIT\"\n// the pay gate", "safe"},
		{"a.go", "var m = M{\n\"pay gate\": 1,\n}\nfunc f() { switch x {\ncase \"a\", \"pay-gate\":\n} }", "none unsafe"},
		{"a.py", "# see pay_gate.py, ./pay-gate and --pay-gate\n# the `open pay gate`", "none none unsafe unsafe"},
		{"a.py", "x = y  # type: PayGate\n# the copyright of a pay gate", "unsafe safe"},
		{"a.py", "import a.pay_gate as payGate, PayGate\nfrom b import PAY_GATE", "none unsafe none unsafe"},
		{"a.py", `x = ["pay gate"], d[f"{a}_pay_gate"], "Pay gate" not in d`, "unsafe none none"},
		{"a.py", `def f(a: Optional["PayGate"]): PayGate()`, "unsafe unsafe"},
		{"a.py", "add('--pay-gate')\nargs.pay_gate\nd['pay_gate']", "none none none"},
		{"a.py", `print("no paygate here", d["paygate"])`, "unsafe none"},
		{"a.py", `print("no paygate here", d["paygate"], paygate)`, "none none none"},
		{"a.js", "/** The pay gate.\n * @param paygate one\n */\nx = a ? 'pay gate' : require('pay-gate')", "safe unsafe unsafe none"},
		{"a.ts", "interface I { 'pay_gate': A; 'PAY_GATE': B }\nx = { ['payGate']: 1 }", "none none none"},
		{"a.yaml", "? pay_gate\n: 1", "none"},
		{"a.toml", "[pay-gate]\npay_gate = 'a pay gate'", "none none unsafe"},
		{"a.tsx", "x = <p>A paygate, see http://a // the pay gate</p>; d['paygate']", "unsafe unsafe none"},
		{"a.c", "// the pay gate\nint x; /* not closed", "unsafe"},
		{"a.py", "# the pay gate\rpay_gate = 1\r# >>> pay gate\r#\r# pay gate", "safe unsafe unsafe safe"},
		{"a.py", "def f():\n  'The pay gate.'\n  return 'the pay gate'", "safe unsafe"},
		{"a.go", "import \"math/rand/v2\"\nvar _, _ = rand.PayGate, a.rand.payGate", "none unsafe"},
		{"a.go", "type T struct { A int `json:\"pay_gate\"` }", "none"},
		{"a.rs", "/// ```\n/// pay gate\n/// ```\n/// pay gate\nmod pay_gate;", "unsafe safe none"},
		{"a.rb", "h = {'pay_gate' => 1}", "none"},
		{"a.sh", "PAY_GATE=1; cat \"$PAY_GATE.txt\" pay_gate.sh", "unsafe unsafe none"},
		{"a.yaml", "pay-gate: a pay gate", "none unsafe"},
		{"a.md", "[pay gate] [pay gate][x] <a href=\"pay-gate\">\n\n[pay gate]: a\n[x]: b", "none safe none none"},
		{"a.rst", "Pay gate\n========\n\npay gate, ``pay gate``, `pay gate`_::\n\n  pay gate", "unsafe safe unsafe none unsafe"},
		{"COPYING.md", "pay gate", "none"},
		{"license.go", "// pay gate", "safe"},
		{"x/Templates/a.md", "pay gate", "unsafe"},
	} {
		got := sortsOfFix(check(c, test.path, test.text))
		if got != test.want {
			t.Errorf("%s %q:\n got %s\nwant %s", test.path, test.text, got, test.want)
		}
	}
}

// sortsOfFix returns "none", "safe" or "unsafe" for each finding, with spaces between.
func sortsOfFix(findings []rules.Finding) string {
	var sorts []string
	for _, f := range findings {
		switch {
		case f.Fix == nil:
			sorts = append(sorts, "none")
		case f.Fix.Safe:
			sorts = append(sorts, "safe")
		default:
			sorts = append(sorts, "unsafe")
		}
	}
	return strings.Join(sorts, " ")
}

func TestFlagReachesOnlyWhatItIsAssignedTo(t *testing.T) {
	c := retiring(t, "pay gate=toll booth")
	c.flags = lazySet([]string{"is open"})
	for _, test := range []struct{ path, text, want string }{
		{"a.py", "pay_gate, PAY_GATE = is_open, 1", "none unsafe"},
		{"a.py", "(pay_gate, PAY_GATE) = f(is_open)", "none none"},
		{"a.py", "def f():\n  x = d['is_open']\n  a.pay_gate = x\ndef g():\n  PAY_GATE = x", "none unsafe"},
		{"a.py", "pay_gate = 'it is open'  # is open", "unsafe"},
		{"a.go", "func f() { payGate, PayGate := 1, t.isOpen }", "unsafe none"},
		{"a.js", "const [payGate, PayGate] = [isOpen, 1]; f({pay_gate: isOpen})", "none unsafe none"},
	} {
		got := sortsOfFix(check(c, test.path, test.text))
		if got != test.want {
			t.Errorf("%s %q:\n got %s\nwant %s", test.path, test.text, got, test.want)
		}
	}
}

func TestReplacementIsOnOneLineWithoutMarks(t *testing.T) {
	c := retiring(t, "pay gate=toll booth")
	for _, test := range []struct{ path, text string }{
		{"a.md", "__pay__ gate"},
		{"a.md", "pay **gate**"},
		{"a.md", "> pay\r\n> gate"},
		{"a.sql", "-- pay\n-- gate"},
	} {
		found := check(c, test.path, test.text)
		if len(found) != 1 || found[0].Replacement != "toll booth" {
			t.Errorf("%s %q gives %+v", test.path, test.text, found)
		}
	}
}

func TestFixesThatWouldBreakOrRepeat(t *testing.T) {
	for _, test := range []struct {
		retire     []string
		path, text string
	}{
		{[]string{"kind=type"}, "a.go", "var kind int"},
		{[]string{"default=usual"}, "a.go", "func f() { switch { default: } }"},
		{[]string{"cxx=C++"}, "a.py", "cxx = 1"},
		{[]string{"cannot=can't"}, "a.py", "'we cannot go'"},
		{[]string{"alpha=beta", "beta=alpha"}, "a.md", "alpha\n\nbeta"},
		{[]string{"old list=list"}, "a.md", "old old list"},
	} {
		c := retiring(t, test.retire...)
		got := fixed(t, c, test.path, test.text)
		if got != test.text || len(check(c, test.path, test.text)) == 0 {
			t.Errorf("%q in %q gives %q, or no finding", test.retire, test.text, got)
		}
	}
}

var (
	somePaths = []string{"a.py", "a.go", "a.ts", "a.sh", "a.yaml", "a.md", "a.rst", "a.txt", "a.foo"}
	someTerms = []string{"pay gate=toll booth", "ice box=old fridge", "master=main branch"}
)

func TestFixChangesOnlyItsOwnBytesAndSettles(t *testing.T) {
	c := retiring(t, someTerms...)
	words := []string{
		"pay gate", "Pay-Gates", "is_pay_gate", "ICE_BOX", "iceBox", "ice boxed", "master", "isMaster",
		"pay\n# gate", "x", "é",
	}
	separators := []string{
		" ; ", "\n", "\r\n", "\n\n", " # ", " // ", `"`, "'", "`", " = ", "(", ")", "[", "]", ": ", ", ", "\xff", "\t",
	}
	rapid.Check(t, func(t *rapid.T) {
		path := rapid.SampledFrom(somePaths).Draw(t, "path")
		var b strings.Builder
		for range rapid.IntRange(1, 12).Draw(t, "size") {
			b.WriteString(rapid.SampledFrom(words).Draw(t, "word") + rapid.SampledFrom(separators).Draw(t, "separator"))
		}
		text := b.String()
		once := fixed(t, c, path, text)
		if withoutWords(once) != withoutWords(text) {
			t.Fatalf("%q became %q", text, once)
		}
		twice := fixed(t, c, path, once)
		if twice != once {
			t.Fatalf("%q became %q, and then %q", text, once, twice)
		}
	})
}

// withoutWords drops the bytes that a replacement may add or take away.
func withoutWords(text string) string {
	inWords := func(b byte) bool { return b < 0x80 && (lexicon.IsNameRune(rune(b)) || b == ' ') }
	return string(slices.DeleteFunc([]byte(text), inWords))
}

func FuzzCheckFile(f *testing.F) {
	f.Add("def f(d):\n  toll_booth = d.get('pay_gate') # an ice\n  # box\n  isMaster = master\n")
	f.Add("_a **pay** gate_ [ice box](pay-gate.md) `MASTERs` --pay-gate")
	pack, err := rules.LoadPack("pack.yaml", []byte(`{name: p, rules: [{id: r, no-fix-if-assigned-from: [master], terms: [
		{old: pay gate, new: toll booth, new-prose: toll, saved-key: true, except: [pay-gate.md, old pay gate]},
		{old: ice box, new: old fridge, within-words: true}, {old: master, new: main branch}]}]}`), []rules.Kind{Kind()})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range somePaths {
			fixed(t, pack.Rules[0].Checker.File.(*checker), path, text)
		}
	})
}

func BenchmarkManyFindings(b *testing.B) {
	retire := slices.Clone(someTerms)
	for i := range 2000 {
		retire = append(retire, fmt.Sprintf("%c%c%cword thing=other", 'a'+i%26, 'a'+i/26%26, 'a'+i/676))
	}
	c := retiring(b, retire...)
	text := strings.Repeat("is_pay_gate = f(x, 'no master here')  # an ice box, or iceBox\n", 25_000)
	for b.Loop() {
		check(c, "a.py", text)
	}
}

func BenchmarkNames(b *testing.B) {
	c := retiring(b, someTerms...)
	files := make([]string, 78_000)
	for i := range files {
		files[i] = fmt.Sprintf("drivers/net%03d/vendor%02d/queue%d.c", i/1000, i/16%64, i)
	}
	for b.Loop() {
		c.find(&listNames(files).File, nil)
	}
}
