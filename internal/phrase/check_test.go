package phrase

import (
	"strings"
	"testing"
)

func TestATermThatCannotMatchIsRefused(t *testing.T) {
	notation := InYAML.WithPair("{old: %s, new: %s}")
	for term, want := range map[string]string{
		"toll booth=checkout":    "write {old: toll booth, new: checkout}",
		"toll booth -> checkout": "write {old: toll booth, new: checkout}",
		"a => b":                 "write {old: a, new: b}",
		"toll booth, red lane":   "write [toll booth, red lane]",
		"toll booth\nred lane":   "write [toll booth, red lane]",
		"账号、账户":                  "write [账号, 账户]",
		"“toll booth”":           "write toll booth",
		"`toll_booth`":           "write toll_booth",
		"toll\u200bbooth":        "invisible",
		"(gold|silver)[_-]?tier": "pattern",
		`\bgold\b`:               "pattern",
		"gold.*":                 "pattern",
		"gold*tier":              "pattern",
		"colou?r":                "pattern",
		"gr[ae]y":                "pattern",
		"slaves?":                "pattern",
		"https?://a.io":          "pattern",
		"/toll booth/":           "pattern",
		"toll booth / red lane":  "write [toll booth, red lane]",
		"「料金所」":                  "write 料金所",
		"++":                     "no letter",
	} {
		err := notation.Check(term)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", term, err, want)
		}
	}
}

func TestPunctuationIsAccepted(t *testing.T) {
	for _, term := range []string{
		"C++", "C#", ".env", "__class__", "--force", "e-mail", "*master*", "eval()", "string[]", "File.exists?",
		"$scope", `App\Models\User`, "https://a.io/?a=1,2", "users’", "1,000", "master/slave", "std::auto_ptr",
		"/api/",
	} {
		if err := InYAML.Check(term); err != nil {
			t.Error(err)
		}
	}
}
