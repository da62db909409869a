// Package frozen says which files no fix may rewrite: those that a tool writes or keeps a
// checksum of, and those whose words are not the project's to change. It goes by a file's own
// path and text. What the config and git's attributes add is applied in package check.
package frozen

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// A Reason says why a file is never rewritten. It reads on from "no fix, as ", and is empty for a file that may be.
type Reason string

// The reasons.
const (
	Licence      Reason = "it is in a licence"
	Generated    Reason = "it is in a generated file"
	Minified     Reason = "it is in a minified file"
	Migration    Reason = "it is in a migration, which databases may have run"
	Dependencies Reason = "it is in a list of dependencies"
	Patch        Reason = "it is in a patch"
	Backup       Reason = "it is in a backup"
)

// A naming is the paths, in lower case and after a slash, that give a reason.
type naming struct {
	reason Reason
	// Each of those paths holds one of the cues. Few others do, so the expression is seldom needed.
	cues  []string
	paths func() *regexp.Regexp
	// unless lists the languages in which such a name means nothing, as in license.py.
	unless func(syntax.Language) bool
}

var namings = sync.OnceValue(func() []naming {
	anyOf := func(patterns ...string) func() *regexp.Regexp {
		return lexicon.LazyRegexp(strings.Join(patterns, "|"))
	}
	cues := strings.Fields
	const dependencyCues = ".lock -lock. /pylock .sum shrinkwrap .resolved /modules.txt requirements constraints"
	return []naming{
		{reason: Backup, cues: cues(".bak .orig"), paths: anyOf(`\.(bak(\.\d+)?|orig)$`)},
		{reason: Patch, cues: cues(".patch .diff .rej"), paths: anyOf(`\.(patch|diff|rej)$`)},
		{reason: Minified, cues: cues("min. .map"), paths: anyOf(`[.-]min\.([cm]?js|css)$`, `\.([cm]?js|ts|css)\.map$`)},
		{reason: Dependencies, cues: cues(dependencyCues), paths: anyOf(
			`\.(lock|lockfile)$`,
			`[.-]lock\.(json|ya?ml|hcl)$`,
			`/(go\.sum|go\.work\.sum|npm-shrinkwrap\.json|package\.resolved|vendor/modules\.txt)$`,
			`/pylock(\.[^/]*)?\.toml$`,
			`/([^/]*[-_.])?(requirements|constraints)([-_.][^/]*)?\.(txt|in)$`,
			`/requirements/[^/]*\.(txt|in)$`,
		)},
		{reason: Migration, cues: cues("migrat alembic drizzle changelog .sql"), unless: syntax.Language.IsProse, paths: anyOf(
			// A folder of migrations may hold ordinary code too, which has no number in front.
			`/(\w*migrations?|migrate|alembic|drizzle|db/changelog)/(.*/)?((v|m|version)?\d|versions/|[^/]*\.sql$)`,
			`/(v\d[\d._]*__|\d{3,}[-_])[^/]*\.sql$`,
			`\.(up|down)\.sql$`,
		)},
		{reason: Licence, cues: cues("licen copy notice patents"), unless: isCodeOrData, paths: anyOf(
			`/licen[cs]es/`,
			`/(licen[cs]es?|unlicense|copying|copyright|notice|patents)([^\pL/][^/]*)?$`,
		)},
	}
})

// A licence may well be a page, as LICENSE.html is.
func isCodeOrData(language syntax.Language) bool {
	return (language.IsCode() || language.IsData()) && language != syntax.HTML
}

// ByPath returns the reason that a path gives. Such a file is not to be moved either.
func ByPath(file string) Reason { return byPath(file, syntax.ByPath(file)) }

func byPath(file string, language syntax.Language) Reason {
	file = "/" + strings.ToLower(file)
	holds := func(cue string) bool { return strings.Contains(file, cue) }
	for _, naming := range namings() {
		applies := naming.unless == nil || !naming.unless(language)
		if applies && slices.ContainsFunc(naming.cues, holds) && naming.paths().MatchString(file) {
			return naming.reason
		}
	}
	return ""
}

// Of returns the reason that a file's path or text gives.
func Of(file *rules.File) Reason {
	return rules.Derive(&file.Memo, func() Reason {
		reason := byPath(file.Path, syntax.Detect(file))
		switch {
		case reason != "":
			return reason
		case isGenerated(file):
			return Generated
		case isMinified(file):
			return Minified
		}
		return ""
	})
}

// isMinified reports whether a script or a style sheet has lines that no person would write.
func isMinified(file *rules.File) bool {
	const shortestAverageLine = 300
	if !lexicon.Among(strings.ToLower(path.Ext(file.Path)), ".js .mjs .cjs .css") {
		return false
	}
	return len(file.Text) > shortestAverageLine*(1+bytes.Count(file.Text, []byte("\n")))
}

// generatedNotice matches the sentences that generators write at the top of a file.
var generatedNotice = lexicon.LazyRegexp(
	`(?i)this (file|code) (is|was|has been) (auto-?|automatically )?generated|generated.{0,80}do not (edit|modify)`)

// isGenerated reports whether a comment at the top of a file says that a tool wrote it.
func isGenerated(file *rules.File) bool {
	head := headOf(file)
	for _, mark := range []string{"DO NOT EDIT", "@generated", "<auto-generated", "GENERATED CODE"} {
		for rest, found := head, true; found; {
			_, rest, found = bytes.Cut(rest, []byte(mark))
			if found && mayBeComment(file, len(head)-len(rest)-len(mark)) {
				return true
			}
		}
	}
	// Few files have the word, and looking for it is much quicker than the expression.
	if !lexicon.ContainsAny(head, "enerated", "ENERATED") {
		return false
	}
	isInComment := func(notice []int) bool { return mayBeComment(file, notice[0]) }
	return slices.ContainsFunc(generatedNotice().FindAllIndex(head, -1), isInComment)
}

// headOf returns the first lines of a file, and all the comments before its code, since a licence may come first.
func headOf(file *rules.File) []byte {
	const headLines, longestHead = 10, 8 << 10
	text := file.Text[:min(len(file.Text), longestHead)]
	end, _ := textfile.EndOfLines(text, headLines)
	commentsEnd := 0
	for found := range syntax.StretchesAfter(file, -1) {
		if found.Class != syntax.InComment || found.End > len(text) ||
			len(bytes.TrimLeftFunc(text[commentsEnd:found.Start], unicode.IsSpace)) > 0 {
			break
		}
		commentsEnd = found.End
	}
	return text[:max(end, commentsEnd)]
}

// mayBeComment reports whether an offset is in text that speaks about its file, or
// in a file where that cannot be told.
func mayBeComment(file *rules.File, offset int) bool {
	language := syntax.Detect(file)
	if language.IsProse() {
		region := syntax.ProseKind(file, offset)
		return language.Conventions().Unmarked || region == markdown.InComment || region == markdown.InFrontMatter
	}
	here := syntax.At(file, offset)
	return here.Class == syntax.InUnknown || here.Class == syntax.InComment || syntax.IsDocstring(file, here)
}
