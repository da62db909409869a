package phrase

import (
	"bytes"
	"slices"
	"strings"
)

// A blob is encoded data, such as a hash, in which a term can occur only by chance.
// Base64 with no prefix to announce it counts as one if it has both letter cases, and
// at least this length and this many separate runs of digits. Few names do.
const (
	minBlobLength    = 32
	minBlobDigitRuns = 3
)

// dropOpaque removes the sorted matches that start in a URL or a blob, but for addresses.
// It reads each run of text without spaces once, however many matches it holds.
func dropOpaque(text []byte, matches []Match) []Match {
	var run Span      // the one that the last match started in
	var opaque []Span // the URLs and blobs of that run, sorted, less those that have been passed
	return slices.DeleteFunc(matches, func(m Match) bool {
		if m.isAddress {
			return false
		}
		if m.Start >= run.End {
			run = unspacedRun(text, m.Start)
			opaque = opaque[:0]
			if slices.ContainsFunc(text[run.Start:run.End], isInEveryOpaque) {
				opaque = appendURLs(opaque, text[:run.End], run.Start)
				opaque = appendBlobs(opaque, text[:run.End], run.Start)
				slices.SortFunc(opaque, func(a, b Span) int { return a.Start - b.Start })
			}
		}
		for len(opaque) > 0 && opaque[0].End <= m.Start {
			opaque = opaque[1:]
		}
		return len(opaque) > 0 && opaque[0].Start <= m.Start
	})
}

// isInEveryOpaque reports whether a byte is a colon, which every URL has, or a digit, which every blob or its prefix has.
func isInEveryOpaque(b byte) bool { return b == ':' || isDigit(rune(b)) }

// unspacedRun returns the text around an offset that has no space or control character.
func unspacedRun(text []byte, at int) Span {
	run := Span{Start: at, End: at}
	for run.Start > 0 && text[run.Start-1] > ' ' {
		run.Start--
	}
	for run.End < len(text) && text[run.End] > ' ' {
		run.End++
	}
	return run
}

// appendURLs appends the URLs from an offset on. It leaves out what is interpolated into
// one ({name}, $name): that is code, and a rename that passed over it would break the program.
func appendURLs(spans []Span, text []byte, at int) []Span {
	const endsURL = "\"'`)]}>{\\"
	for {
		i := bytes.Index(text[at:], []byte("://"))
		if i < 0 {
			return spans
		}
		colon := at + i
		start := colon
		for start > at && inScheme(text[start-1]) {
			start--
		}
		at = colon + len("://")
		if start == colon {
			continue // There is no scheme.
		}
		for at < len(text) && strings.IndexByte(endsURL, text[at]) < 0 {
			startsVariable := text[at] == '$'
			at++
			if startsVariable {
				spans = append(spans, Span{Start: start, End: at})
				for at < len(text) && isNameRune(rune(text[at])) {
					at++
				}
				start = at
			}
		}
		spans = append(spans, Span{Start: start, End: at})
	}
}

// inScheme reports whether a byte can be part of a URL's scheme, such as git+ssh.
func inScheme(c byte) bool { return c != '/' && isBase64(c) }

// appendBlobs appends the blobs from an offset on.
func appendBlobs(spans []Span, text []byte, at int) []Span {
	for ; at < len(text); at++ {
		start := at
		for at < len(text) && isBase64(text[at]) {
			at++
		}
		if looksRandom(text[start:at]) || announcesBlob(text[:start]) {
			spans = append(spans, Span{Start: start, End: at})
		}
	}
	return spans
}

// looksRandom reports whether a run of base64 characters is a blob by its looks alone.
func looksRandom(run []byte) bool {
	if len(run) < minBlobLength {
		return false
	}
	var hasLower, hasUpper bool
	digitRuns := 0
	for i, c := range run {
		switch {
		case 'a' <= c && c <= 'z':
			hasLower = true
		case 'A' <= c && c <= 'Z':
			hasUpper = true
		case isDigit(rune(c)) && (i == 0 || !isDigit(rune(run[i-1]))):
			digitRuns++
		}
	}
	return hasLower && hasUpper && digitRuns >= minBlobDigitRuns
}

// announcesBlob reports whether a text ends in the prefix of an integrity hash, or of a data URL's content.
func announcesBlob(before []byte) bool {
	if len(before) == 0 {
		return false
	}
	last := before[len(before)-1]
	if last != '-' && last != ',' {
		return false // This spares most texts the loop.
	}
	for _, prefix := range [...]string{"sha256-", "sha384-", "sha512-", "base64,"} {
		if bytes.HasSuffix(before, []byte(prefix)) {
			return true
		}
	}
	return false
}

func isBase64(c byte) bool {
	return ('a' <= c|caseBit && c|caseBit <= 'z') || isDigit(rune(c)) || c == '+' || c == '/'
}
