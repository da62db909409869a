// Package glob matches slash-separated paths against doublestar patterns whose
// extensions match in any letter case.
package glob

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/quote"
)

// Special holds the characters that do not stand for themselves in a pattern.
const Special = `*?[]{},\`

// A Glob is one compiled pattern.
type Glob struct {
	pattern  string
	confined string // pattern, with negated classes that match no slash
	lowered  string // confined, with its extension in lower case
	// accented says that the pattern has characters which a file system may store in two ways.
	accented bool
	simple   *simpleGlob // nil unless the pattern has such a form

	// Plain text that every match has. Nearly every path of a large tree lacks one of these,
	// which shows at a fraction of doublestar's cost. The examples are for "src/**/gen/*.go".
	prefix string // at its start: "src"
	infix  string // anywhere: "gen"
	suffix string // at its end, in any letter case: ".go"
}

// Compile checks and prepares a pattern. It is relative to a root however it
// starts ("./a", "/a"), and a final slash stands for all that is in the folder.
func Compile(pattern string) (Glob, error) {
	cleaned, err := clean(pattern)
	if err != nil {
		return Glob{}, fmt.Errorf("bad glob %s: %w", quote.Text(pattern), err)
	}
	g := Glob{
		pattern:  cleaned,
		confined: confineClasses(cleaned),
		lowered:  confineClasses(lowerExtension(cleaned)),
		accented: !norm.NFD.IsNormalString(cleaned),
		suffix:   cleaned[strings.LastIndexAny(cleaned, Special+"/")+1:],
	}
	if !g.accented {
		g.prefix, g.infix = plainFolders(cleaned)
		g.simple = simplify(cleaned)
	}
	return g, nil
}

// plainFolders returns a pattern's first folder if that has no wildcard, and the
// longest of the others that have none.
func plainFolders(pattern string) (first, longest string) {
	// After a bracket, a brace or an escape, a slash may not be a separator of every match.
	cut := strings.IndexAny(pattern, `[{\`)
	if cut >= 0 {
		pattern = pattern[:cut]
	}
	segments := strings.Split(pattern, "/")
	for i, segment := range segments[:len(segments)-1] {
		if strings.ContainsAny(segment, Special) {
			continue
		}
		if i == 0 {
			first = segment
		} else if len(segment) > len(longest) {
			longest = segment
		}
	}
	return first, longest
}

// String returns the pattern.
func (g Glob) String() string { return g.pattern }

// Match reports whether the whole of path matches.
func (g *Glob) Match(path string) bool {
	if g.simple != nil {
		return g.simple.match(path)
	}
	if g.accented {
		path = norm.NFC.String(path)
	}
	hasPlainParts := len(path) >= len(g.suffix) &&
		strings.HasPrefix(path, g.prefix) &&
		strings.EqualFold(path[len(path)-len(g.suffix):], g.suffix) &&
		strings.Contains(path, g.infix)
	if !hasPlainParts {
		return false
	}
	// doublestar lets "a/**" match "a" itself, which here would be a file. So such
	// a pattern is tried on the folder that holds the file.
	if folderPattern, ok := strings.CutSuffix(g.confined, "/**"); ok {
		slash := strings.LastIndexByte(path, '/')
		if slash < 0 {
			return folderPattern == "**"
		}
		folder := path[:slash]
		return doublestar.MatchUnvalidated(g.confined, folder) ||
			doublestar.MatchUnvalidated(folderPattern, folder)
	}
	if doublestar.MatchUnvalidated(g.confined, path) {
		return true
	}
	lowered := lowerExtension(path)
	if lowered == path && g.lowered == g.confined {
		return false
	}
	return doublestar.MatchUnvalidated(g.lowered, lowered)
}

// lowerExtension puts all that follows the first dot of the last segment in lower
// case: "A/B.Tar.GZ" becomes "A/B.tar.gz". A leading dot, as in ".Env", starts no extension.
func lowerExtension(path string) string {
	nameStart := strings.LastIndexByte(path, '/') + 1
	from := nameStart + 1
	if from >= len(path) {
		return path
	}
	dot := strings.IndexByte(path[from:], '.')
	if dot < 0 {
		return path
	}
	extension := path[from+dot:]
	lowered := strings.ToLower(extension)
	if lowered == extension {
		return path
	}
	return path[:from+dot] + lowered
}
