package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/cli"
)

// Each form is a file's extension and its text, in which tier gets or meets VALUE. OTHER goes to another name.
var (
	assignmentForms = []string{
		"py tier = VALUE",
		"py plan.tier = VALUE",
		"py tier: str = VALUE",
		"py plan.tier: Dict[a, b] = VALUE",
		"py tier = (VALUE)",
		"py tier = other = VALUE",
		"py other = tier = VALUE",
		"py tier, other = VALUE, OTHER",
		"py other, plan.tier = OTHER, VALUE",
		"py (tier, other) = (VALUE, OTHER)",
		"py [other, tier] = [OTHER, VALUE]",
		"py (other, tier) = OTHER, VALUE",
		"py a, (other, tier) = OTHER, (OTHER, VALUE)",
		"py a, b = other, tier = OTHER, VALUE",
		"py print(tier := VALUE)",
		"py if a: tier = VALUE",
		"py other = OTHER; tier = VALUE",
		"py tier = given or VALUE",
		"py tier = \\\n  VALUE",
		"go tier = VALUE",
		"go tier := VALUE",
		"go other, tier := OTHER, VALUE",
		"go var tier pkg.Kind = VALUE",
		"go var other, tier string = OTHER, VALUE",
		"go const (\nother = OTHER\ntier = VALUE\n)",
		"go if tier := VALUE; ok {\n}",
		"go *plan.tier = VALUE",
		"ts const tier = VALUE",
		"ts export let tier: Map<A, B> = VALUE",
		"ts let other = OTHER, tier = VALUE",
		"ts plan!.tier ||= VALUE",
		"ts plan.tier &&= VALUE",
		"ts plan.tier ??= VALUE",
		"ts const [other, tier] = [OTHER, VALUE]",
		"ts [plan.tier, other] = [VALUE, OTHER]",
		"ts const tier = VALUE as Kind",
		"ts const { tier = VALUE, other = OTHER } = plan",
		"ts class A { private tier?: Kind = VALUE }",
		"java class A { static final Kind<A, B> tier = VALUE, other = OTHER; }",
		"kt val tier: String = VALUE",
		"c const char *other = OTHER, *tier = VALUE;",
		"c #define tier VALUE\nint other = OTHER;",
		"c struct plan p = { .other = OTHER, .tier = VALUE };",
		"cs class A { string tier { get; set; } = VALUE; }",
		"cs (other, tier) = (OTHER, VALUE);",
		"rs let (other, mut tier) = (OTHER, VALUE);",
		"rb @tier ||= VALUE",
		"rb other, tier = OTHER, VALUE",
	}
	entryForms = []string{
		"py Plan(other=OTHER, tier=VALUE)",
		"go _ = Plan{other: OTHER, tier: VALUE}",
		"ts plan = { other: OTHER, tier: VALUE }",
		"kt Plan(other = OTHER, tier = VALUE)",
		"cs new Plan(other: OTHER, tier: VALUE);",
		"rs let p = Plan { other: OTHER, tier: VALUE };",
		"rb Plan.new other: OTHER, tier: VALUE",
	}
	// In these, USE runs only if tier equals VALUE.
	comparisonForms = []string{
		"py if tier == VALUE: USE",
		"py if VALUE == plan.tier: USE",
		"py if tier is VALUE: USE",
		"py if not (tier != VALUE): USE",
		"py if tier in [VALUE]: USE",
		"py if tier not in (VALUE,): pass\nelse: USE",
		"py match tier:\n  case VALUE:\n    USE",
		"go if tier == VALUE { USE }",
		"go switch plan.tier {\ncase VALUE:\nUSE\n}",
		"ts if (plan?.tier === VALUE) USE",
		"ts tier !== VALUE || USE",
		"ts if ([VALUE].includes(tier)) USE",
		"ts switch (tier) { case VALUE: USE }",
		"java if (tier.equals(VALUE)) USE;",
		"java if (VALUE.equals(tier)) USE;",
		"kt when (tier) { VALUE -> USE }",
		"rs match tier { VALUE => USE }",
	}
)

const formsConfig = `
packs: []
rules:
  - {id: values, values: [{name: tier, allow: [gold]}]}
  - {id: terms, no-fix-if-assigned-from: [is beta], terms: [{old: tier, new: level}]}
  - {id: decides, guard: {flag: is beta, no-decision: {assignments: tier}}}
  - {id: copies, guard: {flag: is beta, no-copy: {from: user, to: plan}}}
  - {id: tests, guard: {test: [{name: tier, equals: gold}], needs-test: refund}}
`

// verdicts checks a form, and returns what the kinds say of it: the ids of the
// rules with a finding, and "no-fix" if the terms rule would not rename tier.
func verdicts(t *testing.T, form, value, other string) []string {
	t.Helper()
	extension, text, _ := strings.Cut(form, " ")
	text = strings.NewReplacer("VALUE", value, "OTHER", other, "USE", "refund()").Replace(text)
	folder := t.TempDir()
	for name, content := range map[string]string{".driftvet.yaml": formsConfig, "a." + extension: text + "\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var stdout, stderr bytes.Buffer
	command := cli.Command{Stdout: &stdout, Stderr: &stderr}
	command.Main([]string{"check", "--no-cache", "--format", "json", folder})
	var report struct{ Findings []struct{ Rule, Fix string } }
	if err := json.Unmarshal(stdout.Bytes(), &report); err != nil {
		t.Fatalf("%v: %s", err, &stderr)
	}
	var said []string
	for _, finding := range report.Findings {
		rule := strings.TrimPrefix(finding.Rule, "local/")
		if rule != "terms" {
			said = append(said, rule)
		} else if finding.Fix == "none" {
			said = append(said, "no-fix")
		}
	}
	slices.Sort(said)
	return said
}

// TestKindsAgreeOnForms gives each form of assignment and comparison to terms, values and guard rules.
func TestKindsAgreeOnForms(t *testing.T) {
	const flag, allowed, stale = "user.is_beta", `"gold"`, `"zinc"`
	expect := func(form, value, other string, want ...string) {
		t.Helper()
		extension, _, _ := strings.Cut(form, " ")
		if !slices.Contains([]string{"py", "go", "ts"}, extension) { // guard reads no other language
			want = slices.DeleteFunc(want, func(said string) bool { return said != "values" && said != "no-fix" })
		}
		got := verdicts(t, form, value, other)
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%q with %s and %s: got %v, want %v", form, value, other, got, want)
		}
	}
	for _, form := range slices.Concat(assignmentForms, entryForms) {
		expect(form, stale, allowed, "values")
		expect(form, allowed, stale)
	}
	for _, form := range assignmentForms {
		expect(form, "is_beta", allowed, "decides", "no-fix")
		expect(form, allowed, "is_beta")
	}
	for _, form := range entryForms {
		expect(form, flag, allowed, "copies", "decides", "no-fix")
		expect(form, allowed, "is_beta")
	}
	for _, form := range comparisonForms {
		expect(form, allowed, "")
		expect(form, stale, "", "tests", "values")
		expect(form, flag, "", "tests")
	}
}
