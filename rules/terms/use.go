package terms

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// useOf ties a hit to the other uses of its name. It returns false if the hit has
// a fix, and no bearing on them.
func (c *fileCheck) useOf(at *site, v verdict, change change) (rules.Rename, bool) {
	before, after, hyphenated := c.hyphenatedAround(at, v)
	within := c.textAround(at, v)
	if v.role == rules.AsWords && !v.orFile && !hyphenated && within == "" && v.noFix == "" {
		return rules.Rename{}, false
	}
	use := rules.Rename{
		Old:      before + at.old + after,
		New:      before + change.text + after,
		Role:     v.role,
		OrFile:   v.orFile,
		Obstacle: v.noFix,
		Within:   within,
		Borrowed: v.role == rules.AsCode && c.isBorrowed(at),
	}
	if c.unknownEnding(at.hit) != "" {
		use.New = ""
	}
	if hyphenated && v.role == rules.AsWords {
		use.Role = rules.AsWordOrName
	}
	use.Ties = c.tiesOf(at, use.Old, hyphenated)
	use.Key = c.evidenceOfKey(at, v)
	isSavedKeyTerm := !c.anyTerm(at.hit, func(t *term) bool { return !t.SavedKey })
	if use.Key != "" {
		if v.role != rules.AsKey {
			use.Within = "" // the name alone is known outside, as a column in a query is
		}
		use.Role = rules.AsKey
		// A field that is saved under its own name cannot part from its key.
		if isSavedKeyTerm && (at.stretch.Class != syntax.InCode || v.role == rules.AsKey) {
			use.Role = rules.AsKeptKey
		}
	}
	if use.Within == use.Old && use.Key != "" {
		use.Within = ""
	}
	c.weighFrozen(at, &use, isSavedKeyTerm)
	return use, true
}

// evidenceOfKey returns what shows that something outside the code knows the name at a site, or "".
func (c *fileCheck) evidenceOfKey(at *site, v verdict) string {
	if v.noFix == becausePath || v.noFix == becauseModule {
		return ""
	}
	evidence := syntax.KnownOutside(c.file, at.start, at.end)
	if v.role == rules.AsKey {
		return cmp.Or(evidence, syntax.SavedKey)
	}
	return evidence
}

// weighFrozen says what a use in a file that is never rewritten means for the other uses.
func (c *fileCheck) weighFrozen(at *site, use *rules.Rename, isSavedKeyTerm bool) {
	switch frozen.Reason(c.neverFixed) {
	case frozen.Generated, frozen.Minified:
		use.Release = frozen.Regenerate
	case frozen.Migration:
		// A migration's own code may call the program's, but the rest names what the database has.
		isCall := at.stretch.Class == syntax.InCode && use.Key == "" && !lexicon.EndsWith(at.before, ":")
		use.Release = "write a further migration"
		if isCall || at.stretch.Class == syntax.InComment {
			return
		}
		*use = rules.Rename{Old: use.Old, New: use.New, Obstacle: use.Obstacle, Release: use.Release}
		if !at.spaced && !isSavedKeyTerm {
			use.Key = "a migration gives this name to the database"
		}
	case frozen.Licence, frozen.Dependencies, frozen.Patch, frozen.Backup:
		// These words are other people's, or those of another time.
		*use = rules.Rename{Old: use.Old, New: use.New, Obstacle: use.Obstacle}
	}
}

// hyphenatedAround returns what hyphens join to either side of a hit, as "print-" in
// "print-day-pass". It reports whether the hit is, or is in, such a name or an option.
func (c *fileCheck) hyphenatedAround(at *site, v verdict) (before, after string, ok bool) {
	if at.spaced || v.safe || v.noFix == becausePath || v.noFix == becauseLink || c.hyphenIsMinus(at) {
		return "", "", false
	}
	inName := func(r rune) bool { return r == '-' || lexicon.IsNameRune(r) }
	before = string(bytes.TrimLeft(trailing(at.before, inName), "-"))
	after = string(bytes.TrimRight(leading(at.after, inName), "-"))
	if !strings.HasSuffix(before, "-") {
		before = "" // the letter of an escape, as in "\nday-pass"
	}
	return before, after, before != "" || after != "" || strings.Contains(at.old, "-") || optionStart(at.before) >= 0
}

func (c *fileCheck) hyphenIsMinus(at *site) bool {
	if at.stretch.Class != syntax.InCode || !c.language.IsCode() {
		return false
	}
	conventions := syntax.LanguageAt(c.file, at.start).Conventions()
	return !conventions.HyphenNames && !conventions.BareText && !isHyphenatedAttribute(at)
}

// isHyphenatedAttribute reports whether a hit is in a name such as JSX's data-day-pass. A
// difference is never assigned to, so an equals sign tells the two apart.
func isHyphenatedAttribute(at *site) bool {
	if at.oneWord && !touchesHyphen(at.before, at.after) {
		return false
	}
	rest := bytes.TrimLeftFunc(at.after, inOption)
	return lexicon.StartsWith(rest, `="`, "='", "={") || (!at.oneWord && lexicon.EndsWith(at.before, " data-"))
}

