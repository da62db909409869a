package terms

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// inString gives the verdict on a hit in a string that is no docstring.
func (c *fileCheck) inString(at *site) verdict {
	if syntax.IsFieldTag(c.file, at.stretch) {
		return verdict{role: rules.AsKey, asWords: !at.oneWord && !at.nameShape}
	}
	if _, ok := syntax.MessageIDAt(c.file, at.start); ok {
		return c.inKey(at)
	}
	switch syntax.UseOfString(c.file, at.stretch, at.start) {
	case syntax.AsKey:
		// In the key "$pay_gate", the hit is a variable that holds the key.
		if !lexicon.EndsWith(at.before, "$") {
			return c.inKey(at)
		}
	case syntax.AsImportPath:
		return c.inImportPath(at)
	}
	return c.inPlainString(at)
}

// inKey gives the verdict on a hit in a key. It is spelled as in any string with that text,
// since the two must stay equal.
func (c *fileCheck) inKey(at *site) verdict {
	v := verdict{asWords: !at.oneWord && !at.nameShape}
	if at.stretch.Class == syntax.InString {
		v = c.inPlainString(at)
	}
	if v.noFix == "" {
		v.role = rules.AsKey
		v.orFile = false
	}
	return v
}

// inPlainString gives the verdict on a hit in a string, by the text alone.
func (c *fileCheck) inPlainString(at *site) verdict {
	if !at.spaced && (at.fills(at.stretch) || c.isClassList(at)) {
		// The program may compare it with a name, a key or the name of a file.
		return verdict{role: rules.AsCode, orFile: true, asWords: !at.oneWord && !at.nameShape}
	}
	return c.inLongerString(at)
}

// isClassList reports whether a string lists the classes of an element, which a style sheet knows.
func (c *fileCheck) isClassList(at *site) bool {
	lead := bytes.TrimRight(c.file.Text[:at.stretch.Start], "={")
	return len(lead) < at.stretch.Start && lexicon.EndsWith(lead, " class", "className", "\tclass")
}

// inImportPath gives the verdict on a hit in the path of an import. Only the last
// part of the path, less its extension, is a name in the program.
func (c *fileCheck) inImportPath(at *site) verdict {
	isLastPart := at.end >= at.stretch.ContentEnd || lexicon.StartsWith(at.after, ".")
	if isLastPart && at.oneWord && !c.language.Conventions().ImportsText {
		return verdict{noFix: becauseModule, role: rules.AsCode}
	}
	return verdict{noFix: becausePath}
}

// inLongerString gives the verdict on a phrase in a string, or on a name that has other text beside it.
func (c *fileCheck) inLongerString(at *site) verdict {
	v := c.inText(at)
	// A dotted name such as "app.pay_gate.load" may lead through a module.
	if lexicon.EndsWith(at.before, ".") || startsWithMarkAndName(at.after, ".") {
		v.orFile = true
	}
	switch {
	case !at.oneWord:
	case isPlaceholder(at.before, at.after):
		v.role = rules.AsCode
		v.orFile = false
	case v.role == rules.AsWords && isBesideSpace(at.before, at.after):
		v.role = rules.AsWordOrName
	default:
		v.spellAsName(rules.AsMention)
	}
	return v
}

// inCode gives the verdict on a hit outside all comments and strings.
func (c *fileCheck) inCode(at *site) verdict {
	if c.language.Conventions().BareText {
		return c.inBareText(at)
	}
	if c.language.IsData() {
		// The keys of a data file may have no quotes.
		key := syntax.NodeAt(c.file, at.start)
		if key.KeyUse() != syntax.NoKey {
			return c.inKey(at)
		}
	}
	if !at.oneWord && !at.spaced &&
		(syntax.LanguageAt(c.file, at.start).Conventions().HyphenNames || isHyphenatedAttribute(at)) {
		return verdict{role: rules.AsCode, asWords: !at.nameShape}
	}
	if !at.oneWord {
		return verdict{noFix: "its words are separate names in code"}
	}
	v := verdict{role: rules.AsCode}
	switch syntax.ModuleUseAt(c.file, at.start) {
	case syntax.IsModule:
		v.noFix = becauseModule
	case syntax.MaybeModule:
		v.orFile = true
	case syntax.NoModule:
		if syntax.IsStandardMember(c.file, at.start) {
			v.noFix = "it belongs to " + c.language.String() + "'s standard library"
		}
	}
	return v
}

// inBareText gives the verdict on a hit in code whose words may be text, as a shell's arguments are.
func (c *fileCheck) inBareText(at *site) verdict {
	v := c.inText(at)
	v.inSentence = at.spaced
	if at.oneWord && v.noFix == "" {
		v.spellAsName(rules.AsCode)
		v.orFile = false
	}
	return v
}
