package phrase

import (
	"bytes"
	"slices"
	"strings"
)

// blobLength is the fewest base64 characters that are a blob with nothing to announce them.
const blobLength = 32

// dropOpaque removes the sorted matches that start in a URL or a blob. It reads
// each run of text without spaces once, however many matches it holds.
func dropOpaque(text []byte, matches []Match) []Match {
	var opaque []Span
	end := 0
	return slices.DeleteFunc(matches, func(m Match) bool {
		if m.Start >= end {
			start := m.Start
			for start > 0 && text[start-1] > ' ' {
				start--
			}
			for end = m.Start; end < len(text) && text[end] > ' '; {
				end++
			}
			opaque = appendBlobs(appendURLs(opaque[:0], text[:end], start), text[:end], start)
			slices.SortFunc(opaque, func(a, b Span) int { return a.Start - b.Start })
		}
		for len(opaque) > 0 && opaque[0].End <= m.Start {
			opaque = opaque[1:]
		}
		return len(opaque) > 0 && opaque[0].Start <= m.Start
	})
}

// appendURLs leaves out what is interpolated into a URL ({name}, $name): that
// is code, and a rename that passed over it would break the program.
func appendURLs(spans []Span, text []byte, at int) []Span {
	for {
		i := bytes.Index(text[at:], []byte("://"))
		if i < 0 {
			return spans
		}
		start, colon := at+i, at+i
		for start > at && text[start-1] != '/' && isBase64(text[start-1]) {
			start--
		}
		if at = colon + len("://"); start == colon {
			continue
		}
		for at < len(text) && strings.IndexByte("\"'`)]}>{\\", text[at]) < 0 {
			if at++; text[at-1] == '$' {
				spans = append(spans, Span{start, at})
				for at < len(text) && isNameRune(rune(text[at])) {
					at++
				}
				start = at
			}
		}
		spans = append(spans, Span{start, at})
	}
}

func appendBlobs(spans []Span, text []byte, at int) []Span {
	for ; at < len(text); at++ {
		start, digitRuns, lowers, uppers := at, 0, false, false
		for ; at < len(text) && isBase64(text[at]); at++ {
			c := text[at]
			lowers, uppers = lowers || c >= 'a', uppers || 'A' <= c && c <= 'Z'
			if isDigit(rune(c)) && (at == start || !isDigit(rune(text[at-1]))) {
				digitRuns++
			}
		}
		if at-start >= blobLength && lowers && uppers && digitRuns >= 3 || announcesBlob(text[:start]) {
			spans = append(spans, Span{start, at})
		}
	}
	return spans
}

func announcesBlob(before []byte) bool {
	if n := len(before); n == 0 || before[n-1] != '-' && before[n-1] != ',' {
		return false
	}
	for _, prefix := range [...]string{"sha256-", "sha384-", "sha512-", "base64,"} {
		if bytes.HasSuffix(before, []byte(prefix)) {
			return true
		}
	}
	return false
}

func isBase64(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(rune(c)) || c == '+' || c == '/'
}