// withHyphens joins the new words as those around them are: --basket becomes --shopping-cart.
func (c *fileCheck) withHyphens(at *site, v verdict, change change) change {
	isPlainWord := at.oneWord && !at.nameShape && !lexicon.EndsWith(at.before, "$", "${")
	if !isPlainWord || !strings.ContainsAny(change.text, " _") || (at.stretch.Class == syntax.InUnknown && !v.inProgram) {
		return change
	}
	_, _, hyphenated := c.hyphenatedAround(at, v)
	isInPath := v.noFix == becausePath || v.noFix == becauseLink
	if hyphenated || (isInPath && touchesHyphen(at.before, at.after)) {
		change.text = hyphenate(change.text)
	}
	return change
}

func touchesHyphen(before, after []byte) bool {
	return lexicon.EndsWith(before, "-") || lexicon.StartsWith(after, "-")
}

func hyphenate(name string) string { return strings.NewReplacer(" ", "-", "_", "-").Replace(name) }

// tiesOf returns the names that tools derive from one, or derive it from.
func (c *fileCheck) tiesOf(at *site, name string, hyphenated bool) []string {
	switch {
	case hyphenated && optionStart(at.before) >= 0:
		// Parsers of the command line make day_pass or dayPass of --day-pass, and of --no-day-pass.
		return slices.Concat(identifiersFor(name), identifiersFor(strings.TrimPrefix(name, "no-")))
	case hyphenated && at.stretch.Class == syntax.InCode && c.language.IsCode():
		// A script knows the class day-pass as styles.dayPass, and data-day-pass as dataset.dayPass.
		return identifiersFor(strings.TrimPrefix(name, "data-"))
	case at.stretch.Class == syntax.InCode && c.language.HasAccessors():
		return fieldsOfAccessor(name)
	case strings.Contains(strings.Trim(name, "_"), "__"):
		// Django's day_pass__gt goes through a field, and the class day_pass__row is part of a block.
		return strings.Split(name, "__")
	}
	return nil
}

// identifiersFor returns day_pass, dayPass and DayPass for day-pass.
func identifiersFor(name string) []string {
	words := strings.Split(name, "-")
	if len(words) < 2 {
		return nil
	}
	var rest strings.Builder
	for _, word := range words[1:] {
		rest.WriteString(capitalize(word))
	}
	return []string{strings.Join(words, "_"), words[0] + rest.String(), capitalize(words[0]) + rest.String()}
}

// fieldsOfAccessor returns the names that the field of getDayPass may have, or nil for another sort of name.
func fieldsOfAccessor(name string) []string {
	for _, verb := range [...]string{"get", "set", "is", "has", "with", "clear", "findBy", "findAllBy"} {
		rest, ok := strings.CutPrefix(name, verb)
		if ok && lexicon.StartsUpper(rest) {
			snake := strings.ToLower(strings.Join(phrase.Split(rest), "_"))
			first := string(lexicon.FirstRune(rest))
			return []string{strings.ToLower(first) + rest[len(first):], snake}
		}
	}
	return nil
}

// standsAlone says that a file is Python and imports nothing. In other languages a dependency's
// objects may come without an import, as a browser's do.
type standsAlone bool

// isBorrowed reports whether a site only reads a member of an object that may come from elsewhere.
func (c *fileCheck) isBorrowed(at *site) bool {
	if at.stretch.Class != syntax.InCode || !lexicon.EndsWith(at.before, ".", "->") {
		return false
	}
	rest := bytes.TrimLeft(at.after, " \t")
	isAssigned := lexicon.StartsWith(rest, "=", ":", "??=", "||=") && !lexicon.StartsWith(rest, "==")
	if isAssigned || lexicon.EndsWith(at.before, "self.", "this.", "this->", "..", "cls.") {
		return false
	}
	return c.hyphenIsMinus(at) && !bool(rules.Derive(&c.file.Memo, func() standsAlone {
		return standsAlone(c.language == syntax.Python && !lexicon.HasWord(c.file.Text, "import"))
	}))
}

// longestLookedUp is the size past which a string is taken to be no key.
const longestLookedUp = 2000

// textAround returns the whole of the string that a hit is in, or "" if the hit
// is in none, or is itself a name that fills one.
func (c *fileCheck) textAround(at *site, v verdict) string {
	if id, ok := syntax.MessageIDAt(c.file, at.start); ok {
		return id.Text
	}
	here := at.stretch
	isText := here.Class == syntax.InString || here.Class == syntax.InMarkup
	if !v.inProgram || !isText || syntax.IsFieldTag(c.file, here) || here.End-here.Start > longestLookedUp {
		return ""
	}
	if at.fills(here) && !at.spaced {
		return ""
	}
	content := func(s syntax.Stretch) string { return string(c.file.Text[s.ContentStart:s.ContentEnd]) }
	text := content(here)
	if here.Class == syntax.InMarkup {
		return strings.Join(strings.Fields(text), " ")
	}
	if !c.language.IsCode() {
		return text
	}
	// Strings that follow each other are one, as a long message is when it is wrapped.
	areJoined := func(first, second syntax.Stretch) bool {
		return first.Class == second.Class && len(text) < longestLookedUp &&
			len(bytes.Trim(c.file.Text[first.End:second.Start], " \t\r\n\\+")) == 0
	}
	first := here
	for previous := range syntax.StretchesBefore(c.file, here.Start) {
		if !areJoined(previous, first) {
			break
		}
		text = content(previous) + text
		first = previous
	}
	last := here
	for next := range syntax.StretchesAfter(c.file, here.End) {
		if !areJoined(last, next) {
			break
		}
		text += content(next)
		last = next
	}
	return text
}
