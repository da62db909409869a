package syntax

import "github.com/driftvet/driftvet/internal/prefilter"

// quoted scans a string of the table, if one opens here. Its prefix starts at start, and may give
// it an interpolation mark, as Python's f does.
func (s *scanner) quoted(start int, hole string) bool {
	for i := range s.quotes {
		q := &s.quotes[i]
		if !s.has(q.open) {
			continue
		}
		if hole != "" {
			interpolated := *q
			interpolated.hole = hole
			q = &interpolated
		}
		s.literal(q, start, s.at+len(q.open))
		return true
	}
	return false
}

// literal scans a string, given where it starts and where its content does. One that is not closed
// ends with its line, or with the file if it may span lines.
func (s *scanner) literal(q *quote, start, content int) {
	s.at = start
	flags := q.flags
	stops := q.stops()
	for at := content; ; {
		at += stops.Next(s.text[min(at, len(s.text)):])
		switch {
		case at >= len(s.text) || (s.text[at] == '\n' && !q.lines):
			end := min(at, len(s.text))
			s.doubtAt(start, openString)
			s.addEnclosed(stringToken, content, end, end, flags)
			return
		case s.text[at] == '\\' && !q.raw && (q.hole != `\(` || !s.hasAt(at, q.hole)):
			at += s.escapeSize(q, at)
		case s.text[at] == q.escape && q.escape != 0:
			at += 2
		case q.doubled && s.hasAt(at, q.close) && s.hasAt(at+1, q.close):
			at += 2
		case s.hasAt(at, q.close):
			for q.greedy && s.byteAt(at+len(q.close)) == q.close[0] {
				at++
			}
			s.addEnclosed(stringToken, content, at, at+len(q.close), flags)
			return
		case q.hole == "{" && s.hasAt(at, "{{"):
			at += 2
		case q.hole != "" && s.hasAt(at, q.hole) && s.mayNest(at):
			flags |= Part
			s.addEnclosed(stringToken, content, at, at+len(q.hole)-1, flags)
			s.interpolation(q.hole == "{")
			content = s.at
			at = content
		default:
			at++
		}
	}
}

var stopsInAnyString = prefilter.SetOf("\n\\")

// stops returns the bytes that may end a string, or start an escape or an interpolation.
func (q *quote) stops() prefilter.ByteSet {
	set := stopsInAnyString
	set.Add(q.close[0])
	set.Add(q.escape)
	if q.hole != "" {
		set.Add(q.hole[0])
	}
	return set
}

func (s *scanner) escapeSize(q *quote, at int) int {
	switch {
	case s.hasAt(at, "\\\r\n"):
		return 3
	case q.hole == "{" && s.hasAt(at, `\{`):
		return 1
	case q.hole == "{" && s.hasAt(at, `\N{`) && s.isCharacterName(at+len(`\N{`)):
		return 3
	}
	return 2
}

// isCharacterName tells the name in Python's f"\N{EM DASH}" from the code in rf"\N{count}".
func (s *scanner) isCharacterName(at int) bool {
	return s.byteAt(s.run(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -")) == '}'
}

// mayNest reports whether an interpolation at an offset is within the bound on recursion.
func (s *scanner) mayNest(at int) bool {
	if s.depth >= maxDepth {
		s.doubtAt(at, nestsTooDeeply)
	}
	return s.depth < maxDepth
}

// interpolation scans from an opening bracket inside a string or JSX to its closer.
func (s *scanner) interpolation(mayHaveFormat bool) {
	if s.tooLong {
		return
	}
	start := s.at
	closer := closerOf(s.text[start])
	s.brackets.push(bracket{at: int32(start), opener: s.text[start], isHole: true})
	s.addToken(operatorToken, start+1, Part)
	s.depth++
	s.codeUpTo(closer, mayHaveFormat)
	if s.byteAt(s.at) == ':' {
		s.format()
	}
	s.depth--
	s.brackets.popHole()
	if s.byteAt(s.at) == closer {
		s.addToken(operatorToken, s.at+1, Part)
		return
	}
	s.doubtAt(start, "opens an interpolation that is not closed")
	s.addToken(operatorToken, s.at, Part) // an empty closer, so that the brackets still pair
}

// codeUpTo scans the code of an interpolation, up to its closer or to the colon of its format.
func (s *scanner) codeUpTo(closer byte, orColon bool) {
	var alsoAt uint8
	if orColon {
		alsoAt = colonByte
	}
	depth := len(s.brackets)
	for s.at < len(s.text) {
		if !s.skipCode(len(s.text), alsoAt) {
			continue
		}
		if len(s.brackets) == depth && (s.text[s.at] == closer || (orColon && s.text[s.at] == ':')) {
			return
		}
		s.scanStop()
	}
}

// format scans the ":>{width}" of an interpolation.
func (s *scanner) format() {
	for {
		end := s.at
		for !s.isOneOf(end, "{}\n") {
			end++
		}
		s.addToken(stringToken, end, Part)
		if s.byteAt(s.at) != '{' || !s.mayNest(end) {
			return
		}
		s.interpolation(true)
	}
}
