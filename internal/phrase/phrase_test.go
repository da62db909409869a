package phrase

import (
	"slices"
	"strings"
	"testing"
)

// identifiersFound returns the identifier around each match of a term.
func identifiersFound(term, text string) []string {
	var identifiers []string
	for _, m := range Of(term).Find([]byte(text)) {
		start, end := Identifier([]byte(text), m)
		identifiers = append(identifiers, text[start:end])
	}
	return identifiers
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		term, text string
		want       []string
	}{
		{
			"pay gate", "is_pay_gate IsPayGate PAY_GATE2 Pay-Gate paygate UIPayGate",
			[]string{"is_pay_gate", "IsPayGate", "PAY_GATE2", "Pay-Gate", "paygate", "UIPayGate"},
		},
		{"pay gate", "repayGate pay.gate pay/gate pay gateway pay__gate pay - gate pay\tgate pay\n\ngate", nil},
		{"pay gate", "pay\u00a0gates pay\u2011gated", []string{"pay\u00a0gates", "pay\u2011gated"}},
		{
			"pay gate", `"\npay gate" "%-8spay_gate" "\\npay gate" "\033[1mPAY GATE" "\tis_pay_gate"`,
			[]string{"pay gate", "pay_gate", "PAY GATE", "is_pay_gate"},
		},
		{"pay gate", "pay\r\n  // gate, **pay** gate, pay * gate", []string{"pay\r\n  // gate", "pay** gate"}},
		{"pay gate", "https://a.io/pay-gate (ftp://a/b)payGate", []string{"payGate"}},
		{"pay gate", "https://a.io/${payGate} https://$PAY_GATE/pay-gate", []string{"payGate", "PAY_GATE"}},
		{"pay gate", "sha256-PayGate a1B+PayGate/2cD3eFgHiJkLmNoPqRsTuVw", nil},
		{
			"blocklist", "block-listed blo_cklist bl_ocklist block list blo_ckl_ist",
			[]string{"block-listed", "blo_cklist"},
		},
		{"master", "mas_ter masters remaster", []string{"mas_ter", "masters"}},
		{"*master*", "remastering", []string{"remastering"}},
		{
			"old policy", "oldPolicies old policied old polici old policis",
			[]string{"oldPolicies", "old policied"},
		},
		{"car", "card cares cars", []string{"cars"}},
		{"terminate", "terminating terminated terminateed terminat", []string{"terminating", "terminated"}},
		{"skip", "skipped SKIPPING skipes skipper", []string{"skipped", "SKIPPING"}},
		{"commit", "committed commits", []string{"committed", "commits"}},
		{"visit", "visited visiting", []string{"visited", "visiting"}},
		{"tie", "tying tied ties", []string{"tying", "tied", "ties"}},
		{"queue", "queuing queueing", []string{"queuing", "queueing"}},
		{"panic", "panicked", []string{"panicked"}},
		{"pay gate", "isPayGating", []string{"isPayGating"}},
		{"stat", "stated stating states stats", []string{"stats"}},
		{"fee", "feed fees", []string{"fees"}},
		{"free", "freed freeing", []string{"freed", "freeing"}},
		{"str", "string strs", []string{"strs"}},
		{"she", "shed", nil},
		{"us", "used using uses", nil},
		{"cal", "called", nil},
		{"http", "https", nil},
		{"café noir", "cafe\u0301Noir CAFE\u0301_NOIR cafe noir", []string{"cafe\u0301Noir", "CAFE\u0301_NOIR"}},
		{"cafe\u0301", "café", []string{"café"}},
		{"*cafe*", "cafe\u0301", nil},
		{"noir", "cafe\u0301Noir", []string{"cafe\u0301Noir"}},
		{"サーハ", "サーハ\u3099", nil},
		{"서버", "\u1109\u1165\u1107\u1165 \u1109\u1165\u1107\u1165\u11ab", []string{"\u1109\u1165\u1107\u1165"}},
		{"pay gate", `is\_pay\_gate\_id \fBpay\-gate\fR`, []string{`is\_pay\_gate\_id`, `pay\-gate`}},
		{"master", `mas\_ter`, []string{`mas\_ter`}},
		{"__class__", `class x.__class__ \_\_class\_\_`, []string{"__class__", `\_\_class\_\_`}},
		{"--dry-run", `dry run --dry-run \-\-dry\-run`, []string{"--dry-run", `\-\-dry\-run`}},
		{"C++", "C C++ abc++", []string{"C++"}},
		{".env", "env .env .environment", []string{".env"}},
		{"don't", "don’t", []string{"don’t"}},
		{"old-wiki.a.com", "https://old-wiki.a.com/a oldwiki.a.com", []string{"old-wiki.a.com"}},
		{"https://a.io/user", "(https://a.io/user/1) https://a.io/users", []string{"https://a.io/user"}},
		{"userIDs", "user_ids", []string{"user_ids"}},
		{"api v1", "apiV1 api_v12 apiV1Client", []string{"apiV1", "apiV1Client"}},
		{"node.js", "Node.js nodexjs", []string{"Node.js"}},
		{"белый список", "БЕЛЫЙ_СПИСОК белыйСписок небелый список", []string{"БЕЛЫЙ_СПИСОК", "белыйСписок"}},
		{"pay gate", "使用pay gate功能", []string{"pay gate"}},
		{"白名单", "加入白名单中", []string{"白名单"}},
	} {
		for _, padding := range []string{"", strings.Repeat(" ", 100)} {
			got := identifiersFound(c.term, padding+c.text+padding)
			if !slices.Equal(got, c.want) {
				t.Errorf("%q in %q:\n got %q\nwant %q", c.term, c.text, got, c.want)
			}
		}
	}
}

func TestEnds(t *testing.T) {
	set := Of("log level")
	if !set.Ends([]byte("defaultLogLevel")) || set.Ends([]byte("logLevelName")) {
		t.Error("Ends must want the term last in the name")
	}
	if !set.Holds([]byte("logLevelName")) {
		t.Error("Holds must take the term anywhere in the name")
	}
}
