package terms

import "testing"

func TestOnlyPlainWordsOfASentenceAreSafe(t *testing.T) {
	c := retiring(t, "roster=lineup")
	for want, texts := range map[bool][][2]string{
		true: {
			{"a.go", "// Reset roster"},
			{"a.go", "// check for roster"},
			{"a.go", "// TODO(ann): if n > 0, drop the roster"},
			{"a.c", "/*\n * Frees it, and then its\n * roster.\n */"},
			{"a.py", `"""returns the roster"""`},
			{"a.php", "<?php # The roster."},
			{"a.vue", "<!-- Shows the roster -->"},
			{"a.md", "| **Roster** | `a` |"},
			{"a.md", "See [our roster](a.md)."},
			{"a.rst", "- :ref:`a` has a roster::\n\n    b"},
			{"a.sql", "CREATE FUNCTION f() AS $$ -- the roster\n$$"},
		},
		false: {
			{"a.js", "/* global roster */"},
			{"a.js", "// some-tool-disable the roster"},
			{"a.go", "//sys Get(who int) (to roster)"},
			{"a.go", "// ERROR \"cannot use the roster here\""},
			{"a.go", "// Roster holds them.\ntype Roster int"},
			{"a.go", "// Calls add(a, roster) for it."},
			{"a.go", "// The rosters."},
			{"a.go", "// The ROSTER."},
			{"a.go", "// Runs the roster-cli tool."},
			{"a.rs", "/// Runs `a\n/// the roster` once."},
			{"a.py", "# for x in roster:"},
			{"a.py", "'''\n>>> a()\n***\nThe roster.\n'''"},
			{"a.sh", "# Provides: roster"},
			{"a.c", "// CHECK: the roster"},
			{"a.md", ":::note the roster"},
			{"a.md", "See [[the roster page]]."},
			{"a.md", "+++\nroster = 1\n+++"},
			{"a.rst", "  - a::\n\n\tthe roster"},
			{"a.rst", "=\t======\na\troster\n=\t======"},
			{"a.rst", "``a``s on the roster``"},
			{"a.sql", "SELECT $a$ -- the roster\n$a$"},
			{"a.sql", "/*! Drop the roster */"},
			{"a.sql", `SELECT 'a\' -- the roster, isn\'t it'`},
		},
	} {
		for _, text := range texts {
			findings := check(c, text[0], text[1])
			if got := findings[0].Fix != nil && findings[0].Fix.Safe; got != want {
				t.Errorf("%s %q: safe is %v, want %v", text[0], text[1], got, want)
			}
		}
	}
}

func TestNewNameIsWrittenAsGiven(t *testing.T) {
	for _, test := range []struct{ retire, path, text, want string }{
		{"osx=macOS", "a.md", "OSX or osx, `osx_path`, `isOsx`", "macOS or macOS, `macos_path`, `isMacOS`"},
		{"OS X=macOS", "a.md", "On OS X.", "On macOS."},
		{"TQL=query language", "a.md", "TQL is in TQL.", "Query language is in query language."},
		{"Chatter=Acme Rooms", "a.md", "In Chatter, `chatter_url`", "In Acme Rooms, `acme_rooms_url`"},
		{"load all=store.LoadAll", "a.md", "Use `loadAll`.", "Use `store.LoadAll`."},
		{"day pass=visit ticket", "a.py", "daypass = DAYPASS", "visitticket = VISITTICKET"},
		{"ZipDB server=main ledger server", "a.py", "zipdb_server = 1", "main_ledger_server = 1"},
		{"disable=turn off", "a.md", "It is disabled, and disables.", "It is turned off, and disables."},
		{"owner=point of contact", "a.md", "Two owners.", "Two points of contact."},
		{"master=main", "a.md", "It mastered masters.", "It mastered mains."},
		{"detail=information", "a.md", "The details.", "The information."},
		{"free=unpin", "a.md", "It is freeing.", "It is unpinning."},
		{"roster=list", "a.rst", "== ======\na  roster\n== ======\n\nroster", "== ======\na  roster\n== ======\n\nlist"},
	} {
		if got := fixed(t, retiring(t, test.retire), test.path, test.text); got != test.want {
			t.Errorf("%s in %q:\n got %q\nwant %q", test.retire, test.text, got, test.want)
		}
	}
}
