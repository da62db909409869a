package text

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/pick"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// An entry picks values and makes demands of them. To require a match is to want at least one.
type entry struct {
	picker *pick.Picker

	forbids bool
	replace *rules.Word

	oneOf          []string
	pattern        *regexp.Regexp
	sorted, unique bool
	atLeast        int
	atMost         *int
	optional       bool // the key may be absent

	note string
}

func (e *entry) wantsNone() bool { return e.atMost != nil && *e.atMost == 0 }

func (e *entry) judge(file *rules.File, picked pick.Picked) []rules.Finding {
	var findings []rules.Finding
	if !e.optional {
		for _, absence := range picked.Absent {
			findings = append(findings, absence.Finding(file, e.note))
		}
	}
	if len(picked.Groups)+len(picked.Absent) == 0 && e.picker.Within() == "" && !e.optional {
		picked.Groups = []pick.Group{{}} // A wildcard stood for nothing, which may be too few.
	}
	for _, group := range picked.Groups {
		if len(group.Values) < e.atLeast {
			findings = append(findings, pick.At(file, group.At, e.tooFew(group)))
		}
		findings = append(findings, e.judgeValues(file, group.Values)...)
	}
	return findings
}

func (e *entry) tooFew(group pick.Group) string {
	place := "the file"
	if group.At != nil {
		place = "what starts here"
	}
	if e.atLeast == 1 {
		return fmt.Sprintf("%s has no %s; %s", place, e.picker.Sought(), cmp.Or(e.note, "add one"))
	}
	return fmt.Sprintf("%s needs a %s at least %d times, and has %d; %s",
		place, e.picker.Sought(), e.atLeast, len(group.Values), cmp.Or(e.note, "add more"))
}

func (e *entry) judgeValues(file *rules.File, values []pick.Value) []rules.Finding {
	var findings []rules.Finding
	firstStarts := map[string]int{}
	previous := ""
	for i, value := range values {
		if e.forbids {
			findings = append(findings, e.forbidden(file, value))
			continue
		}
		report := func(problem, advice string) {
			message := fmt.Sprintf("%s %s; %s", describe(value), problem, cmp.Or(e.note, advice))
			findings = append(findings, file.At(value.Start, value.End, message))
		}
		text := value.Compared()
		isChoice := func(choice string) bool { return strings.EqualFold(choice, text) }
		if e.oneOf != nil && !slices.ContainsFunc(e.oneOf, isChoice) {
			report("is not one of "+quote.Clip(strings.Join(e.oneOf, ", ")), "use one of those")
		}
		if e.pattern != nil && !e.pattern.MatchString(text) {
			report("does not match "+pick.Show(e.pattern.String()), "change it so that it does")
		}
		if e.sorted && strings.ToLower(text) < strings.ToLower(previous) {
			report("is out of order", "put it before "+quote.Text(previous))
		}
		if first, isRepeat := firstStarts[text]; isRepeat {
			report(fmt.Sprintf("is on line %d already", file.Line(first)), "keep only one")
		} else if e.unique {
			firstStarts[text] = value.Start
		}
		switch {
		case e.atMost == nil || i < *e.atMost:
		case e.wantsNone():
			report("is not allowed", "take it out")
		default:
			report(fmt.Sprintf("is number %d of at most %d", i+1, *e.atMost), "take it out")
		}
		previous = text
	}
	return findings
}

// describe names a value, and the key that holds it.
func describe(value pick.Value) string {
	if value.Key == "" {
		return quote.Text(value.Text)
	}
	return quote.Text(value.Text) + " in " + quote.Text(value.Key)
}

func (e *entry) forbidden(file *rules.File, value pick.Value) rules.Finding {
	problem := describe(value) + " is not allowed"
	if value.Text == "" {
		problem = "a " + e.picker.Sought() + " is not allowed"
	}
	if e.replace == nil {
		return file.At(value.Start, value.End, problem+"; "+cmp.Or(e.note, "take it out"))
	}
	replacement, isAsWritten := e.picker.Replacement(file, value, e.replace.Value)
	advice := "write " + quote.Text(replacement)
	if replacement == "" {
		advice = "take it out"
	}
	finding := file.At(value.Start, value.End, problem+"; "+cmp.Or(e.note, advice))
	finding.Replacement = replacement
	switch reason := frozen.Of(file); {
	case reason != "":
		finding.Message += "; no fix, as " + string(reason)
	case !isAsWritten:
		finding.Message += "; no fix, as it holds an escape, a line break or a directive that the expression did not see"
	case replacement != string(file.Text[value.Start:value.End]):
		finding.Fix = &rules.Fix{Edits: []rules.Edit{file.Edit(value.Start, value.End, replacement)}}
	}
	return finding
}
