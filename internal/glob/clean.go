package glob

import (
	"errors"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// clean returns a pattern as doublestar must have it to match what its writer meant,
// or says why that cannot be told.
func clean(pattern string) (string, error) {
	pattern = norm.NFC.String(strings.TrimSpace(pattern))
	for strings.Contains(pattern, ", ") && strings.Contains(pattern, "{") {
		pattern = strings.ReplaceAll(pattern, ", ", ",")
	}
	if err := checkMarks(pattern); err != nil {
		return "", err
	}
	if pattern == "." {
		return pattern, nil
	}
	var segments []string
	for segment := range strings.SplitSeq(pattern, "/") {
		rest, crossesFolders := strings.CutPrefix(segment, "**")
		switch {
		case segment == "" || segment == ".":
		case crossesFolders && rest != "" && !lexicon.StartsWith(rest, ",", "}"):
			// To doublestar, "**.go" is "*.go".
			segments = append(segments, "**", "*"+strings.TrimLeft(rest, "*"))
		default:
			segments = append(segments, segment)
		}
	}
	if strings.HasSuffix(pattern, "/") {
		segments = append(segments, "**")
	}
	return strings.Join(segments, "/"), checkSegments(segments)
}

// checkMarks refuses a pattern that is written in some other notation.
func checkMarks(pattern string) error {
	switch {
	case strings.ContainsRune("“”„‘’«\"'`", lexicon.FirstRune(pattern)) || lexicon.EndsWith(pattern, "”"):
		return errors.New("its quotes are part of its text; use one pair of straight quotes")
	case lexicon.StartsWith(pattern, "^") || strings.Contains(pattern, "|") || lexicon.EndsWith(pattern, "$"):
		return errors.New("it is written as a regular expression; use * within a name, ** for folders, and {a,b}")
	case strings.Contains(pattern, "[[:"):
		return errors.New("classes have no names; list the characters, as in [A-Z]")
	case pattern == "" || !doublestar.ValidatePattern(pattern):
		return errors.New("it is empty, or a bracket or brace is not closed")
	}
	depth := 0
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
			// A backslash that escapes nothing special was meant as Windows' separator.
			if !strings.ContainsAny(pattern[i:i+1], `[]{}\!,`) {
				return errors.New("separate folders with / on every system")
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case ',', ' ':
			if depth == 0 && (pattern[i] == ',' || lexicon.StartsWith(pattern[i+1:], "*.", "**/")) {
				return errors.New(`it is written as a list; give each glob by itself, as in ["a/**", "b/**"]`)
			}
		}
	}
	return nil
}

func checkSegments(segments []string) error {
	startsElsewhere := len(segments) == 0 || segments[0] == "~" || lexicon.EndsWith(segments[0], ":")
	if startsElsewhere || slices.Contains(segments, "..") {
		return errors.New("it must name files below the root, starting from there")
	}
	for _, segment := range segments {
		before, _, found := strings.Cut(segment, "**")
		if found && before != "" && !lexicon.EndsWith(before, "{", ",") {
			return errors.New("** must stand between slashes, as in a/**/b; within a name, use *")
		}
	}
	return nil
}

// confineClasses adds the slash to what each negated class leaves out, since
// doublestar would let [!a] match the one between two names.
func confineClasses(pattern string) string {
	var result strings.Builder
	inClass := false
	for i := 0; i < len(pattern); i++ {
		result.WriteByte(pattern[i])
		switch {
		case pattern[i] == '\\':
			i++
			result.WriteByte(pattern[i])
		case pattern[i] == ']':
			inClass = false
		case pattern[i] == '[' && !inClass:
			inClass = true
			if lexicon.StartsWith(pattern[i+1:], "!", "^") {
				i++
				result.WriteString("!/-/") // As a range, it forms no other with a hyphen after it.
			}
		}
	}
	return result.String()
}
